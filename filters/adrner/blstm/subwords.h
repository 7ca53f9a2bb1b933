/* subwords.h - a vector for a word that has none, such as a misspelling: the mean of vectors for
 * its letter n-grams, fitted so that they reproduce the known words' (Zhao et al. 2018). */
#ifndef ADR_BLSTM_SUBWORDS_H
#define ADR_BLSTM_SUBWORDS_H
#include "model/vectors.h"

enum { ADR_SUBWORD_ROWS = 1 << 14 }; /* N-grams are hashed to these. */

/* Returns the rows, each as wide as the VECTORS. */
const int8_t *adr_subwords_fit(const struct adr_vectors *vectors, struct adr_arena *arena);

/* Fills a VECTOR of zeros, to this LENGTH. */
void adr_subwords_vector(const int8_t *rows, size_t width, struct adr_str word, float length,
                         float *vector);

#endif
