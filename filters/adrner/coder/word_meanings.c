#include "adrner/coder/meanings.h"
#include "model/vectors.h"

/* A word this far down the vectors' list, which is by frequency, has half the weight of a rare one.
 */
static const float HALF_WEIGHT_RANK = 150;

struct word_meanings {
    struct adr_meanings meanings;
    const struct adr_vectors *vectors;
    const struct adr_events *events;
};

static void of_words(const struct adr_meanings *meanings, struct adr_str words, float *vector)
{
    const struct adr_vectors *vectors = ((const struct word_meanings *)meanings)->vectors;

    for (struct adr_str word; adr_str_cut(&words, ' ', &word);) {
        uint32_t rank = adr_map_get(&vectors->rows, adr_hash(word));

        if (rank)
            adr_vectors_add(vectors, rank - 1, (float)rank / ((float)rank + HALF_WEIGHT_RANK),
                            vector);
    }
    adr_normalise(vector, vectors->width);
}

static void of_name(const struct adr_meanings *meanings, size_t name, float *vector)
{
    of_words(meanings, ((const struct word_meanings *)meanings)->events->listed[name].words,
             vector);
}

struct adr_meanings *adr_word_meanings_load(const struct adr_setup *setup,
                                            const struct adr_lexicon *lexicon,
                                            struct adr_error *err)
{
    const struct adr_vectors *vectors = adr_vectors_open(setup->shelf, err);
    struct word_meanings *self = ADR_NEW(setup->arena, struct word_meanings, 1);

    if (!vectors)
        return NULL;
    *self =
        (struct word_meanings){{vectors->width, NULL, of_words, of_name}, vectors, lexicon->events};
    return &self->meanings;
}
