/* tagger.h - running a trained network, fast. Posts of like length go through side by side. */
#ifndef ADR_BLSTM_TAGGER_H
#define ADR_BLSTM_TAGGER_H
#include "adrner/blstm/inputs.h"

struct adr_tagger; /* Threads may share it. */

/* Borrows all its arguments. The input projections of the first CACHED words met are kept. */
struct adr_tagger *adr_tagger_make(const struct adr_blstm_weights *network,
                                   const struct adr_vocabulary *vocabulary,
                                   const struct adr_kernel *kernel, size_t cached,
                                   struct adr_arena *arena);

/* Sets the probabilities of each sequence, and sorts them by length. */
void adr_tagger_run(struct adr_tagger *tagger, struct adr_sequence *sequences, size_t count);

#endif
