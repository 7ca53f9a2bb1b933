#include "base/string_map.h"

#include "base/hash.h"

/* KEY's entry plus one, or 0. A string whose hash is taken goes under the next free number, which
 * is left in *HASH. */
static uint32_t find(const struct adr_string_map *map, struct adr_str key, uint64_t *hash)
{
    uint32_t place;

    for (*hash = adr_hash(key); (place = adr_map_get(&map->places, *hash)); ++*hash)
        if (adr_str_equal(map->entries[place - 1].key, key))
            break;
    return place;
}

uint32_t adr_string_map_get(const struct adr_string_map *map, struct adr_str key)
{
    uint64_t hash;
    uint32_t place = find(map, key, &hash);

    return place ? map->entries[place - 1].value : 0;
}

uint32_t *adr_string_map_at(struct adr_string_map *map, struct adr_str key)
{
    uint64_t hash;
    uint32_t place = find(map, key, &hash);

    if (!place) {
        ADR_APPEND(map->arena, map->entries, map->count,
                   (struct adr_string_entry){.key = adr_arena_copy(map->arena, key)});
        map->places.arena = map->arena;
        place = (uint32_t)map->count;
        *adr_map_at(&map->places, hash) = place;
    }
    return &map->entries[place - 1].value;
}
