/* fisher.h - Robinson's way to weigh words and combine them (Linux Journal, March 2003). */
#ifndef ADR_ADRFILTER_FISHER_H
#define ADR_ADRFILTER_FISHER_H
#include <stddef.h>

struct adr_robinson {
    double strength; /* s: how many posts the prior is worth. */
    double prior;    /* x: the belief in a word never seen. */
};

/* f(w), for a word in IN_POSITIVES of POSITIVES posts and IN_NEGATIVES of NEGATIVES. */
double adr_robinson_belief(struct adr_robinson constants, double in_positives, double positives,
                           double in_negatives, double negatives);

/* Fisher's method, both ways. In [0, 1]; exactly 0.5 for no beliefs. */
double adr_fisher_combine(const double *beliefs, size_t count);

#endif
