/* fragments.h - making whole JSON values of the parts of one that is too large to hold. */
#ifndef ADR_TWTOK_FRAGMENTS_H
#define ADR_TWTOK_FRAGMENTS_H
#include "stream/json_framer.h"
#include "twtok/formats.h"
#include "twtok/roles.h"

struct adr_fragments {
    struct adr_json_opener opener;
    const struct adr_ranked_names *names;
    struct adr_arena *arena;              /* Holds the formats. */
    const struct adr_format *list_format; /* For the items of a top-level array. */
};

struct adr_fragments adr_fragments_of(const struct adr_format *format,
                                      const struct adr_ranked_names *names,
                                      struct adr_arena *arena);

/* TEXT is the start of a JSON value. Returns as much as can be closed, closed. */
struct adr_str adr_json_close(struct adr_str text, struct adr_arena *arena);

#endif
