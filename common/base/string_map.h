/* string_map.h - a map from strings to numbers that compares the strings themselves.
 * Use it, and not map.h, where two keys with one hash would lose or merge posts. */
#ifndef ADR_BASE_STRING_MAP_H
#define ADR_BASE_STRING_MAP_H
#include "base/map.h"

struct adr_string_map { /* Set `arena` and leave the rest zero. */
    struct adr_arena *arena;
    struct adr_map places; /* In `entries`, plus one. */
    struct adr_string_entry {
        struct adr_str key;
        uint32_t value;
    } * entries;
    size_t count;
};

/* 0 for an absent key, so callers store an index plus one. */
uint32_t adr_string_map_get(const struct adr_string_map *map, struct adr_str key);

/* The key's value. An absent key is copied and added with 0. Valid until the next call. */
uint32_t *adr_string_map_at(struct adr_string_map *map, struct adr_str key);

#endif
