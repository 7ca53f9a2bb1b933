#include "base/map.h"

static uint64_t spread(uint64_t key)
{
    return key * UINT64_C(0x9e3779b97f4a7c15);
}

static uint8_t tag_of(uint64_t key)
{
    return (uint8_t)(spread(key) >> 24 | 1);
}

/* The place of KEY, or the empty one where it would go. */
static inline size_t find_place(const struct adr_map *map, uint64_t key)
{
    size_t mask = map->capacity - 1, at = (size_t)(spread(key) >> 32) & mask;
    uint8_t tag = tag_of(key);

    while (map->tags[at] && (map->tags[at] != tag || map->slots[at].key != key))
        at = (at + 1) & mask;
    return at;
}

uint32_t adr_map_get(const struct adr_map *map, uint64_t key)
{
    if (!map->count)
        return 0;
    size_t at = find_place(map, key);
    return map->tags[at] ? map->slots[at].value : 0;
}

void adr_map_prefetch(const struct adr_map *map, uint64_t key)
{
    size_t at = (size_t)(spread(key) >> 32) & (map->capacity - 1);

    if (!map->capacity)
        return;
    __builtin_prefetch(&map->tags[at]);
    __builtin_prefetch(&map->slots[at]);
}

void adr_map_reserve(struct adr_map *map, size_t count)
{
    if (count < map->capacity / 2)
        return;
    struct adr_map old = *map;
    for (map->capacity = 16; count >= map->capacity / 2;)
        map->capacity *= 2;
    map->tags = ADR_NEW(map->arena, uint8_t, map->capacity);
    map->slots = adr_arena_alloc(map->arena, map->capacity, sizeof *map->slots);
    for (size_t i = 0; i < old.capacity; i++) {
        if (!old.tags[i])
            continue;
        size_t at = find_place(map, old.slots[i].key);
        map->tags[at] = old.tags[i];
        map->slots[at] = old.slots[i];
    }
}

uint32_t *adr_map_at(struct adr_map *map, uint64_t key)
{
    adr_map_reserve(map, map->count);
    size_t at = find_place(map, key);
    if (!map->tags[at]) {
        map->tags[at] = tag_of(key);
        map->slots[at] = (struct adr_map_slot){key, 0};
        map->count++;
    }
    return &map->slots[at].value;
}
