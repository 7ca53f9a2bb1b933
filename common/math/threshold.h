/* threshold.h - choosing a cut-off from scored examples. An example passes if it scores above it.
 */
#ifndef ADR_MATH_THRESHOLD_H
#define ADR_MATH_THRESHOLD_H
#include <stdbool.h>
#include <stddef.h>

struct adr_outcome {
    double score; /* From 0 to 1. */
    bool positive;
};

struct adr_outcomes {
    struct adr_outcome *items;
    size_t count;
    size_t missed;  /* Positives that were never scored. */
    double surplus; /* A negative counts as one plus this, to stand for another prevalence. */
};

/* BETA is how many times more recall matters than precision. */
double adr_f_score(struct adr_outcomes outcomes, double threshold, double beta);

/* The peak of a smoothed F1 curve, since a small dev set makes a jagged one.
 * 0.5 without outcomes of both kinds. */
double adr_threshold_for_f1(struct adr_outcomes outcomes);

/* The highest cut-off that this share of the positives pass, and the lowest that gives this
 * precision. Each sorts the outcomes, and is negative if there is none. */
double adr_threshold_for_recall(struct adr_outcomes outcomes, double recall);
double adr_threshold_for_precision(struct adr_outcomes outcomes, double precision);

#endif
