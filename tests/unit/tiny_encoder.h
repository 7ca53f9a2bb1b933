/* tiny_encoder.h - a Hugging Face folder with random weights, small enough to train in a second. */
#ifndef ADR_UNIT_TINY_ENCODER_H
#define ADR_UNIT_TINY_ENCODER_H
#include "base/arena.h"
#include "base/error.h"

enum { TINY_WIDTH = 24, TINY_INNER = 40, TINY_HEADS = 3, TINY_DEPTH = 3, TINY_POSITIONS = 34 };

/* KIND is "bert" or "roberta". Beside single letters, the vocabulary has a few words. */
int tiny_encoder_write(const char *folder, const char *kind, struct adr_arena *arena,
                       struct adr_error *err);

#endif
