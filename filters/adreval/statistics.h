/* statistics.h - how far to trust an F1. The post is the unit, and results repeat exactly. */
#ifndef ADR_ADREVAL_STATISTICS_H
#define ADR_ADREVAL_STATISTICS_H
#include "adreval/levels.h"

/* A run's counts at one level, for each post at which the level applies. */
struct adr_series {
    struct adr_counts *posts, total;
    size_t count;
};

struct adr_interval { /* 95%. */
    double low, high;
};

struct adr_series adr_series_of(const struct adr_level *level, const struct adr_study *study,
                                const struct adr_joined_post *cases);

/* The percentile bootstrap. */
struct adr_interval adr_bootstrap_f1(struct adr_series series, size_t samples,
                                     struct adr_arena *arena);

/* The two-sided p-value of the difference in F1, by approximate randomisation (Noreen 1989). */
double adr_randomisation_test(struct adr_series a, struct adr_series b);

/* Student's, for the mean of two or more values. */
struct adr_interval adr_mean_interval(const double *values, size_t count);

#endif
