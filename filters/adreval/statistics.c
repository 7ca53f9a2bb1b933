#include "adreval/statistics.h"

#include "base/hash.h"

#include <math.h>

enum { SHUFFLES = 9999 };

/* An outcome that this many posts have is drawn for all of them at once. */
enum { COMMON_OUTCOME = 64 };

static int ascending(const void *left, const void *right)
{
    double a = *(const double *)left, b = *(const double *)right;

    return (a > b) - (a < b);
}

/* By inversion, outward from the mode, which takes about one step for each standard deviation. */
static size_t draw_binomial(size_t trials, double chance, uint64_t *random)
{
    if (chance >= 1)
        return trials;
    double n = (double)trials, odds = chance / (1 - chance);
    double low = floor((n + 1) * chance), high = low;
    double at_low = exp(lgamma(n + 1) - lgamma(low + 1) - lgamma(n - low + 1) + low * log(odds) +
                        n * log1p(-chance));
    double at_high = at_low, rest = adr_random_unit(random) - at_low;

    while (rest >= 0 && at_low + at_high > 0) {
        if (low > 0) {
            at_low *= low / (n - low + 1) / odds;
            low--;
            if ((rest -= at_low) < 0)
                return (size_t)low;
        } else {
            at_low = 0;
        }
        at_high *= (n - high) / (high + 1) * odds;
        high = fmin(high + 1, n);
        rest -= at_high;
    }
    return (size_t)high;
}

struct adr_interval adr_bootstrap_f1(const struct adr_series *series, size_t samples,
                                     struct adr_arena *arena)
{
    double *scores = ADR_NEW(arena, double, samples);
    struct adr_outcome *common = NULL;
    uint32_t *rare = NULL; /* For each post with another outcome, that outcome's place. */
    size_t common_count = 0, rare_count = 0, post_count = 0;
    uint64_t random = 1;

    for (uint32_t i = 0; i < series->outcome_count; i++) {
        struct adr_outcome outcome = series->outcomes[i];

        post_count += outcome.post_count;
        if (outcome.post_count >= COMMON_OUTCOME)
            ADR_APPEND(arena, common, common_count, outcome);
        else
            while (outcome.post_count--)
                ADR_APPEND(arena, rare, rare_count, i);
    }
    for (size_t sample = 0; sample < samples; sample++) {
        struct adr_counts total = {0};
        size_t draws = post_count, posts_left = post_count;

        for (size_t i = 0; i < common_count; i++) {
            size_t drawn =
                draw_binomial(draws, (double)common[i].post_count / (double)posts_left, &random);

            adr_counts_add(&total, common[i].counts, (double)drawn);
            draws -= drawn;
            posts_left -= common[i].post_count;
        }
        while (rare_count && draws--)
            adr_counts_add(
                &total,
                series->outcomes[rare[(adr_random(&random) >> 32) * rare_count >> 32]].counts, 1);
        scores[sample] = adr_f1(total);
    }
    adr_sort(scores, samples, sizeof *scores, ascending);
    return (struct adr_interval){scores[samples / 40], scores[samples - 1 - samples / 40]};
}

static size_t count_heads(size_t coins, uint64_t *random)
{
    size_t heads = 0;

    for (; coins > 64; coins -= 64)
        heads += (size_t)__builtin_popcountll(adr_random(random));
    return heads + (size_t)__builtin_popcountll(adr_random(random) >> (64 - coins));
}

/* Posts in which the second run differs from the first by the same counts. */
struct difference {
    struct adr_counts counts;
    size_t post_count;
};

double adr_randomisation_test(const struct adr_series *a, const struct adr_series *b,
                              struct adr_arena *arena)
{
    double observed = fabs(adr_f1(a->total) - adr_f1(b->total)), as_large = 0;
    struct adr_map places = {.arena = arena};
    struct difference *differences = NULL;
    size_t count = 0;
    uint64_t random = 1;

    for (size_t post = 0; post < a->post_count; post++) {
        if (!a->by_post[post])
            continue;
        struct difference difference = {.counts = b->outcomes[b->by_post[post] - 1].counts};
        adr_counts_add(&difference.counts, a->outcomes[a->by_post[post] - 1].counts, -1);
        uint32_t *place = adr_map_at(&places, adr_counts_hash(difference.counts));

        if (!count || !*place) {
            ADR_APPEND(arena, differences, count, difference);
            *place = (uint32_t)count;
        }
        differences[*place - 1].post_count++;
    }
    for (size_t shuffle = 0; shuffle < SHUFFLES; shuffle++) {
        struct adr_counts swapped = {0}, first = a->total, second = b->total;

        for (size_t i = 0; i < count; i++)
            adr_counts_add(&swapped, differences[i].counts,
                           (double)count_heads(differences[i].post_count, &random));
        adr_counts_add(&first, swapped, 1);
        adr_counts_add(&second, swapped, -1);
        as_large += fabs(adr_f1(first) - adr_f1(second)) >= observed - 1e-12;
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
