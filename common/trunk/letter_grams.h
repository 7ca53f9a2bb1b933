/* letter_grams.h - a vector for a word that has none, such as a misspelling: the mean of vectors
 * for its letter n-grams, fitted so that they reproduce the known words' (Zhao et al. 2018). */
#ifndef ADR_TRUNK_LETTER_GRAMS_H
#define ADR_TRUNK_LETTER_GRAMS_H
#include "model/vectors.h"

enum { ADR_LETTER_GRAM_ROWS = 1 << 14 }; /* N-grams are hashed to these. */

/* Returns the rows, each as wide as the VECTORS. */
const int8_t *adr_letter_grams_fit(const struct adr_vectors *vectors, struct adr_arena *arena);

/* Fills a VECTOR of zeros, to this LENGTH. */
void adr_letter_grams_vector(const int8_t *rows, size_t width, struct adr_str word, float length,
                             float *vector);

#endif
