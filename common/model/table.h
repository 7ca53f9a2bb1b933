/* table.h - how models store numbers by word or n-gram: sorted 32-bit hashes, each with a value.
 * The words themselves are not kept. A key may stand several times.
 */
#ifndef ADR_MODEL_TABLE_H
#define ADR_MODEL_TABLE_H
#include "base/hash.h"
#include "model/model.h"

struct adr_table_entry {
    uint32_t key;
    union {
        float weight;
        uint32_t number;
        uint16_t halves[2];
    };
};

struct adr_table { /* Read-only: threads may share it. */
    const struct adr_table_entry *entries;
    size_t count;
    const uint32_t *buckets; /* Where the keys with each value of the top bits begin. */
    unsigned shift;
};

static inline uint32_t adr_table_key(uint64_t hash)
{
    return (uint32_t)(adr_hash_mix(hash) >> 32);
}

/* Sorts ENTRIES and borrows them. */
struct adr_table adr_table_make(struct adr_table_entry *entries, size_t count,
                                struct adr_arena *arena);

void adr_table_save(const struct adr_table *table, struct adr_buffer *model, const char *section);
int adr_table_load(struct adr_table *table, const struct adr_model *model, const char *section,
                   struct adr_arena *arena, struct adr_error *err);

/* The place of the first entry whose key is not below KEY; `count` if there is none. */
static inline size_t adr_table_seek(const struct adr_table *table, uint32_t key)
{
    const struct adr_table_entry *entries = table->entries;
    size_t at = table->buckets[key >> table->shift];

    if (at + 4 < table->count) /* Most buckets need no loop, whose end would be mispredicted. */
        at += (size_t)((entries[at].key < key) + (entries[at + 1].key < key) +
                       (entries[at + 2].key < key) + (entries[at + 3].key < key));
    while (at < table->count && entries[at].key < key)
        at++;
    return at;
}

/* The first entry with KEY, or NULL. */
static inline const struct adr_table_entry *adr_table_find(const struct adr_table *table,
                                                           uint32_t key)
{
    size_t at = adr_table_seek(table, key);

    return at < table->count && table->entries[at].key == key ? &table->entries[at] : NULL;
}

/* Starts to load KEY's entries, so that a run of look-ups waits for memory only once. */
static inline void adr_table_prefetch(const struct adr_table *table, uint32_t key)
{
    __builtin_prefetch(&table->entries[table->buckets[key >> table->shift]]);
}

/* The next entry with the same key, or NULL. */
static inline const struct adr_table_entry *adr_table_next(const struct adr_table *table,
                                                           const struct adr_table_entry *entry)
{
    return entry + 1 < table->entries + table->count && entry[1].key == entry->key ? entry + 1
                                                                                   : NULL;
}

#endif
