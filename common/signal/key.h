/* key.h - what names one post in listings, verdicts and lists of deleted posts.
 * An id cannot: two spreadsheets may share one, and some networks put the author in it. */
#ifndef ADR_SIGNAL_KEY_H
#define ADR_SIGNAL_KEY_H
#include "base/arena.h"
#include "base/hash.h"

#include <inttypes.h>

/* From adr_hash of the post's id and of its text. Stored verdicts depend on this value. */
static inline struct adr_str adr_post_key(uint64_t id, uint64_t text, struct adr_arena *arena)
{
    return adr_str_of(
        adr_arena_printf(arena, "post-%016" PRIx64, adr_hash_mix(adr_hash_pair(id, text))));
}

static inline bool adr_is_post_key(struct adr_str name)
{
    return name.size == strlen("post-") + 16 && adr_str_starts(name, ADR_STR("post-"));
}

#endif
