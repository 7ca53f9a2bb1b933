/* clusters.h - classes of words with like vectors, as a table from word to cluster. */
#ifndef ADR_MODEL_CLUSTERS_H
#define ADR_MODEL_CLUSTERS_H
#include "config/config.h"
#include "model/table.h"
#include "model/vectors.h"
#include "text/words.h"

/* At most COUNT clusters, by k-means with the configured seed and iterations. */
struct adr_table adr_cluster_words(const struct adr_vectors *vectors, size_t count,
                                   const struct adr_config *config, struct adr_arena *arena);

/* Each word's cluster plus one; 0 for none. */
static inline uint32_t *adr_clusters_of(const struct adr_table *clusters, struct adr_words words,
                                        struct adr_arena *arena)
{
    uint32_t *numbers = adr_arena_alloc(arena, words.count, sizeof *numbers);

    for (size_t i = 0; i < words.count; i++) {
        const struct adr_table_entry *entry =
            adr_table_find(clusters, adr_table_key(words.items[i].hash));

        numbers[i] = entry ? entry->number + 1 : 0;
    }
    return numbers;
}

#endif
