/* inputs.h - a post as the network reads it: a word vector and a hint for each token. */
#ifndef ADR_BLSTM_INPUTS_H
#define ADR_BLSTM_INPUTS_H
#include "adrner/blstm/weights.h"
#include "model/vectors.h"

struct adr_blstm_token {
    uint32_t word; /* 0 is unknown, and all zeros. Then come the learnt words, then the fixed. */
    uint32_t hint;
    const struct adr_str *spelling; /* Of an unknown word whose subwords give it a vector. */
};

struct adr_sequence {
    struct adr_blstm_token *tokens;
    size_t length;
    struct adr_probabilities *probabilities; /* Results, by token. */
};

struct adr_vocabulary {
    size_t width;
    const struct adr_vectors *fixed; /* NULL for M1. */
    struct adr_map learnt_words;     /* From a word's hash to its number. */
    float *learnt;                   /* A row for each of those. */
    const struct adr_lexicon *hints; /* NULL for none. With hints, drugs' names are hidden. */
    const int8_t *subwords;          /* Optional. */
};

/* The usual size of a number in a word's vector. */
#define ADR_VECTOR_SCALE 0.35F

static inline size_t adr_vocabulary_size(const struct adr_vocabulary *vocabulary)
{
    return 1 + vocabulary->learnt_words.count + (vocabulary->fixed ? vocabulary->fixed->count : 0);
}

struct adr_sequence adr_sequence_of(const struct adr_vocabulary *vocabulary,
                                    const struct adr_scan *scan, struct adr_arena *arena);

void adr_vocabulary_vector(const struct adr_vocabulary *vocabulary, struct adr_blstm_token token,
                           float *vector);

/* For adr_sort, on structures that begin with a sequence. */
int adr_longest_first(const void *left, const void *right);

#endif
