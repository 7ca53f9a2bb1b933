/* tally.h - what became of the input: `read` is `written` plus everything `dropped`. */
#ifndef ADR_STREAM_TALLY_H
#define ADR_STREAM_TALLY_H
#include "base/buffer.h"

#include <stdint.h>

struct adr_reasons {
    struct {
        const char *name; /* A string constant. */
        uint64_t count;
    } items[16];
    size_t count;
};

struct adr_tally {
    uint64_t read, written, damaged_files, skipped_files;
    struct adr_reasons dropped;
    struct adr_reasons noted; /* Posts that were written all the same. */
};

void adr_reasons_add(struct adr_reasons *reasons, const char *name, uint64_t count);
uint64_t adr_reasons_get(const struct adr_reasons *reasons, const char *name);
void adr_tally_add(struct adr_tally *total, const struct adr_tally *part);

/* Writes the members of the --stats object. */
void adr_tally_write(const struct adr_tally *tally, struct adr_buffer *out);

#endif
