/* map.h - a growing map from 64-bit hashes to numbers. Two things with one hash are taken to be
 * the same, so never key posts by it: see string_map.h. */
#ifndef ADR_BASE_MAP_H
#define ADR_BASE_MAP_H
#include "base/arena.h"

#include <stdint.h>

struct adr_map_slot {
    uint64_t key;
    uint32_t value;
};

struct adr_map { /* Set `arena` and leave the rest zero. */
    struct adr_arena *arena;
    struct adr_map_slot *slots;
    uint8_t *tags; /* 0 for an empty slot. Most look-ups miss, and touch only these. */
    size_t capacity, count;
};

/* 0 for an absent key, so callers store an index plus one. */
uint32_t adr_map_get(const struct adr_map *map, uint64_t key);

/* The key's value, added as 0 if absent. Valid until the next call. */
uint32_t *adr_map_at(struct adr_map *map, uint64_t key);

/* Starts to load the key's place, so that a run of additions waits for memory only once. */
void adr_map_prefetch(const struct adr_map *map, uint64_t key);

/* Makes room for COUNT keys at once, which saves growing step by step. */
void adr_map_reserve(struct adr_map *map, size_t count);

#endif
