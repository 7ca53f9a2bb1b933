/* statistics.h - how far to trust an F1. The post is the unit, and results repeat exactly. */
#ifndef ADR_ADREVAL_STATISTICS_H
#define ADR_ADREVAL_STATISTICS_H
#include "adreval/series.h"

struct adr_interval { /* 95%. */
    double low, high;
};

/* The percentile bootstrap. */
struct adr_interval adr_bootstrap_f1(const struct adr_series *series, size_t samples,
                                     struct adr_arena *arena);

/* The two-sided p-value of the difference in F1, by approximate randomisation (Noreen 1989). */
double adr_randomisation_test(const struct adr_series *a, const struct adr_series *b,
                              struct adr_arena *arena);

/* Student's, for the mean of two or more values. */
struct adr_interval adr_mean_interval(const double *values, size_t count);

#endif
