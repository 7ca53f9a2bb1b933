/* collapse.h - one record for each group of copies: the original, in its latest edit. */
#ifndef ADR_REPEATS_COLLAPSE_H
#define ADR_REPEATS_COLLAPSE_H
#include "repeats/groups.h"

/* Sets `is_retracted` on the posts whose latest version is no case, and on their reposts.
 * The copies must be grouped. */
void adr_mark_retracted(struct adr_copies copies);

struct adr_collapsed {
    uint64_t place; /* Of the copy to keep. */
    size_t count;
    struct adr_str first_seen; /* The earliest. */
    struct adr_str stands_for; /* JSON: the other copies' keys; absent if there is none. */
};

typedef int adr_collapsed_visitor(void *context, const struct adr_collapsed *group,
                                  struct adr_arena *scratch);

/* Drops from the grouped COPIES all but the full records that are neither deleted nor retracted,
 * and visits each group in the order of its first copy. Stops if VISIT returns -1. */
int adr_collapse(struct adr_copies *copies, adr_collapsed_visitor *visit, void *context);

/* Gives the kept POST its `count`, `stands_for` and `first_seen`. */
void adr_post_set_group(struct adr_post *post, const struct adr_collapsed *group);

#endif
