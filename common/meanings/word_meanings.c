#include "math/simd.h"
#include "meanings/meanings.h"

/* A word this far down the vectors' list, which is by frequency, has half the weight of a rare one.
 */
static const float HALF_WEIGHT_RANK = 150;

struct word_meanings {
    struct adr_meanings meanings;
    const struct adr_vectors *vectors;
    const struct adr_events *events;
    struct adr_vectors tuned; /* It may be empty. */
};

static bool add_untuned(const struct adr_vectors *vectors, uint64_t word, float *sum)
{
    uint32_t rank = adr_map_get(&vectors->rows, word);

    if (rank)
        adr_vectors_add(vectors, rank - 1, (float)rank / ((float)rank + HALF_WEIGHT_RANK), sum);
    return rank;
}

void adr_add_word_meaning(const struct adr_vectors *vectors, struct adr_str word, float *sum)
{
    add_untuned(vectors, adr_hash(word), sum);
}

ADR_VECTORISED static void add_tuned(const struct adr_vectors *tuned, size_t row,
                                     float *restrict sum)
{
    const int8_t *restrict values = tuned->values + row * tuned->width;
    float scale = tuned->scales[row];

    for (size_t i = 0, width = tuned->width; i < width; i++)
        sum[i] += scale * (float)values[i];
}

/* False if the WORD has no vector of either kind. */
static bool add_word(const struct word_meanings *self, uint64_t word, float *sum)
{
    uint32_t row = adr_map_get(&self->tuned.rows, word);

    if (row)
        add_tuned(&self->tuned, row - 1, sum);
    return row || add_untuned(self->vectors, word, sum);
}

static void of_words(const struct adr_meanings *meanings, struct adr_str words, float *vector)
{
    const struct word_meanings *self = (const struct word_meanings *)meanings;

    for (struct adr_str word; adr_str_cut(&words, ' ', &word);)
        if (!add_word(self, adr_hash(word), vector))
            add_word(self, adr_vectors_undoubled(self->vectors, word), vector);
    adr_normalise(vector, meanings->width);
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
    const struct adr_vectors *vectors = adr_vectors_open(setup->store, err);
    const struct adr_model *file =
        vectors ? adr_model_store_open(setup->store, "meanings", "meanings", err) : NULL;
    struct word_meanings *self = ADR_NEW(setup->arena, struct word_meanings, 1);
    uint32_t start;

    if (!file || adr_model_value(file, "start", &start, sizeof start, err) < 0)
        return NULL;
    *self = (struct word_meanings){{vectors->width, file->checksum, NULL, of_words, of_name},
                                   vectors,
                                   .events = lexicon->events};
    if (start == vectors->checksum && adr_vectors_load(&self->tuned, file, setup->arena, err) < 0)
        return NULL;
    if (!self->tuned.count || self->tuned.width == vectors->width)
        return &self->meanings;
    (void)ADR_BAD_MODEL(file, "values", err);
    return NULL;
}
