/* vectors.h - word vectors, stored as one byte a number with a scale for each word. */
#ifndef ADR_MODEL_VECTORS_H
#define ADR_MODEL_VECTORS_H
#include "base/map.h"
#include "math/matrix.h"
#include "model/store.h"

struct adr_vectors { /* Read-only once loaded. */
    size_t count, width;
    uint32_t checksum;    /* Of their model. */
    const int8_t *values; /* count x width. */
    const float *scales;
    const struct adr_str *words; /* Folded. */
    struct adr_map rows;         /* From a word's hash to its row plus one. */
};

/* Each of the WORDS is followed by a line feed. */
void adr_vectors_save(struct adr_str words, struct adr_matrix vectors, struct adr_buffer *model);
int adr_vectors_load(struct adr_vectors *vectors, const struct adr_model *model,
                     struct adr_arena *arena, struct adr_error *err);

/* The configured vectors.model. NULL on failure. */
const struct adr_vectors *adr_vectors_open(struct adr_model_store *store, struct adr_error *err);

/* The hash of WORD with one of its doubled letters written once, if that spelling has a vector;
 * else 0. Folding leaves "dizzyyy" as "dizzyy". */
uint64_t adr_vectors_undoubled(const struct adr_vectors *vectors, struct adr_str word);

/* Adds one row to SUM, scaled to this LENGTH. */
void adr_vectors_add(const struct adr_vectors *vectors, size_t row, float length, float *sum);

/* Writes the `width` numbers of one row. */
void adr_vectors_row(const struct adr_vectors *vectors, size_t row, float *out);

#endif
