/* reader.h - a JSON reader that validates, allocates nothing and skips what is not asked for.
 * A value is its own source text, so passing one through is a copy. An absent value is {NULL, 0}.
 */
#ifndef ADR_JSON_READER_H
#define ADR_JSON_READER_H
#include "json/values.h"

enum { ADR_JSON_MAX_DEPTH = 256 };

struct adr_json_walk {
    const char *at, *end;
    char closer;
    bool is_checked;
    bool started, has_plain_key; /* The latter means that it has no escape. */
    const char *fault;           /* Why the walk stopped early, or NULL. */
    struct adr_str key;          /* With its quotes; absent in an array. */
    struct adr_str value;
};

/* Visits the members of an object or the items of an array, checking the syntax of each:
 *     for (struct adr_json_walk item = adr_json_walk(list); adr_json_next(&item);)
 * TEXT must hold one object or array and nothing else, or the walk ends with a fault. */
struct adr_json_walk adr_json_walk(struct adr_str text);
struct adr_json_walk adr_json_walk_again(struct adr_str value); /* One that a walk gave: faster. */
bool adr_json_next(struct adr_json_walk *walk);

/* The name of the current member. */
static inline struct adr_str adr_json_key(const struct adr_json_walk *member,
                                          struct adr_arena *arena)
{
    return member->has_plain_key ? adr_str_slice(member->key, 1, member->key.size - 1)
                                 : adr_json_string(member->key, arena);
}

/* Where a member's KEY stands among NAMES; COUNT if nowhere. */
size_t adr_json_which(struct adr_str key, const struct adr_str *names, size_t count);

/* The values of NAMES in one pass. Null counts as absent. Returns the fault, or NULL. */
const char *adr_json_pick(struct adr_str object, const struct adr_str *names, size_t count,
                          struct adr_str *values);
struct adr_str adr_json_get(struct adr_str object, const char *name);

#endif
