/* dumps.h - from a file to its documents: unpacking, decoding, and telling what format each has. */
#ifndef ADR_TWTOK_DUMPS_H
#define ADR_TWTOK_DUMPS_H
#include "twtok/archives.h"
#include "twtok/fragments.h"
#include "twtok/tables.h"
#include "twtok/workbook.h"

enum { ADR_MAX_NESTING = 8 }; /* Archives and compressors within each other. */

struct adr_dumps {
    struct adr_source source;
    const struct adr_config *config;
    const struct adr_drafting *drafting;
    struct adr_arena *arenas; /* For the formats of the latest documents. */
    size_t arena_count, opened;

    struct adr_open_archive {
        struct adr_archive *archive;
        size_t nesting;
        struct adr_workbook *workbook; /* If it is one. */
        bool has_ended;
    } archives[ADR_MAX_NESTING];
    size_t depth;
    const char *path;
    bool has_dump; /* Some member of this file was read or refused. */
    struct adr_json_framer json;
    struct adr_fragments fragments;
    struct adr_table_framer table;
};

struct adr_dumps adr_dumps_of(const struct adr_config *config, const struct adr_drafting *drafting,
                              size_t threads, struct adr_arena *arena);
void adr_dumps_release(struct adr_dumps *dumps);

#endif
