/* meanings.h - a way to turn phrases into vectors that lie close when the phrases mean the same. */
#ifndef ADR_MEANINGS_MEANINGS_H
#define ADR_MEANINGS_MEANINGS_H
#include "model/vectors.h"
#include "tagging/lexicon.h"

struct adr_meanings {
    size_t width;
    uint32_t checksum; /* Of its model. */
    /* Optional. Slow work that the first use needs; it is called once, before the two below. */
    void (*prepare)(struct adr_meanings *meanings);
    /* Each fills a VECTOR of zeros, to length one. WORDS are folded, and each is followed by a
     * space. */
    void (*of_words)(const struct adr_meanings *meanings, struct adr_str words, float *vector);
    void (*of_name)(const struct adr_meanings *meanings, size_t name, float *vector);
};

/* By sums of word vectors, tuned where a model for those vectors has the word; by a tuned sentence
 * encoder. NULL on failure. */
struct adr_meanings *adr_word_meanings_load(const struct adr_setup *setup,
                                            const struct adr_lexicon *lexicon,
                                            struct adr_error *err);
struct adr_meanings *adr_encoder_meanings_load(const struct adr_setup *setup,
                                               const struct adr_lexicon *lexicon,
                                               struct adr_error *err);

int adr_word_meanings_train(const struct adr_training_set *set, struct adr_error *err);
int adr_encoder_meanings_train(const struct adr_training_set *set, struct adr_error *err);

/* Adds to SUM the word's untuned vector, if it has one, weighted by its rarity. */
void adr_add_word_meaning(const struct adr_vectors *vectors, struct adr_str word, float *sum);

#endif
