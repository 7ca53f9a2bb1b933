#include "model/clusters.h"

#include "math/kmeans.h"

struct adr_table adr_cluster_words(const struct adr_vectors *vectors, size_t count,
                                   const struct adr_config *config, struct adr_arena *arena)
{
    struct adr_arena scratch = {0};
    struct adr_matrix points = adr_matrix_of(
        ADR_NEW(&scratch, float, vectors->count * vectors->width), vectors->count, vectors->width);
    struct adr_table_entry *entries = ADR_NEW(arena, struct adr_table_entry, vectors->count);

    for (size_t row = 0; row < points.rows; row++)
        adr_vectors_add(vectors, row, 1, adr_row(points, row));
    const uint32_t *clusters = adr_kmeans(points, ADR_MIN(count, points.rows),
                                          adr_config_whole(config, "adrvec.iterations"),
                                          adr_config_whole(config, "training.seed"), &scratch);
    for (size_t row = 0; row < points.rows; row++)
        entries[row] = (struct adr_table_entry){adr_table_key(adr_hash(vectors->words[row])),
                                                .number = clusters[row]};
    adr_arena_release(&scratch);
    return adr_table_make(entries, points.rows, arena);
}
