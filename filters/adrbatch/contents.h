/* contents.h - knowing a dump by its bytes. */
#ifndef ADR_ADRBATCH_CONTENTS_H
#define ADR_ADRBATCH_CONTENTS_H
#include "base/arena.h"
#include "base/error.h"

#include <nettle/sha2.h>

struct adr_contents {
    size_t bytes;
    struct adr_str sha256;
    struct adr_str start_sha256; /* Absent if the file is shorter than that start. */
};

/* Hashes the file, and its first START bytes. With INFLATES, those are the bytes within its gzip.
 */
int adr_contents_of(const char *path, bool inflates, size_t start, struct adr_contents *contents,
                    struct adr_arena *arena, struct adr_error *err);

/* The size that a gzip file says it inflates to, modulo 2^32; -1 for any other file. */
int64_t adr_inflated_size(const char *path);

/* Of what SHA has had so far. */
struct adr_str adr_sha256_text(struct sha256_ctx sha, struct adr_arena *arena);

#endif
