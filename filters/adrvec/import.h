/* import.h - reading word vectors: word2vec (binary and text), GloVe and fastText's .vec. */
#ifndef ADR_ADRVEC_IMPORT_H
#define ADR_ADRVEC_IMPORT_H
#include "base/buffer.h"
#include "base/error.h"
#include "math/matrix.h"
#include "stream/tally.h"

struct adr_imported {
    struct adr_buffer words; /* Folded, each followed by a line feed. */
    struct adr_matrix vectors;
};

/* Keeps the first MAX_WORDS words that are distinct tokens once folded. These files list the
 * commonest words first, so the rest is not read. */
int adr_import_vectors(const char *path, size_t max_words, struct adr_arena *arena,
                       struct adr_imported *out, struct adr_tally *tally, struct adr_error *err);

#endif
