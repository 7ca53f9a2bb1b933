#include "math/kmeans.h"

#include "base/hash.h"
#include "base/progress.h"

enum { BLOCK_ROWS = 1024 };

struct kmeans {
    struct adr_matrix points, centres;
    uint32_t *cluster; /* By point. */
    float *similarity; /* Of each point to its centre. */
    float *scores;     /* BLOCK_ROWS x clusters. */
};

/* k-means++: each centre is a point drawn in proportion to its distance from those before. */
static void seed_centres(struct kmeans *km, uint64_t seed)
{
    size_t count = km->points.rows, width = km->points.columns;

    for (size_t i = 0; i < count; i++)
        km->similarity[i] = -1;
    for (size_t centre = 0; centre < km->centres.rows; centre++) {
        double total = 0;
        size_t drawn = 0;

        for (size_t i = 0; i < count; i++)
            total += 1 - km->similarity[i];
        total *= adr_random_unit(&seed);
        while (drawn + 1 < count && (total -= 1 - km->similarity[drawn]) >= 0)
            drawn++;
        memcpy(adr_row(km->centres, centre), adr_row(km->points, drawn), width * sizeof(float));
        for (size_t first = 0; first < count; first += BLOCK_ROWS) {
            size_t rows = ADR_MIN(BLOCK_ROWS, count - first);

            adr_multiply(adr_matrix_of(adr_row(km->points, first), rows, width),
                         adr_matrix_of(adr_row(km->centres, centre), width, 1), 0,
                         adr_matrix_of(km->scores, rows, 1));
            for (size_t i = 0; i < rows; i++)
                km->similarity[first + i] = ADR_MAX(km->similarity[first + i], km->scores[i]);
        }
    }
}

/* Returns how many points changed cluster. */
static size_t assign_points(struct kmeans *km)
{
    size_t clusters = km->centres.rows, moved = 0;

    for (size_t first = 0; first < km->points.rows; first += BLOCK_ROWS) {
        size_t rows = ADR_MIN(BLOCK_ROWS, km->points.rows - first);

        adr_multiply(adr_matrix_of(adr_row(km->points, first), rows, km->points.columns),
                     adr_transposed(km->centres), 0, adr_matrix_of(km->scores, rows, clusters));
        for (size_t i = 0; i < rows; i++) {
            const float *scores = km->scores + i * clusters;
            uint32_t best = 0;

            for (uint32_t cluster = 1; cluster < clusters; cluster++)
                best = scores[cluster] > scores[best] ? cluster : best;
            moved += km->cluster[first + i] != best;
            km->cluster[first + i] = best;
        }
    }
    return moved;
}

/* The old centre counts as a sliver of a point, so that an empty cluster keeps its place. */
static void move_centres(struct kmeans *km)
{
    size_t width = km->points.columns;

    for (size_t i = 0; i < km->centres.rows * width; i++)
        km->centres.data[i] *= 1e-6F;
    for (size_t i = 0; i < km->points.rows; i++)
        for (size_t j = 0; j < width; j++)
            adr_row(km->centres, km->cluster[i])[j] += adr_row(km->points, i)[j];
    for (size_t centre = 0; centre < km->centres.rows; centre++)
        adr_normalise(adr_row(km->centres, centre), width);
}

uint32_t *adr_kmeans(struct adr_matrix points, size_t clusters, size_t max_iterations,
                     uint64_t seed, struct adr_arena *arena)
{
    struct adr_progress progress = {.label = "k-means"};
    struct kmeans km = {
        .points = points,
        .centres = adr_matrix_of(ADR_NEW(arena, float, clusters *points.columns), clusters,
                                 points.columns),
        .cluster = ADR_NEW(arena, uint32_t, points.rows),
        .similarity = ADR_NEW(arena, float, points.rows),
        .scores = ADR_NEW(arena, float, BLOCK_ROWS *clusters),
    };

    seed_centres(&km, seed);
    for (size_t round = 1; assign_points(&km) && round < max_iterations; round++) {
        move_centres(&km);
        adr_progress_show(&progress, round, max_iterations);
    }
    adr_progress_clear(&progress);
    return km.cluster;
}
