/* groups.h - which posts are one post. */
#ifndef ADR_ADRUNIQ_GROUPS_H
#define ADR_ADRUNIQ_GROUPS_H
#include "adruniq/fingerprint.h"

struct adr_copy {
    struct adr_fingerprint print;
    struct adr_str record, id, key, created_at;
    enum { ADR_WHOLE, ADR_VERSION_TRACE, ADR_DELETED_TRACE } form; /* See traces.h. */
    size_t count; /* Of the records that it stands for already. */

    /* Each leads to an earlier copy, or to itself. */
    size_t version; /* Among the versions of one post. */
    size_t family;  /* Among those and their reposts. */
    size_t group;   /* Among those and every text like theirs. */
};

struct adr_copies {
    struct adr_copy *items;
    size_t count;
};

/* Sets `version`, `family` and `group` to the first copy of each. */
void adr_group_copies(struct adr_copies copies, struct adr_arena *arena);

/* For the first copy of each post's versions, the latest of them. */
const size_t *adr_latest_versions(struct adr_copies copies, struct adr_arena *arena);

/* For the first copy of each group, the one to keep: the original, in its latest edit. */
const size_t *adr_choose_copies(struct adr_copies copies, struct adr_arena *arena);

#endif
