#include "adrner/blstm/inputs.h"

#include "trunk/letter_grams.h"

#include <math.h>

static uint32_t number_of(const struct adr_vocabulary *vocabulary, const struct adr_word *word)
{
    uint32_t learnt = adr_map_get(&vocabulary->learnt_words, word->hash);

    if (learnt || !vocabulary->fixed)
        return learnt;
    uint32_t row = adr_map_get(&vocabulary->fixed->rows, word->hash);
    return row ? row + (uint32_t)vocabulary->learnt_words.count : 0;
}

static void add_hints(const struct adr_lexicon *lexicon, const struct adr_scan *scan,
                      struct adr_blstm_token *tokens, struct adr_arena *arena)
{
    const struct adr_post *post = scan->post;
    const uint8_t *cues =
        adr_cues_mark(lexicon->cues, post->words, &(struct adr_findings){0}, arena);

    for (size_t i = 0; i < post->words.count; i++)
        tokens[i].hint = cues[i];
    for (size_t d = 0; d < post->found.drug_count; d++)
        for (size_t i = post->found.drugs[d].span.first_word;
             i < post->found.drugs[d].span.end_word; i++)
            tokens[i] = (struct adr_blstm_token){.hint = ADR_DRUG_HINT};
    for (size_t e = 0; e < scan->events.count; e++)
        for (size_t i = scan->events.items[e].first; i < scan->events.items[e].end; i++)
            tokens[i].hint = ADR_EVENT_HINT;
}

struct adr_sequence adr_sequence_of(const struct adr_vocabulary *vocabulary,
                                    const struct adr_scan *scan, struct adr_arena *arena)
{
    struct adr_words words = scan->post->words;
    struct adr_sequence sequence = {ADR_NEW(arena, struct adr_blstm_token, words.count),
                                    words.count,
                                    ADR_NEW(arena, struct adr_probabilities, words.count)};

    for (size_t i = 0; i < words.count; i++) {
        sequence.tokens[i].word = number_of(vocabulary, &words.items[i]);
        if (!sequence.tokens[i].word && vocabulary->subwords && words.items[i].kind <= ADR_HASHTAG)
            sequence.tokens[i].spelling = &words.items[i].text;
    }
    if (vocabulary->hints)
        add_hints(vocabulary->hints, scan, sequence.tokens, arena);
    return sequence;
}

void adr_vocabulary_vector(const struct adr_vocabulary *vocabulary, struct adr_blstm_token token,
                           float *vector)
{
    size_t word = token.word, width = vocabulary->width, learnt = vocabulary->learnt_words.count;

    float length = ADR_VECTOR_SCALE * sqrtf((float)width);

    memset(vector, 0, width * sizeof *vector);
    if (token.spelling)
        adr_letter_grams_vector(vocabulary->subwords, width, *token.spelling, length, vector);
    else if (word > learnt)
        adr_vectors_add(vocabulary->fixed, word - learnt - 1, length, vector);
    else if (word)
        memcpy(vector, vocabulary->learnt + (word - 1) * width, width * sizeof *vector);
}

int adr_longest_first(const void *left, const void *right)
{
    const struct adr_sequence *a = left, *b = right;

    return (a->length < b->length) - (a->length > b->length);
}
