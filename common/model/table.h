/* table.h - how models store numbers by word or n-gram: sorted 32-bit hashes, each with a value.
 * The words themselves are not kept. A key may stand several times.
 */
#ifndef ADR_MODEL_TABLE_H
#define ADR_MODEL_TABLE_H
#include "base/hash.h"
#include "model/model.h"

struct adr_entry {
    uint32_t key;
    union {
        float weight;
        uint32_t number;
        uint16_t halves[2];
    };
};

struct adr_table { /* Read-only: threads may share it. */
    const struct adr_entry *entries;
    size_t count;
    const uint32_t *buckets; /* Where the keys with each value of the top bits begin. */
    unsigned shift;
};

static inline uint32_t adr_table_key(uint64_t hash)
{
    return (uint32_t)(adr_hash_mix(hash) >> 32);
}

/* Sorts ENTRIES and borrows them. */
struct adr_table adr_table_make(struct adr_entry *entries, size_t count, struct adr_arena *arena);

void adr_table_save(const struct adr_table *table, struct adr_buffer *model, const char *section);
int adr_table_load(struct adr_table *table, const struct adr_model *model, const char *section,
                   struct adr_arena *arena, struct adr_error *err);

/* The first entry with KEY, or NULL. */
static inline const struct adr_entry *adr_table_find(const struct adr_table *table, uint32_t key)
{
    const uint32_t *bucket = &table->buckets[key >> table->shift];

    for (uint32_t i = bucket[0]; i < bucket[1]; i++)
        if (table->entries[i].key == key)
            return &table->entries[i];
    return NULL;
}

/* Starts to load KEY's entries, so that a run of look-ups waits for memory only once. */
static inline void adr_table_prefetch(const struct adr_table *table, uint32_t key)
{
    __builtin_prefetch(&table->entries[table->buckets[key >> table->shift]]);
}

/* The next entry with the same key, or NULL. */
static inline const struct adr_entry *adr_table_next(const struct adr_table *table,
                                                     const struct adr_entry *entry)
{
    return entry + 1 < table->entries + table->count && entry[1].key == entry->key ? entry + 1
                                                                                   : NULL;
}

#endif
