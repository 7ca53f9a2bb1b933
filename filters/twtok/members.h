/* members.h - a JSON object of no known shape, as a row of names and values. */
#ifndef ADR_TWTOK_MEMBERS_H
#define ADR_TWTOK_MEMBERS_H
#include "twtok/evidence.h"
#include "twtok/roles.h"

struct adr_members { /* Starts as zero. Listing another object reuses its memory. */
    struct adr_str *names;
    /* JSON; absent for null. {"rendered": "..."} and the like have become plain strings. */
    struct adr_str *values;
    struct adr_nested_member {
        struct adr_name name;
        struct adr_str json; /* A list or an object, perhaps one that stood in a string. */
    } * nested;
    size_t count, nested_count, room;
    size_t container_count; /* The nested members, and those that have become strings. */
    uint64_t signature;     /* Of the names. */
};

/* The syntax of OBJECT has been checked. */
void adr_members_list(struct adr_members *members, struct adr_str object,
                      const struct adr_ranked_names *names, struct adr_arena *arena);

/* The values as a sample's row. */
struct adr_row adr_members_row(const struct adr_members *members, struct adr_arena *arena);

/* Whether an author's PROFILE says that their posts are private. */
bool adr_profile_is_private(struct adr_str profile, const struct adr_ranked_names *names,
                            struct adr_arena *arena);

#endif
