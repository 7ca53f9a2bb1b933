#include "math/layer.h"

#include "math/simd.h"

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

void adr_quantise(const float *values, size_t size, int8_t *out)
{
    quantise(values, size, 0, out);
}

struct adr_layer adr_layer_make(const struct adr_kernel *kernel, struct adr_matrix weights,
                                struct adr_arena *arena)
{
    size_t depth = round_up(weights.rows, ADR_TILE_STEP),
           columns = round_up(weights.columns, ADR_TILE_COLUMNS);

    if (!kernel->multiply)
        return (struct adr_layer){.kernel = kernel, .weights = weights};
    int8_t *packed = adr_arena_aligned(arena, depth * columns, 1),
           *bytes = ADR_NEW(arena, int8_t, depth);
    float *scales = ADR_NEW(arena, float, columns), *values = ADR_NEW(arena, float, depth);
    int32_t *offsets = ADR_NEW(arena, int32_t, columns);

    for (size_t column = 0; column < weights.columns; column++) {
        const float *source = weights.data + (ptrdiff_t)column * weights.column_step;
        size_t within = column % ADR_TILE_COLUMNS;
        int8_t *first = packed + (column - within) * depth + within * ADR_TILE_STEP;
        int32_t sum = 0;

        for (size_t i = 0; i < weights.rows; i++)
            values[i] = source[(ptrdiff_t)i * weights.row_step];
        scales[column] = quantise(values, depth, 0, bytes);
        for (size_t i = 0; i < depth; i++)
            sum += bytes[i];
        offsets[column] = sum * kernel->offset;
        for (size_t i = 0; i < depth; i += ADR_TILE_STEP)
            memcpy(first + i * ADR_TILE_COLUMNS, bytes + i, ADR_TILE_STEP);
    }
    weights.data = NULL;
    return (struct adr_layer){kernel, weights, depth, packed, scales, .offsets = offsets};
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

            layer->kernel->multiply(tile, sums);
            for (size_t row = 0; row < tile.rows; row++) {
                float *results = out + (first + row) * columns + column,
                      scale = input_scales[first + row];

                for (size_t i = 0; i < width; i++)
                    results[i] = (float)(sums[row][i] - offsets[i]) * (scale * scales[i]);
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
        scales[row] = quantise(balanced ? balanced : in + row * width, width, layer->kernel->offset,
                               inputs + row * layer->depth);
    }
    multiply(layer, inputs, scales, rows, out);
    adr_arena_reset(scratch);
}
