#include "trunk/letter_grams.h"

#include "base/hash.h"
#include "math/layer.h"
#include "math/simd.h"

enum {
    SHORTEST = 3,
    LONGEST = 5,
    LONGEST_WORD = 24,
    MOST = (LONGEST - SHORTEST + 1) * LONGEST_WORD,
    EPOCHS = 6
};

/* Sets the row of each n-gram, with a space at either end of the word, and returns how many. */
static size_t rows_of(struct adr_str word, uint32_t rows[MOST])
{
    size_t size = ADR_MIN(word.size, LONGEST_WORD), count = 0;

    for (size_t first = 0; first < size; first++) {
        uint64_t hash = ADR_HASH_START;

        for (size_t at = first; at < ADR_MIN(size + 2, first + LONGEST); at++) {
            hash = adr_hash_byte(hash, (char)(at && at <= size ? word.data[at - 1] : ' '));
            if (at + 1 - first >= SHORTEST)
                rows[count++] = (uint32_t)(adr_hash_mix(hash) % ADR_LETTER_GRAM_ROWS);
        }
    }
    return count;
}

/* Moves the sum of the word's rows this SHARE of the way to its TARGET, which it overwrites. */
ADR_VECTORISED static void learn(struct adr_matrix table, struct adr_str word, float *target,
                                 float share)
{
    uint32_t rows[MOST];
    size_t count = rows_of(word, rows);

    for (size_t i = 0; i < count; i++)
        adr_add_scaled(target, adr_row(table, rows[i]), -1, table.columns);
    for (size_t i = 0; i < count; i++)
        adr_add_scaled(adr_row(table, rows[i]), target, share / (float)count, table.columns);
}

const int8_t *adr_letter_grams_fit(const struct adr_vectors *vectors, struct adr_arena *arena)
{
    size_t size = ADR_LETTER_GRAM_ROWS * vectors->width;
    struct adr_matrix table =
        adr_matrix_of(ADR_NEW(arena, float, size), ADR_LETTER_GRAM_ROWS, vectors->width);
    float *target = ADR_NEW(arena, float, vectors->width);
    int8_t *rows = ADR_NEW(arena, int8_t, size);

    for (int epoch = 1; epoch <= EPOCHS; epoch++) {
        for (size_t word = vectors->count; word-- > 0;) { /* The common words have the last say. */
            adr_vectors_add(vectors, word, 1, memset(target, 0, vectors->width * sizeof *target));
            learn(table, vectors->words[word], target, 0.5F / (float)epoch);
        }
    }
    adr_quantise(table.data, size, rows);
    return rows;
}

ADR_VECTORISED static void add_row(const int8_t *restrict row, size_t width, float *restrict sum)
{
    for (size_t i = 0; i < width; i++)
        sum[i] += (float)row[i];
}

void adr_letter_grams_vector(const int8_t *rows, size_t width, struct adr_str word, float length,
                             float *vector)
{
    uint32_t places[MOST];

    for (size_t i = 0, count = rows_of(word, places); i < count; i++)
        add_row(rows + places[i] * width, width, vector);
    adr_normalise(vector, width);
    for (size_t i = 0; i < width; i++)
        vector[i] *= length;
}
