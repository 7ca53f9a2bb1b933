/* steps.h - the parts of a transformer block that have no weights to tune, each with its reverse.
 */
#ifndef ADR_TRUNK_STEPS_H
#define ADR_TRUNK_STEPS_H
#include "trunk/transformer.h"

/* Layer normalisation, in place. The last two are optional, and receive what the reverse needs. */
void adr_norm_forward(struct adr_matrix rows, struct adr_norm norm, float epsilon,
                      float *standardised, float *inverse_deviations);
void adr_norm_backward(struct adr_matrix gradients, struct adr_norm norm, const float *standardised,
                       const float *inverse_deviations);

/* Adds BIAS to IN, and writes its GELU to OUT, which may be IN. */
void adr_gelu_forward(struct adr_matrix in, const float *bias, struct adr_matrix out);
void adr_gelu_backward(struct adr_matrix gradients, struct adr_matrix in);

/* The same SEED drops the same numbers, so it is its own reverse. */
void adr_drop_out(struct adr_matrix rows, float rate, uint64_t seed);

/* Returns the attention weights of every head and sequence. */
float *adr_attention_forward(struct adr_matrix qkv, struct adr_pieces pieces, size_t heads,
                             struct adr_matrix out, struct adr_arena *arena);
void adr_attention_backward(struct adr_matrix qkv, struct adr_pieces pieces, size_t heads,
                            const float *attention, struct adr_matrix out_gradients,
                            struct adr_matrix qkv_gradients, struct adr_arena *arena);

#endif
