/* groups.h - the kinds of object at the start of a JSON file. Objects with the same keys form a
 * table, whose layout is found as any table's is. */
#ifndef ADR_TWTOK_GROUPS_H
#define ADR_TWTOK_GROUPS_H
#include "twtok/layout.h"
#include "twtok/shapes.h"

struct adr_group {
    const char *path; /* Of its first object. */
    const struct adr_shape *shape;
    bool is_in_the_open; /* Some stood where posts are expected. */
    struct adr_sample sample;
    const struct adr_layout *layout; /* Once settled, if the shape is open. */
};

struct adr_groups { /* Read-only once settled. */
    struct adr_arena *arena;
    struct adr_map places; /* In `items`, plus one, by signature. */
    struct adr_group *items;
    size_t count;
    struct adr_hints hints;
    bool has_named_text; /* So prose under other names is not guessed to be posts. */
    bool has_posts;
};

struct adr_groups *adr_groups_new(struct adr_arena *arena);

/* The group with this SIGNATURE; its path is NULL if it is new. */
struct adr_group *adr_groups_at(struct adr_groups *groups, uint64_t signature);

/* Finds each group's layout. The samples are not used after this. */
void adr_groups_settle(struct adr_groups *groups, const struct adr_shapes *shapes,
                       struct adr_arena *scratch);

/* NULL if the start of the file had no such object. */
const struct adr_layout *adr_groups_layout(const struct adr_groups *groups, uint64_t signature,
                                           size_t key_count);

#endif
