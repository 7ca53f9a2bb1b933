#include "adrfilter/fisher.h"

#include <math.h>

double adr_robinson_belief(struct adr_robinson constants, double in_positives, double positives,
                           double in_negatives, double negatives)
{
    double seen = in_positives + in_negatives, rate = in_positives / positives;
    double share = seen > 0 ? rate / (rate + in_negatives / negatives) : 0;

    return (constants.strength * constants.prior + seen * share) / (constants.strength + seen);
}

/* The chi-squared upper tail at 2 * HALF with 2 * COUNT degrees of freedom. The terms are built
 * as logarithms, since exp(-HALF) alone underflows on a long post. */
static double upper_tail(double half, size_t count)
{
    double log_term = -half, sum = 0;

    for (size_t i = 1; i <= count; i++) {
        sum += exp(log_term);
        log_term += log(half / (double)i);
    }
    return fmin(sum, 1);
}

double adr_fisher_combine(const double *beliefs, size_t count)
{
    const double least = 1e-12;
    double against = 0, in_favour = 0;

    for (size_t i = 0; i < count; i++) {
        against -= log(fmax(beliefs[i], least));
        in_favour -= log(fmax(1 - beliefs[i], least));
    }
    return (1 + upper_tail(against, count) - upper_tail(in_favour, count)) / 2;
}
