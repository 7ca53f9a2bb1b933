/* values.h - the type of a JSON value that a walk gave, and what it holds. */
#ifndef ADR_JSON_VALUES_H
#define ADR_JSON_VALUES_H
#include "base/arena.h"

static inline bool adr_json_is_object(struct adr_str value)
{
    return value.size && value.data[0] == '{';
}

static inline bool adr_json_is_array(struct adr_str value)
{
    return value.size && value.data[0] == '[';
}

static inline bool adr_json_is_string(struct adr_str value)
{
    return value.size && value.data[0] == '"';
}

/* The rest take a value that a walk gave, and fail on any other type. */

/* Absent on failure. Lone surrogates and NUL become U+FFFD; other bytes are not checked.
 * The result points into VALUE when there is nothing to decode. */
struct adr_str adr_json_string(struct adr_str value, struct adr_arena *arena);
/* A whole number, not negative. For any other value, INDEX stays as it is. */
bool adr_json_index(struct adr_str value, size_t *index);
bool adr_json_number(struct adr_str value, double *number);

#endif
