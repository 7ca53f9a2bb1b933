/* vectors.h - word vectors, stored as one byte a number with a scale for each word. */
#ifndef ADR_MODEL_VECTORS_H
#define ADR_MODEL_VECTORS_H
#include "base/map.h"
#include "math/matrix.h"
#include "model/model.h"

struct adr_vectors { /* Read-only once loaded. */
    size_t count, width;
    const int8_t *values; /* count x width. */
    const float *scales;
    const struct adr_str *words; /* Folded. */
    struct adr_map rows;         /* From a word's hash to its row plus one. */
};

/* Each of the WORDS is followed by a line feed. */
void adr_vectors_save(struct adr_str words, struct adr_matrix vectors, struct adr_buffer *model);
int adr_vectors_load(struct adr_vectors *vectors, const struct adr_model *model,
                     struct adr_arena *arena, struct adr_error *err);

/* Writes the `width` numbers of one row. */
void adr_vectors_row(const struct adr_vectors *vectors, size_t row, float *out);

#endif
