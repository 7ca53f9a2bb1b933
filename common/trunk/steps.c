#include "trunk/steps.h"

#include "math/simd.h"

#include <math.h>

ADR_VECTORISED static float normalise(float *restrict row, size_t size, struct adr_norm norm,
                                      float epsilon, float *restrict standardised)
{
    float mean = adr_sum(row, size) / (float)size;

    for (size_t i = 0; i < size; i++)
        row[i] -= mean;
    float inverse = 1 / sqrtf(adr_dot(row, row, size) / (float)size + epsilon);

    for (size_t i = 0; standardised && i < size; i++)
        standardised[i] = row[i] * inverse;
    for (size_t i = 0; i < size; i++)
        row[i] = row[i] * inverse * norm.gain[i] + norm.bias[i];
    return inverse;
}

void adr_norm_forward(struct adr_matrix rows, struct adr_norm norm, float epsilon,
                      float *standardised, float *inverse_deviations)
{
    for (size_t row = 0; row < rows.rows; row++) {
        float inverse = normalise(adr_row(rows, row), rows.columns, norm, epsilon,
                                  standardised ? standardised + row * rows.columns : NULL);

        if (inverse_deviations)
            inverse_deviations[row] = inverse;
    }
}

ADR_VECTORISED static void normalise_back(float *restrict gradients, size_t size,
                                          const float *restrict gain,
                                          const float *restrict standardised, float inverse)
{
    for (size_t i = 0; i < size; i++)
        gradients[i] *= gain[i];
    float mean = adr_sum(gradients, size) / (float)size,
          along = adr_dot(gradients, standardised, size) / (float)size;

    for (size_t i = 0; i < size; i++)
        gradients[i] = (gradients[i] - mean - standardised[i] * along) * inverse;
}

void adr_norm_backward(struct adr_matrix gradients, struct adr_norm norm, const float *standardised,
                       const float *inverse_deviations)
{
    for (size_t row = 0; row < gradients.rows; row++)
        normalise_back(adr_row(gradients, row), gradients.columns, norm.gain,
                       standardised + row * gradients.columns, inverse_deviations[row]);
}

/* The normal distribution as (1 + tanh of an odd polynomial) / 2. A fit, which puts GELU within
 * 4e-5. */
static const float LINEAR = 0.797479687F, CUBIC = 0.0370365492F, QUINTIC = -0.00035700115F, FAR = 6;

static inline float squashed(float x)
{
    return adr_tanh(x * (LINEAR + x * x * (CUBIC + x * x * QUINTIC)));
}

ADR_VECTORISED static void gelu(float *in, const float *restrict bias, size_t size, float *out)
{
    for (size_t i = 0; i < size; i++)
        in[i] += bias[i];
#pragma GCC ivdep
    for (size_t i = 0; i < size; i++)
        out[i] = in[i] * 0.5F * (1 + squashed(adr_clamp(in[i], -FAR, FAR)));
}

void adr_gelu_forward(struct adr_matrix in, const float *bias, struct adr_matrix out)
{
    for (size_t row = 0; row < in.rows; row++)
        gelu(adr_row(in, row), bias, in.columns, adr_row(out, row));
}

ADR_VECTORISED static void gelu_back(float *restrict gradients, const float *restrict in,
                                     size_t size)
{
    for (size_t i = 0; i < size; i++) {
        float x = adr_clamp(in[i], -FAR, FAR), t = squashed(x);

        gradients[i] *=
            0.5F * (1 + t + x * (1 - t * t) * (LINEAR + x * x * (3 * CUBIC + x * x * 5 * QUINTIC)));
    }
}

void adr_gelu_backward(struct adr_matrix gradients, struct adr_matrix in)
{
    gelu_back(gradients.data, in.data, in.rows * in.columns);
}

ADR_VECTORISED static void drop(float *values, size_t size, float rate, uint32_t seed)
{
    uint32_t limit = (uint32_t)(rate * 0x1p24F);
    float kept = 1 / (1 - rate);

    for (size_t i = 0; i < size; i++) {
        uint32_t lot = ((uint32_t)i + seed) * 0x9e3779b1U;

        lot = (lot ^ lot >> 15) * 0x85ebca6bU;
        lot = (lot ^ lot >> 13) * 0xc2b2ae35U;
        values[i] *= lot >> 8 < limit ? 0 : kept;
    }
}

void adr_drop_out(struct adr_matrix rows, float rate, uint64_t seed)
{
    if (rate > 0)
        drop(rows.data, rows.rows * rows.columns, rate, (uint32_t)seed);
}

enum part { QUERIES, KEYS, VALUES };

/* One head's columns, in the rows of one sequence. */
struct head {
    size_t first, length, column, size, width;
};

static struct adr_matrix part_of(struct adr_matrix all, struct head head, enum part part)
{
    return (struct adr_matrix){adr_row(all, head.first) + part * head.width + head.column,
                               head.length, head.size, all.row_step, 1};
}

static struct head head_of(struct adr_pieces pieces, size_t heads, size_t width, size_t number)
{
    size_t sequence = number / heads, first = sequence ? pieces.ends[sequence - 1] : 0;

    return (struct head){first, pieces.ends[sequence] - first, number % heads * (width / heads),
                         width / heads, width};
}

ADR_VECTORISED static void soften(float *scores, size_t length, float scale)
{
    for (float *row = scores; row < scores + length * length; row += length) {
        float highest = row[0];

        for (size_t i = 1; i < length; i++)
            highest = row[i] > highest ? row[i] : highest;
        for (size_t i = 0; i < length; i++)
            row[i] -= highest;
    }
    for (size_t i = 0; i < length * length; i++)
        scores[i] = adr_exp(scores[i] * scale);
    for (float *row = scores; row < scores + length * length; row += length) {
        float inverse = 1 / adr_sum(row, length);

        for (size_t i = 0; i < length; i++)
            row[i] *= inverse;
    }
}

float *adr_attention_forward(struct adr_matrix qkv, struct adr_pieces pieces, size_t heads,
                             struct adr_matrix out, struct adr_arena *arena)
{
    size_t total = 0;

    for (size_t i = 0; i < pieces.sequences; i++) {
        size_t length = head_of(pieces, 1, 1, i).length;

        total += heads * length * length;
    }
    float *attention = adr_arena_alloc(arena, total, sizeof *attention), *next = attention;

    for (size_t number = 0; number < pieces.sequences * heads; number++) {
        struct head head = head_of(pieces, heads, out.columns, number);
        struct adr_matrix weights = adr_matrix_of(next, head.length, head.length);

        adr_multiply(part_of(qkv, head, QUERIES), adr_transposed(part_of(qkv, head, KEYS)), 0,
                     weights);
        soften(next, head.length, 1 / sqrtf((float)head.size));
        adr_multiply(weights, part_of(qkv, head, VALUES), 0, part_of(out, head, 0));
        next += head.length * head.length;
    }
    return attention;
}

ADR_VECTORISED static void soften_back(float *restrict gradients, const float *restrict weights,
                                       size_t length, float scale)
{
    for (size_t row = 0; row < length; row++, gradients += length, weights += length) {
        float mean = adr_dot(gradients, weights, length);

        for (size_t i = 0; i < length; i++)
            gradients[i] = (gradients[i] - mean) * weights[i] * scale;
    }
}

void adr_attention_backward(struct adr_matrix qkv, struct adr_pieces pieces, size_t heads,
                            const float *attention, struct adr_matrix out_gradients,
                            struct adr_matrix qkv_gradients, struct adr_arena *arena)
{
    struct adr_matrix gradients = {0};

    for (size_t number = 0; number < pieces.sequences * heads; number++) {
        struct head head = head_of(pieces, heads, out_gradients.columns, number);
        struct adr_matrix weights = adr_matrix_of(attention, head.length, head.length);

        if (!head.column)
            gradients = adr_new_rows(head.length, head.length, arena);
        adr_multiply(adr_transposed(weights), part_of(out_gradients, head, 0), 0,
                     part_of(qkv_gradients, head, VALUES));
        adr_multiply(part_of(out_gradients, head, 0), adr_transposed(part_of(qkv, head, VALUES)), 0,
                     gradients);
        soften_back(gradients.data, attention, head.length, 1 / sqrtf((float)head.size));
        adr_multiply(gradients, part_of(qkv, head, KEYS), 0, part_of(qkv_gradients, head, QUERIES));
        adr_multiply(adr_transposed(gradients), part_of(qkv, head, QUERIES), 0,
                     part_of(qkv_gradients, head, KEYS));
        attention += head.length * head.length;
    }
}
