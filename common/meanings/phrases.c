#include "meanings/phrases.h"

#include "math/simd.h"

#include <math.h>

enum { LONGEST = 30 };
static const float SHORTEST_SUM = 0.05F; /* A phrase of unknown words has none at all. */

void adr_pieces_add_phrase(struct adr_pieces *pieces, const struct adr_base *base,
                           struct adr_str text, struct adr_arena *arena)
{
    struct adr_subwords subwords = base->splitter.split(&base->splitter, adr_str_trim(text), arena);
    uint32_t ids[LONGEST];
    size_t count = ADR_MIN(subwords.count, ADR_MIN(LONGEST, base->max_length - 2));

    for (size_t i = 0; i < count; i++)
        ids[i] = subwords.items[i].id;
    adr_pieces_add(pieces, base, ids, count, arena);
}

struct adr_matrix adr_pool(struct adr_matrix states, struct adr_pieces pieces,
                           struct adr_arena *arena)
{
    struct adr_matrix sums =
        adr_matrix_of(adr_arena_zero(arena, pieces.sequences * states.columns, sizeof(float)),
                      pieces.sequences, states.columns);

    for (size_t sequence = 0, row = 0; sequence < pieces.sequences; sequence++)
        for (; row < pieces.ends[sequence]; row++)
            adr_add_to_rows(adr_rows(sums, sequence, 1), adr_row(states, row));
    return sums;
}

void adr_unpool(struct adr_matrix gradients, struct adr_pieces pieces, struct adr_matrix states)
{
    for (size_t sequence = 0, row = 0; sequence < pieces.sequences; sequence++)
        for (; row < pieces.ends[sequence]; row++)
            memcpy(adr_row(states, row), adr_row(gradients, sequence),
                   states.columns * sizeof(float));
}

struct adr_matrix adr_phrase_vectors(const struct adr_transformer *transformer,
                                     struct adr_pieces pieces, struct adr_arena *arena)
{
    struct adr_matrix vectors =
        adr_pool(adr_transformer_run(transformer, pieces, NULL, arena), pieces, arena);

    for (size_t row = 0; row < vectors.rows; row++)
        adr_normalise(adr_row(vectors, row), vectors.columns);
    return vectors;
}

/* Turns the cosines of ROW with all the others into gradients. */
static void add_gradients(float *cosines, size_t row, const uint32_t *terms, size_t count)
{
    float right = 1e-30F;

    for (size_t other = 0; other < count; other++)
        cosines[other] = other == row ? -INFINITY : ADR_SHARPNESS * cosines[other];
    adr_softmax(cosines, count);
    for (size_t other = 0; other < count; other++)
        right += terms[other] == terms[row] ? cosines[other] : 0;
    for (size_t other = 0; other < count; other++)
        cosines[other] =
            ADR_SHARPNESS *
            (cosines[other] - (terms[other] == terms[row] ? cosines[other] / right : 0));
}

struct adr_matrix adr_contrast(struct adr_matrix sums, const uint32_t *terms,
                               struct adr_arena *arena)
{
    struct adr_matrix cosines = adr_new_rows(sums.rows, sums.rows, arena),
                      gradients = adr_new_rows(sums.rows, sums.columns, arena);
    float *lengths = ADR_NEW(arena, float, sums.rows);

    for (size_t row = 0; row < sums.rows; row++) {
        lengths[row] = sqrtf(adr_dot(adr_row(sums, row), adr_row(sums, row), sums.columns));
        adr_normalise(adr_row(sums, row), sums.columns);
    }
    adr_multiply(sums, adr_transposed(sums), 0, cosines);
    for (size_t row = 0; row < sums.rows; row++)
        add_gradients(adr_row(cosines, row), row, terms, sums.rows);
    adr_multiply(cosines, sums, 0, gradients);
    adr_multiply(adr_transposed(cosines), sums, 1, gradients);
    for (size_t row = 0; row < sums.rows; row++) {
        float *gradient = adr_row(gradients, row), *unit = adr_row(sums, row),
              along = adr_dot(gradient, unit, sums.columns);

        for (size_t i = 0; i < sums.columns; i++)
            gradient[i] = (gradient[i] - along * unit[i]) / fmaxf(lengths[row], SHORTEST_SUM);
    }
    return gradients;
}
