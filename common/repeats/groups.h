/* groups.h - which posts are one post. */
#ifndef ADR_REPEATS_GROUPS_H
#define ADR_REPEATS_GROUPS_H
#include "repeats/copy.h"

/* Sets `version`, `family` and `group` to the first copy of each. */
void adr_group_copies(struct adr_copies copies);

enum { ADR_MAX_LINKS = 8 };

/* For an index of copies. Two of them can be joined only if they share a band, or a link that at
 * least one of them seeks. A key's and an id's link are their adr_hash. */
struct adr_links {
    struct adr_link {
        uint64_t hash;
        bool seeks;
    } items[ADR_MAX_LINKS];
    size_t count;
};

struct adr_links adr_links_of(const struct adr_copy *copy, struct adr_arena *scratch);

#endif
