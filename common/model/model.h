/* model.h - a model file: named sections behind a magic number, a version and a checksum.
 * adrpipe-models(7) gives the layout.
 */
#ifndef ADR_MODEL_MODEL_H
#define ADR_MODEL_MODEL_H
#include "base/buffer.h"
#include "base/error.h"

#include <stdint.h>

struct adr_model {
    const char *name, *path;
    struct adr_str bytes; /* The whole file. */
    uint32_t checksum;
    struct adr_str trained_on; /* A JSON object. */
};

/* Checks BYTES, which it borrows and which must be aligned for any type. */
int adr_model_parse(struct adr_model *model, const char *kind, struct adr_str bytes,
                    struct adr_error *err);

/* A section as an array. With *COUNT 0 it sets the count; otherwise it demands that count.
 * NULL on failure. */
const void *adr_model_array(const struct adr_model *model, const char *section, size_t item_size,
                            size_t *count, struct adr_error *err);

/* A section of UTF-8 lines. NULL on failure. */
struct adr_str *adr_model_lines(const struct adr_model *model, const char *section, size_t *count,
                                struct adr_arena *arena, struct adr_error *err);

/* A section of one item, copied to OUT. */
int adr_model_value(const struct adr_model *model, const char *section, void *out, size_t size,
                    struct adr_error *err);

/* Fills ERR for contents that make no sense, and is -1. */
#define ADR_BAD_MODEL(model, section, err)                                                         \
    ADR_FAIL(err, "%s: the model is damaged (section %s)", (model)->path, section)

/* To write one: begin in an empty buffer, add sections, finish. Names have up to 23 bytes. */
void adr_model_begin(struct adr_buffer *out, const char *kind, struct adr_str trained_on);
void adr_model_add(struct adr_buffer *out, const char *section, const void *data, size_t size);
void adr_model_finish(struct adr_buffer *out);

#endif
