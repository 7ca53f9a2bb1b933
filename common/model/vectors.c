#include "model/vectors.h"

#include "base/hash.h"
#include "math/simd.h"

#include <math.h>

void adr_vectors_save(struct adr_str words, struct adr_matrix vectors, struct adr_buffer *model)
{
    size_t width = vectors.columns;
    int8_t *values = ADR_NEW(model->arena, int8_t, vectors.rows * width);
    float *scales = ADR_NEW(model->arena, float, vectors.rows);

    for (size_t row = 0; row < vectors.rows; row++) {
        const float *vector = vectors.data + row * width;

        for (size_t i = 0; i < width; i++)
            scales[row] = fmaxf(scales[row], fabsf(vector[i]) / INT8_MAX);
        for (size_t i = 0; isnormal(scales[row]) && i < width; i++)
            values[row * width + i] = (int8_t)lrintf(vector[i] / scales[row]);
    }
    adr_model_add(model, "words", words.data, words.size);
    adr_model_add(model, "scales", scales, vectors.rows * sizeof *scales);
    adr_model_add(model, "values", values, vectors.rows * width);
}

int adr_vectors_load(struct adr_vectors *vectors, const struct adr_model *model,
                     struct adr_arena *arena, struct adr_error *err)
{
    size_t value_count = 0, word_count;

    *vectors = (struct adr_vectors){.checksum = model->checksum, .rows = {.arena = arena}};
    if (!(vectors->words = adr_model_lines(model, "words", &word_count, arena, err)) ||
        !(vectors->scales =
              adr_model_array(model, "scales", sizeof(float), &vectors->count, err)) ||
        !(vectors->values = adr_model_array(model, "values", 1, &value_count, err)))
        return -1;
    if (!word_count || word_count != vectors->count || !value_count || value_count % word_count)
        return ADR_BAD_MODEL(model, "values", err);
    vectors->width = value_count / word_count;
    adr_map_reserve(&vectors->rows, word_count);
    for (uint32_t row = 0; row < word_count; row++)
        *adr_map_at(&vectors->rows, adr_hash(vectors->words[row])) = row + 1;
    return 0;
}

void adr_vectors_row(const struct adr_vectors *vectors, size_t row, float *out)
{
    for (size_t i = 0; i < vectors->width; i++)
        out[i] = (float)vectors->values[row * vectors->width + i] * vectors->scales[row];
}

const struct adr_vectors *adr_vectors_open(struct adr_model_store *store, struct adr_error *err)
{
    if (store->vectors)
        return store->vectors;
    const struct adr_model *model = adr_model_store_open(store, "vectors", "vectors", err);
    struct adr_vectors *vectors = ADR_NEW(store->arena, struct adr_vectors, 1);

    if (!model || adr_vectors_load(vectors, model, store->arena, err) < 0)
        return NULL;
    return store->vectors = vectors;
}

ADR_VECTORISED static void add_at_length(const int8_t *restrict values, size_t width, float length,
                                         float *restrict sum)
{
    uint32_t squares = 0;

    for (size_t i = 0; i < width; i++)
        squares += (uint32_t)(values[i] * values[i]);
    float factor = squares ? length / sqrtf((float)squares) : 0;
    for (size_t i = 0; i < width; i++)
        sum[i] += factor * (float)values[i];
}

void adr_vectors_add(const struct adr_vectors *vectors, size_t row, float length, float *sum)
{
    add_at_length(vectors->values + row * vectors->width, vectors->width, length, sum);
}

uint64_t adr_vectors_undoubled(const struct adr_vectors *vectors, struct adr_str word)
{
    enum { LONGEST = 32 };

    for (size_t at = word.size; word.size <= LONGEST && at-- > 1;) {
        if (word.data[at] != word.data[at - 1] || !adr_is_letter(word.data[at]))
            continue;
        uint64_t hash =
            adr_hash_more(adr_hash(adr_str_slice(word, 0, at)), adr_str_from(word, at + 1));

        if (adr_map_get(&vectors->rows, hash))
            return hash;
    }
    return 0;
}
