/* names.h - what a dump's files are called. Each content that has had a dump's path is an edition.
 */
#ifndef ADR_ADRBATCH_NAMES_H
#define ADR_ADRBATCH_NAMES_H
#include "base/arena.h"

/* PATH, from within IN, as the name of one file. */
const char *adr_name_of_dump(const char *path, struct adr_arena *arena);

/* NAME, or one that is short enough to take any ending. */
const char *adr_short_name(const char *name, struct adr_arena *arena);

/* The first edition has the bare name. */
const char *adr_edition_name(const char *name, long number, struct adr_arena *arena);

struct adr_edition_parts {
    const char *name;
    long number;
};

struct adr_edition_parts adr_parts_of_edition(struct adr_str edition, struct adr_arena *arena);

/* TEXT with a %XX for each byte that is not printable ASCII. */
struct adr_str adr_printable(struct adr_str text, struct adr_arena *arena);

/* The dump's path, as JSON, for the `dump` of its records. */
struct adr_str adr_source_of(const char *name, struct adr_arena *arena);

#endif
