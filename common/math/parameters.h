/* parameters.h - a network's matrices, laid end to end over one array. An optimiser or a model
 * file then sees only the array, and the gradients have the same layout as the weights. */
#ifndef ADR_MATH_PARAMETERS_H
#define ADR_MATH_PARAMETERS_H
#include "base/hash.h"
#include "math/matrix.h"

struct adr_parameters {
    float *all;   /* With NULL, taking only counts. */
    size_t count; /* So far. */
};

static inline struct adr_matrix adr_take(struct adr_parameters *from, size_t rows, size_t columns)
{
    struct adr_matrix taken =
        adr_matrix_of(from->all ? from->all + from->count : NULL, rows, columns);

    from->count += rows * columns;
    return taken;
}

/* From -LIMIT to LIMIT. MATRIX has no gaps. */
static inline void adr_fill_uniform(struct adr_matrix matrix, double limit, uint64_t *random)
{
    for (size_t i = 0; i < matrix.rows * matrix.columns; i++)
        matrix.data[i] = (float)((2 * adr_random_unit(random) - 1) * limit);
}

#endif
