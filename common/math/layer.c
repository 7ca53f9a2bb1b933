#include "math/layer.h"

#include "math/simd.h"

#include <math.h>

#include <stdalign.h>

static size_t round_up(size_t size, size_t unit)
{
    return (size + unit - 1) / unit * unit;
}

/* Writes each value's multiple of the scale that it returns, plus OFFSET. */
ADR_VECTORISED static float quantise(const float *restrict values, size_t size, int offset,
                                     int8_t *restrict out)
{
    int32_t largest_bits = 0; /* Floats without their signs order as integers do. */
    float largest;

    for (size_t i = 0; i < size; i++) {
        int32_t bits;

        memcpy(&bits, &values[i], sizeof bits);
        largest_bits = ADR_MAX(largest_bits, bits & INT32_MAX);
    }
    memcpy(&largest, &largest_bits, sizeof largest);
    float factor = largest > 1e-30F ? INT8_MAX / largest : 0;
    for (size_t i = 0; i < size; i++)
        out[i] = (int8_t)((uint32_t)adr_round(values[i] * factor) + (uint32_t)offset);
    return largest / INT8_MAX;
}

float adr_quantise(const float *values, size_t size, int8_t *out)
{
    return quantise(values, size, 0, out);
}

/* Rounding may add a half to each weight of the sum that struct adr_tile limits. */
enum { HALF_GROUP = ADR_TILE_GROUP / 2, LARGEST_SUM = 128 - HALF_GROUP / 2 };

/* Quantises one tile of columns, whose VALUES are depth x ADR_TILE_COLUMNS. */
ADR_VECTORISED static void pack_tile(const float *restrict values, size_t depth,
                                     uint32_t *restrict packed, float *restrict scales,
                                     int32_t *restrict offsets)
{
    float largest[ADR_TILE_COLUMNS] = {0}, factors[ADR_TILE_COLUMNS];

    for (size_t half = 0; half < 2 * depth / ADR_TILE_GROUP; half++) {
        const float *first = values + (half / 2 * ADR_TILE_GROUP + half % 2 * 2) * ADR_TILE_COLUMNS;

        for (size_t i = 0; i < ADR_TILE_COLUMNS; i++) {
            float sum = 0, sizes = 0;

#pragma GCC unroll 8
            for (size_t k = 0; k < HALF_GROUP; k++) {
                float value = first[(k / 2 * ADR_TILE_STEP + k % 2) * ADR_TILE_COLUMNS + i];

                sum += value;
                sizes += fabsf(value);
            }
            float one_sign = (sizes + fabsf(sum)) / 2;

            largest[i] = ADR_MAX(largest[i], one_sign);
        }
    }
    for (size_t i = 0; i < ADR_TILE_COLUMNS; i++) {
        factors[i] = largest[i] > 1e-30F ? LARGEST_SUM / largest[i] : 0;
        scales[i] = largest[i] / LARGEST_SUM;
    }
    for (size_t row = 0; row < depth; row++) {
        uint32_t *words = packed + row / ADR_TILE_STEP * ADR_TILE_COLUMNS,
                 shift = 8 * (uint32_t)(row % ADR_TILE_STEP);

        for (size_t i = 0; i < ADR_TILE_COLUMNS; i++) {
            int32_t value = adr_round(values[row * ADR_TILE_COLUMNS + i] * factors[i]);

            words[i] |= ((uint32_t)value & UINT8_MAX) << shift;
            offsets[i] += value * ADR_INPUT_OFFSET;
        }
    }
}

/* Copies at most ADR_TILE_COLUMNS columns. A few rows at a time suit the cache if PART is
 * transposed. */
static void copy_tile(struct adr_matrix part, struct adr_matrix tile)
{
    for (size_t row = 0; part.column_step == 1 && row < part.rows; row++)
        memcpy(adr_row(tile, row), adr_row(part, row), part.columns * sizeof(float));
    for (size_t first = 0; part.column_step != 1 && first < part.rows; first += ADR_LANES)
        for (size_t column = 0; column < part.columns; column++)
            for (size_t row = first; row < ADR_MIN(first + ADR_LANES, part.rows); row++)
                adr_row(tile, row)[column] =
                    adr_row(part, row)[(ptrdiff_t)column * part.column_step];
}

struct adr_layer adr_layer_make(const struct adr_kernel *kernel, struct adr_matrix weights,
                                struct adr_arena *arena)
{
    size_t depth = round_up(weights.rows, ADR_TILE_GROUP),
           columns = round_up(weights.columns, ADR_TILE_COLUMNS);

    if (!kernel->multiply)
        return (struct adr_layer){.kernel = kernel, .weights = weights};
    struct adr_arena scratch = {0};
    struct adr_matrix tile = adr_zero_rows(depth, ADR_TILE_COLUMNS, &scratch);
    uint32_t *packed = adr_arena_aligned(arena, depth * columns, 1);
    float *scales = ADR_NEW(arena, float, columns);
    int32_t *offsets = ADR_NEW(arena, int32_t, columns);

    for (size_t column = 0; column < columns; column += ADR_TILE_COLUMNS) {
        copy_tile(adr_columns(weights, column, ADR_MIN(ADR_TILE_COLUMNS, weights.columns - column)),
                  tile);
        pack_tile(tile.data, depth, packed + column * depth / ADR_TILE_STEP, scales + column,
                  offsets + column);
    }
    adr_arena_release(&scratch);
    weights.data = NULL;
    return (struct adr_layer){kernel, weights,           depth, (const int8_t *)packed,
                              scales, .offsets = offsets};
}

static inline void scale_sums(const int32_t *restrict sums, const int32_t *restrict offsets,
                              float scale, const float *restrict scales, size_t count,
                              float *restrict out)
{
#pragma GCC unroll 4
    for (size_t i = 0; i < count; i++)
        out[i] = (float)(sums[i] - offsets[i]) * (scale * scales[i]);
}

/* A tile's weights stay in the cache while all the rows pass by. */
ADR_VECTORISED static void multiply(const struct adr_layer *layer, const int8_t *inputs,
                                    const float *input_scales, size_t rows, float *restrict out)
{
    alignas(64) int32_t sums[ADR_TILE_ROWS][ADR_TILE_COLUMNS];
    size_t depth = layer->depth, columns = layer->weights.columns;

    for (size_t column = 0; column < columns; column += ADR_TILE_COLUMNS) {
        size_t width = ADR_MIN(ADR_TILE_COLUMNS, columns - column);
        const int32_t *offsets = layer->offsets + column;
        const float *scales = layer->scales + column;

        for (size_t first = 0; first < rows; first += ADR_TILE_ROWS) {
            struct adr_tile tile = {inputs + first * depth, layer->packed + column * depth,
                                    ADR_MIN(ADR_TILE_ROWS, rows - first), depth};

            for (size_t row = 0; row < tile.rows; row++) /* They arrive while the kernel works. */
                for (size_t i = 0; i < width; i += ADR_LANES)
                    __builtin_prefetch(out + (first + row) * columns + column + i, true);
            layer->kernel->multiply(tile, sums);
            for (size_t row = 0; row < tile.rows; row++) {
                float *results = out + (first + row) * columns + column,
                      scale = input_scales[first + row];

                if (width == ADR_TILE_COLUMNS) /* A constant lets the compiler unroll it. */
                    scale_sums(sums[row], offsets, scale, scales, ADR_TILE_COLUMNS, results);
                else
                    scale_sums(sums[row], offsets, scale, scales, width, results);
            }
        }
    }
}

ADR_VECTORISED static void multiply_each(const float *restrict a, const float *restrict b,
                                         size_t size, float *restrict out)
{
    for (size_t i = 0; i < size; i++)
        out[i] = a[i] * b[i];
}

void adr_layer_apply(const struct adr_layer *layer, const float *in, size_t rows, float *out,
                     struct adr_arena *scratch)
{
    size_t width = layer->weights.rows, columns = layer->weights.columns;

    if (!layer->kernel->multiply) {
        /* One by one, since BLIS sums in an order that depends on the number of rows. */
        for (size_t row = 0; row < rows; row++)
            adr_multiply(adr_matrix_of(in + row * width, 1, width), layer->weights, 0,
                         adr_matrix_of(out + row * columns, 1, columns));
        return;
    }
    int8_t *inputs = adr_arena_alloc(scratch, rows, layer->depth); /* Its padding meets zeros. */
    float *scales = adr_arena_alloc(scratch, rows, sizeof *scales);

    float *balanced = layer->balance ? adr_arena_alloc(scratch, width, sizeof *balanced) : NULL;

    for (size_t row = 0; row < rows; row++) {
        if (balanced)
            multiply_each(in + row * width, layer->balance, width, balanced);
        scales[row] = quantise(balanced ? balanced : in + row * width, width, ADR_INPUT_OFFSET,
                               inputs + row * layer->depth);
    }
    multiply(layer, inputs, scales, rows, out);
    adr_arena_reset(scratch);
}

struct adr_matrix adr_layer_multiply(const struct adr_layer *layer, struct adr_matrix in,
                                     struct adr_arena *arena, struct adr_arena *scratch)
{
    struct adr_matrix out = adr_new_rows(in.rows, layer->weights.columns, arena);

    if (layer->kernel->multiply)
        adr_layer_apply(layer, in.data, in.rows, out.data, scratch);
    else
        adr_multiply(in, layer->weights, 0, out);
    return out;
}
