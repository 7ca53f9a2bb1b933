/* safetensors.h - the tensors of a Hugging Face weights file, mapped into memory. */
#ifndef ADR_TRUNK_SAFETENSORS_H
#define ADR_TRUNK_SAFETENSORS_H
#include "base/arena.h"
#include "base/error.h"

struct adr_safetensors {
    const char *path;
    struct adr_str header, data; /* Mapped until the program ends. */
};

int adr_safetensors_open(struct adr_safetensors *file, const char *path, struct adr_error *err);

/* The tensor of this NAME after any prefix such as "roberta.". It must have *ROWS x COLUMNS
 * numbers; with *ROWS 0 it sets that. NULL on failure. 16-bit floats are widened into ARENA.
 * Older files do not pad their headers, so the floats may be misaligned: read them by memcpy. */
const void *adr_safetensors_get(const struct adr_safetensors *file, const char *name, size_t *rows,
                                size_t columns, struct adr_arena *arena, struct adr_error *err);

/* Gives back the memory of the pages read so far. They are read again if need be. */
void adr_safetensors_evict(const struct adr_safetensors *file);

#endif
