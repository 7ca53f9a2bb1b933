/* floats.h - a product of float matrices in AVX-512. Attention, adapters and recurrent steps are
 * small or narrow products, on which BLIS 0.9 is about half as fast. */
#ifndef ADR_MATH_FLOATS_H
#define ADR_MATH_FLOATS_H
#include "math/matrix.h"

#include <stdbool.h>

/* As adr_multiply. Returns false, and does nothing, if the processor lacks AVX-512. */
bool adr_multiply_avx512(struct adr_matrix a, struct adr_matrix b, float keep,
                         struct adr_matrix out);

#endif
