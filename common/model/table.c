#include "model/table.h"

static int by_key(const void *left, const void *right)
{
    const struct adr_table_entry *a = left, *b = right;

    if (a->key != b->key)
        return a->key < b->key ? -1 : 1;
    return (a->number > b->number) - (a->number < b->number);
}

/* About two entries to a bucket. */
static struct adr_table index_entries(const struct adr_table_entry *entries, size_t count,
                                      struct adr_arena *arena)
{
    unsigned bits = 1;

    while ((size_t)2 << bits < count)
        bits++;
    size_t bucket_count = (size_t)1 << bits;
    uint32_t *buckets = ADR_NEW(arena, uint32_t, bucket_count + 1);
    for (size_t i = 0; i < count; i++)
        buckets[(entries[i].key >> (32 - bits)) + 1]++;
    for (size_t i = 0; i < bucket_count; i++)
        buckets[i + 1] += buckets[i];
    return (struct adr_table){entries, count, buckets, 32 - bits};
}

struct adr_table adr_table_make(struct adr_table_entry *entries, size_t count,
                                struct adr_arena *arena)
{
    adr_sort(entries, count, sizeof *entries, by_key);
    return index_entries(entries, count, arena);
}

void adr_table_save(const struct adr_table *table, struct adr_buffer *model, const char *section)
{
    adr_model_add(model, section, table->entries, table->count * sizeof *table->entries);
}

int adr_table_load(struct adr_table *table, const struct adr_model *model, const char *section,
                   struct adr_arena *arena, struct adr_error *err)
{
    size_t count = 0;
    const struct adr_table_entry *entries =
        adr_model_array(model, section, sizeof *entries, &count, err);

    if (!entries)
        return -1;
    *table = index_entries(entries, count, arena);
    return 0;
}
