/* phrases.h - a short phrase as one vector: the mean of its pieces' states (Reimers and Gurevych
 * 2019). */
#ifndef ADR_MEANINGS_PHRASES_H
#define ADR_MEANINGS_PHRASES_H
#include "trunk/transformer.h"

/* A phrase past 30 pieces is cut. */
void adr_pieces_add_phrase(struct adr_pieces *pieces, const struct adr_base *base,
                           struct adr_str text, struct adr_arena *arena);

/* The sum of each sequence's STATES. */
struct adr_matrix adr_pool(struct adr_matrix states, struct adr_pieces pieces,
                           struct adr_arena *arena);

/* Gives each of the STATES its sequence's row of GRADIENTS. */
void adr_unpool(struct adr_matrix gradients, struct adr_pieces pieces, struct adr_matrix states);

/* One of length one for each sequence. */
struct adr_matrix adr_phrase_vectors(const struct adr_transformer *transformer,
                                     struct adr_pieces pieces, struct adr_arena *arena);

enum { ADR_SHARPNESS = 16 };

/* The gradients of the pooled SUMS, which it normalises. Each row's loss is minus the log of the
 * probabilities of the others of its term, in a softmax over its cosines with all the others, times
 * the sharpness. */
struct adr_matrix adr_contrast(struct adr_matrix sums, const uint32_t *terms,
                               struct adr_arena *arena);

#endif
