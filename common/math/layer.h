/* layer.h - fixed weights to multiply rows by: in int8, or as floats on BLIS.
 * Each row is quantised alone, so its result never depends on the rows beside it. */
#ifndef ADR_MATH_LAYER_H
#define ADR_MATH_LAYER_H
#include "base/arena.h"
#include "math/kernels.h"
#include "math/matrix.h"

struct adr_layer { /* Read-only once made. */
    const struct adr_kernel *kernel;
    struct adr_matrix weights; /* Inputs x outputs. Only the float kernel keeps the data. */
    size_t depth;              /* The inputs, padded. */
    const int8_t *packed;      /* The weights of each tile in turn. */
    const float *scales;       /* By output. */
    const int32_t *offsets;    /* By output: what ADR_INPUT_OFFSET adds to a sum. */
    const float *balance; /* Optional, for int8: a factor for each input. The caller sets it. */
};

struct adr_layer adr_layer_make(const struct adr_kernel *kernel, struct adr_matrix weights,
                                struct adr_arena *arena);

/* OUT = IN x weights, for ROWS rows. SCRATCH is reset. */
void adr_layer_apply(const struct adr_layer *layer, const float *in, size_t rows, float *out,
                     struct adr_arena *scratch);

/* The same into new rows. In floats all the rows go through together, which is faster, but a row's
 * result then depends slightly on the others. IN has no gaps. */
struct adr_matrix adr_layer_multiply(const struct adr_layer *layer, struct adr_matrix in,
                                     struct adr_arena *arena, struct adr_arena *scratch);

/* Scales VALUES so that the largest is 127 in size, and rounds them. Returns the size of a step. */
float adr_quantise(const float *values, size_t size, int8_t *out);

#endif
