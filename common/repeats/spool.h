/* spool.h - records that wait to be read again. Past a few megabytes they go to a file in $TMPDIR,
 * which has no name and so cannot outlast the process. */
#ifndef ADR_REPEATS_SPOOL_H
#define ADR_REPEATS_SPOOL_H
#include "base/buffer.h"
#include "base/error.h"

#include <stdint.h>

struct adr_spool { /* Starts as zero. */
    struct adr_buffer tail;
    uint64_t filed; /* Bytes. */
    int fd;
    struct adr_error fault; /* After the first failure, records are lost and every read fails. */
};

/* Returns the record's place. The first is at 0. */
uint64_t adr_spool_add(struct adr_spool *spool, struct adr_str record);

/* Reads the record at *PLACE into ARENA, and moves to the next. Returns 0 at the end, else 1 or -1.
 */
int adr_spool_read(struct adr_spool *spool, uint64_t *place, struct adr_str *record,
                   struct adr_arena *arena, struct adr_error *err);

void adr_spool_release(struct adr_spool *spool);

#endif
