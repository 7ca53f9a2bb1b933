#include "base/map.h"

static struct adr_map_slot *find_slot(const struct adr_map *map, uint64_t key)
{
    size_t mask = map->capacity - 1;
    size_t at = (size_t)(key * UINT64_C(0x9e3779b97f4a7c15) >> 32) & mask;

    while (map->slots[at].key && map->slots[at].key != key)
        at = (at + 1) & mask;
    return &map->slots[at];
}

uint32_t adr_map_get(const struct adr_map *map, uint64_t key)
{
    return map->capacity ? find_slot(map, key + !key)->value : 0;
}

void adr_map_reserve(struct adr_map *map, size_t count)
{
    struct adr_map old = *map;

    if (count < map->capacity / 3 * 2)
        return;
    map->capacity = 16;
    while (count >= map->capacity / 3 * 2)
        map->capacity *= 2;
    map->slots = ADR_NEW(map->arena, struct adr_map_slot, map->capacity);
    for (size_t i = 0; i < old.capacity; i++)
        if (old.slots[i].key)
            *find_slot(map, old.slots[i].key) = old.slots[i];
}

uint32_t *adr_map_at(struct adr_map *map, uint64_t key)
{
    key += !key;
    adr_map_reserve(map, map->count);
    struct adr_map_slot *slot = find_slot(map, key);
    map->count += !slot->key;
    slot->key = key;
    return &slot->value;
}
