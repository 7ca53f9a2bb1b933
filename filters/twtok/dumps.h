/* dumps.h - from a file to its documents: unpacking, decoding, and telling what format each has. */
#ifndef ADR_TWTOK_DUMPS_H
#define ADR_TWTOK_DUMPS_H
#include "stream/json_framer.h"
#include "twtok/archives.h"
#include "twtok/tables.h"

enum { ADR_MAX_NESTING = 8 }; /* Archives and compressors within each other. */

struct adr_dumps {
    struct adr_source source;
    const struct adr_config *config;
    const struct adr_shapes *shapes;
    struct adr_arena *arena;

    struct adr_open_archive {
        struct adr_archive *archive;
        size_t nesting;
    } archives[ADR_MAX_NESTING];
    size_t depth;
    const char *path;
    bool has_dump; /* Some member of this file was read or refused. */
    struct adr_json_framer json;
    struct adr_table_framer table;
};

struct adr_dumps adr_dumps_of(const struct adr_config *config, const struct adr_shapes *shapes,
                              struct adr_arena *arena);
void adr_dumps_release(struct adr_dumps *dumps);

/* Where a line's JSON starts, after any prefix such as "data: ". Absent if it has none. */
struct adr_str adr_json_within(struct adr_str line);

#endif
