#include "math/matrix.h"

#include "math/floats.h"
#include "math/simd.h"

#include <blis.h>
#include <math.h>

#if defined(__x86_64__) && defined(BLIS_CONFIG_ZEN2) && !defined(BLIS_CONFIG_ZEN4)
/* This BLIS does not know AMD's later processors, and would run plain C at a third of the speed. */
__attribute__((constructor)) static void choose_blis_kernels(void)
{
    char number[16];

    __builtin_cpu_init();
    snprintf(number, sizeof number, "%d", BLIS_ARCH_ZEN2);
    if (__builtin_cpu_is("amd") && __builtin_cpu_supports("avx512f"))
        setenv("BLIS_ARCH_TYPE", number, false);
}
#endif

struct adr_matrix adr_new_rows(size_t rows, size_t columns, struct adr_arena *arena)
{
    char *memory = adr_arena_alloc(arena, rows * columns + ADR_LANES, sizeof(float));

    return adr_matrix_of((float *)(memory + -(uintptr_t)memory % (ADR_LANES * sizeof(float))), rows,
                         columns);
}

struct adr_matrix adr_zero_rows(size_t rows, size_t columns, struct adr_arena *arena)
{
    return adr_matrix_of(adr_arena_aligned(arena, rows * columns, sizeof(float)), rows, columns);
}

ADR_VECTORISED static void add(float *restrict sum, const float *restrict part, size_t size)
{
    adr_add_scaled(sum, part, 1, size);
}

void adr_add_to_rows(struct adr_matrix rows, const float *vector)
{
    for (size_t row = 0; row < rows.rows; row++)
        add(adr_row(rows, row), vector, rows.columns);
}

void adr_add_rows(struct adr_matrix sum, struct adr_matrix part)
{
    add(sum.data, part.data, sum.rows * sum.columns);
}

ADR_VECTORISED static void scale(float *values, size_t size, float factor)
{
    for (size_t i = 0; i < size; i++)
        values[i] *= factor;
}

void adr_scale_rows(struct adr_matrix rows, float factor)
{
    scale(rows.data, rows.rows * rows.columns, factor);
}

enum { BLOCK_ROWS = 3, BLOCK_COLUMNS = 2 * ADR_LANES }; /* Twelve of AVX2's sixteen registers. */

/* A block of sums stays in registers while the weights pass by. ROWS is a constant at each call. */
static inline __attribute__((always_inline)) void
add_block(struct adr_matrix in, struct adr_matrix weights, size_t rows, struct adr_matrix sums)
{
    float block[BLOCK_ROWS][BLOCK_COLUMNS] = {0};

    for (size_t k = 0; k < weights.rows; k++) {
#pragma GCC unroll 3
        for (size_t row = 0; row < rows; row++)
#pragma GCC unroll 4
            for (size_t i = 0; i < BLOCK_COLUMNS; i++)
                block[row][i] += adr_row(in, row)[k] * adr_row(weights, k)[i];
    }
#pragma GCC unroll 3
    for (size_t row = 0; row < rows; row++)
        adr_add_scaled(adr_row(sums, row), block[row], 1, BLOCK_COLUMNS);
}

ADR_VECTORISED static void add_product(struct adr_matrix in, struct adr_matrix weights,
                                       struct adr_matrix sums)
{
    size_t column = 0;

    for (; column + BLOCK_COLUMNS <= weights.columns; column += BLOCK_COLUMNS) {
        struct adr_matrix part = adr_columns(weights, column, BLOCK_COLUMNS),
                          out = adr_columns(sums, column, BLOCK_COLUMNS);
        size_t row = 0;

        for (; row + BLOCK_ROWS <= in.rows; row += BLOCK_ROWS)
            add_block(adr_rows(in, row, BLOCK_ROWS), part, BLOCK_ROWS,
                      adr_rows(out, row, BLOCK_ROWS));
        for (; row < in.rows; row++)
            add_block(adr_rows(in, row, 1), part, 1, adr_rows(out, row, 1));
    }
    for (size_t row = 0; column < weights.columns && row < in.rows; row++)
        for (size_t k = 0; k < weights.rows; k++)
            adr_add_scaled(adr_row(sums, row) + column, adr_row(weights, k) + column,
                           adr_row(in, row)[k], weights.columns - column);
}

void adr_add_product(struct adr_matrix in, struct adr_matrix weights, struct adr_matrix sums)
{
    add_product(in, weights, sums);
}

void adr_multiply(struct adr_matrix a, struct adr_matrix b, float keep, struct adr_matrix out)
{
    rntm_t one_thread; /* Whichever build of BLIS this is, and whatever OMP_NUM_THREADS says. */
    float one = 1;

    if (a.rows == 1) {
        bli_sgemv(BLIS_TRANSPOSE, BLIS_NO_CONJUGATE, (dim_t)b.rows, (dim_t)b.columns, &one, b.data,
                  b.row_step, b.column_step, a.data, a.column_step, &keep, out.data,
                  out.column_step);
        return;
    }
    if (adr_multiply_avx512(a, b, keep, out))
        return;
    bli_rntm_init(&one_thread);
    bli_rntm_set_num_threads(1, &one_thread);
    bli_sgemm_ex(BLIS_NO_TRANSPOSE, BLIS_NO_TRANSPOSE, (dim_t)a.rows, (dim_t)b.columns,
                 (dim_t)a.columns, &one, a.data, a.row_step, a.column_step, b.data, b.row_step,
                 b.column_step, &keep, out.data, out.row_step, out.column_step, NULL, &one_thread);
}

ADR_VECTORISED static void softmax(float *scores, size_t size)
{
    float lanes[ADR_LANES], highest = scores[0];
    size_t at = 0;

    for (size_t lane = 0; lane < ADR_LANES; lane++)
        lanes[lane] = highest;
    for (; at + ADR_LANES <= size; at += ADR_LANES)
        for (size_t lane = 0; lane < ADR_LANES; lane++)
            lanes[lane] = ADR_MAX(lanes[lane], scores[at + lane]);
    for (size_t lane = 0; at && lane < ADR_LANES; lane++)
        highest = ADR_MAX(highest, lanes[lane]);
    for (; at < size; at++)
        highest = ADR_MAX(highest, scores[at]);
    for (size_t i = 0; i < size; i++) /* Zero, where a denormal would slow all that follows. */
        scores[i] = scores[i] - highest < -60 ? 0 : adr_exp(scores[i] - highest);
    float inverse = 1 / adr_sum(scores, size);

    for (size_t i = 0; i < size; i++)
        scores[i] *= inverse;
}

void adr_softmax(float *scores, size_t size)
{
    softmax(scores, size);
}

ADR_VECTORISED static void normalise(float *vector, size_t size)
{
    float squares = adr_dot(vector, vector, size);

    scale(vector, size, squares > 0 ? 1 / sqrtf(squares) : 0);
}

void adr_normalise(float *vector, size_t size)
{
    normalise(vector, size);
}
