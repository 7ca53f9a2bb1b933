/* paths.h - the little language of shapes.yaml: paths into JSON, templates and conditions. */
#ifndef ADR_TWTOK_PATHS_H
#define ADR_TWTOK_PATHS_H
#include "base/buffer.h"

#include <stdint.h>

enum { ADR_MAX_KEYS = 255 };

/* The top-level keys that any path starts with, so that one pass over an object finds them all. */
struct adr_keys {
    struct adr_str names[ADR_MAX_KEYS];
    size_t count;
    uint8_t slots[1024]; /* A hash table of their places, plus one. */
};

struct adr_object {
    struct adr_str json;
    struct adr_str *values; /* By key; absent for null. */
    struct adr_arena *arena;
    bool is_row; /* Of a table: its values are plain text, and not JSON. */
};

/* One of these holds, or gives the value: the first that can. */
struct adr_choices {
    struct adr_expression *items;
    size_t count;
};

/* The place of NAME, in any case, adding it if it is new. SIZE_MAX if there are too many. */
size_t adr_keys_add(struct adr_keys *keys, struct adr_str name);
size_t adr_keys_find(const struct adr_keys *keys, struct adr_str name); /* SIZE_MAX if absent. */

/* Returns what is wrong with the JSON, or NULL. VALUES has room for every key. */
const char *adr_object_open(struct adr_object *object, const struct adr_keys *keys,
                            struct adr_str json);

/* For a VALUE of another object, and so of sound syntax. False if it is no object. */
bool adr_object_open_inner(struct adr_object *object, const struct adr_keys *keys,
                           struct adr_str value);

/* Each appends to CHOICES and borrows SOURCE. Returns what is wrong with it, or NULL. */
const char *adr_compile_condition(struct adr_choices *choices, struct adr_str source,
                                  struct adr_keys *keys, struct adr_arena *arena);
const char *adr_compile_template(struct adr_choices *choices, struct adr_str source,
                                 struct adr_keys *keys, struct adr_arena *arena);

bool adr_choices_hold(struct adr_choices conditions, const struct adr_object *object);

/* The JSON that the templates give, from choice *NEXT on, which it moves. Absent at the end. */
struct adr_str adr_choices_next(struct adr_choices templates, size_t *next,
                                const struct adr_object *object);

/* A string's text, or a number or truth value as it is written. Absent for anything else. */
struct adr_str adr_scalar_text(struct adr_str json, struct adr_arena *arena);

static inline struct adr_str adr_object_text(const struct adr_object *object, struct adr_str value)
{
    return object->is_row || !value.data ? value : adr_scalar_text(value, object->arena);
}

struct adr_choices adr_choice_at(struct adr_choices choices, size_t place);

/* A key without which the one CONDITION cannot hold; SIZE_MAX if none is known. */
size_t adr_needed_key(struct adr_choices condition);

/* Whether OBJECT has every key that the one CONDITION needs. */
bool adr_may_hold(struct adr_choices condition, const struct adr_object *object);

/* A template as it was written. */
struct adr_str adr_choice_source(struct adr_choices templates, size_t place);

#endif
