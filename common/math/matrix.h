/* matrix.h - dense arithmetic on BLIS. Matrices are row-major floats. */
#ifndef ADR_MATH_MATRIX_H
#define ADR_MATH_MATRIX_H
#include "base/arena.h"

#include <stddef.h>

struct adr_matrix {
    float *data;
    size_t rows, columns;
    ptrdiff_t row_step, column_step;
};

static inline struct adr_matrix adr_matrix_of(const float *data, size_t rows, size_t columns)
{
    return (struct adr_matrix){(float *)data, rows, columns, (ptrdiff_t)columns, 1};
}

static inline struct adr_matrix adr_transposed(struct adr_matrix m)
{
    return (struct adr_matrix){m.data, m.columns, m.rows, m.column_step, m.row_step};
}

static inline float *adr_row(struct adr_matrix m, size_t row)
{
    return m.data + (ptrdiff_t)row * m.row_step;
}

static inline struct adr_matrix adr_rows(struct adr_matrix m, size_t first, size_t count)
{
    return (struct adr_matrix){adr_row(m, first), count, m.columns, m.row_step, m.column_step};
}

static inline struct adr_matrix adr_columns(struct adr_matrix m, size_t first, size_t count)
{
    return (struct adr_matrix){m.data + (ptrdiff_t)first * m.column_step, m.rows, count, m.row_step,
                               m.column_step};
}

/* These have no gaps, and start at a cache line. */
struct adr_matrix adr_new_rows(size_t rows, size_t columns,
                               struct adr_arena *arena); /* Not cleared. */
struct adr_matrix adr_zero_rows(size_t rows, size_t columns, struct adr_arena *arena);

/* Adds the same VECTOR to each row. */
void adr_add_to_rows(struct adr_matrix rows, const float *vector);
void adr_add_rows(struct adr_matrix sum, struct adr_matrix part); /* Neither has gaps. */

void adr_scale_rows(struct adr_matrix rows, float factor); /* It has no gaps. */

/* SUMS += IN x WEIGHTS, none of them transposed. It is slower than adr_multiply, but a row's result
 * is the same on every processor and beside any other rows. */
void adr_add_product(struct adr_matrix in, struct adr_matrix weights, struct adr_matrix sums);

/* OUT = A B + KEEP * OUT, in the calling thread alone. */
void adr_multiply(struct adr_matrix a, struct adr_matrix b, float keep, struct adr_matrix out);

/* Scales to length one; zeros stay zeros. */
void adr_normalise(float *vector, size_t size);

/* Turns scores into probabilities. */
void adr_softmax(float *scores, size_t size);

#endif
