/* kmeans.h - spherical k-means: clusters of unit vectors by cosine (Dhillon and Modha 2001). */
#ifndef ADR_MATH_KMEANS_H
#define ADR_MATH_KMEANS_H
#include "base/arena.h"
#include "math/matrix.h"

#include <stdint.h>

/* The cluster of each row of POINTS. CLUSTERS is at most the number of rows. */
uint32_t *adr_kmeans(struct adr_matrix points, size_t clusters, size_t max_iterations,
                     uint64_t seed, struct adr_arena *arena);

#endif
