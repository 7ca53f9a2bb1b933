#include "terms/frequencies.h"

#include <math.h>

int adr_frequencies_load(struct adr_frequencies *frequencies, struct adr_model_store *store,
                         struct adr_error *err)
{
    const struct adr_model *model = adr_model_store_open(store, "frequencies", "frequencies", err);

    if (!model ||
        adr_model_value(model, "sizes", &frequencies->sizes, sizeof frequencies->sizes, err) < 0 ||
        adr_table_load(&frequencies->listed, model, "listed", store->arena, err) < 0)
        return -1;
    return adr_table_load(&frequencies->counts, model, "counts", store->arena, err);
}

struct adr_frequency adr_frequency_of(const struct adr_frequencies *frequencies, uint64_t key)
{
    const struct adr_table_entry *entry = adr_table_find(&frequencies->counts, adr_table_key(key));

    return entry ? (struct adr_frequency){entry->halves[0], entry->halves[1]}
                 : (struct adr_frequency){0};
}

double adr_frequency_ratio(const struct adr_frequencies *frequencies, struct adr_frequency counts)
{
    if (!counts.everyday)
        return INFINITY;
    return (double)counts.medical * (double)frequencies->sizes.everyday /
           ((double)counts.everyday * (double)frequencies->sizes.medical);
}
