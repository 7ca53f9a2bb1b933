#include "adreval/statistics.h"

#include "base/hash.h"

#include <math.h>

struct adr_series adr_series_of(const struct adr_level *level, const struct adr_study *study,
                                const struct adr_joined_post *cases)
{
    struct adr_series series = {0};

    for (size_t i = 0; i < study->gold.count; i++) {
        if (!adr_level_applies(level, study, &cases[i]))
            continue;
        ADR_APPEND(study->arena, series.posts, series.count,
                   adr_level_count_case(level, study, &cases[i]));
        adr_counts_add(&series.total, series.posts[series.count - 1], 1);
    }
    return series;
}

static int ascending(const void *left, const void *right)
{
    double a = *(const double *)left, b = *(const double *)right;

    return (a > b) - (a < b);
}

struct adr_interval adr_bootstrap_f1(struct adr_series series, size_t samples,
                                     struct adr_arena *arena)
{
    double *scores = ADR_NEW(arena, double, samples);
    uint64_t random = 1;

    for (size_t sample = 0; sample < samples; sample++) {
        struct adr_counts total = {0};

        for (size_t i = 0; i < series.count; i++)
            adr_counts_add(&total, series.posts[adr_random(&random) % series.count], 1);
        scores[sample] = adr_f1(total);
    }
    adr_sort(scores, samples, sizeof *scores, ascending);
    return (struct adr_interval){scores[samples / 40], scores[samples - 1 - samples / 40]};
}

double adr_randomisation_test(struct adr_series a, struct adr_series b)
{
    enum { SHUFFLES = 9999 };
    double observed = fabs(adr_f1(a.total) - adr_f1(b.total)), as_large = 0;
    uint64_t random = 1;

    for (size_t shuffle = 0; shuffle < SHUFFLES; shuffle++) {
        struct adr_counts totals[2] = {{0}};

        for (size_t i = 0; i < a.count; i++) {
            uint64_t side = adr_random(&random) & 1;

            adr_counts_add(&totals[side], a.posts[i], 1);
            adr_counts_add(&totals[!side], b.posts[i], 1);
        }
        as_large += fabs(adr_f1(totals[0]) - adr_f1(totals[1])) >= observed - 1e-12;
    }
    return (as_large + 1) / (SHUFFLES + 1);
}

/* The 97.5% point of t: exact for few degrees of freedom, then by Fisher's expansion. */
static double critical_t(size_t freedom)
{
    static const double EXACT[] = {12.7062, 4.3027, 3.1824, 2.7764, 2.5706,
                                   2.4469,  2.3646, 2.3060, 2.2622};
    double n = (double)freedom;

    if (!freedom)
        return INFINITY;
    return freedom <= ADR_COUNT(EXACT) ? EXACT[freedom - 1]
                                       : 1.959964 + (2.372272 + (2.822499 + 2.555850 / n) / n) / n;
}

struct adr_interval adr_mean_interval(const double *values, size_t count)
{
    double mean = 0, squares = 0;

    for (size_t i = 0; i < count; i++)
        mean += values[i] / (double)count;
    for (size_t i = 0; i < count; i++)
        squares += (values[i] - mean) * (values[i] - mean);
    double margin = critical_t(count - 1) * sqrt(squares / (double)(count * (count - 1)));
    return (struct adr_interval){mean - margin, mean + margin};
}
