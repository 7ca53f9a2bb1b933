/* calibration.h - from an engine's scores to probabilities (Platt 1999), at the user's prevalence
 * (Saerens et al. 2002), and the threshold that the user asks for. The curve is fitted to pairs if
 * the gold has them. Otherwise a post scores as its best pair, so labels of yes and no are enough.
 */
#ifndef ADR_ADRREL_CALIBRATION_H
#define ADR_ADRREL_CALIBRATION_H
#include "adrrel/engine.h"
#include "math/threshold.h"

struct adr_calibration { /* Read-only once loaded. */
    struct adr_curve {
        double slope, intercept; /* In log odds. A slope of 0 leaves scores as they are. */
    } curve;
    double threshold;
};

/* With a NULL name in SCORER there is nothing to load. */
int adr_calibration_load(struct adr_calibration *calibration, struct adr_scorer scorer,
                         const struct adr_setup *setup, struct adr_error *err);

double adr_calibrated(struct adr_curve curve, double score);

enum { ADR_FEWEST_CALIBRATED = 10 }; /* Positive outcomes, and negative ones. */

/* POSTS has a score of 0 for those with no pair. PAIRS may be empty, and is overwritten. Returns
 * whether there were enough for a curve. */
bool adr_calibration_fit(struct adr_outcomes posts, struct adr_outcomes pairs,
                         struct adr_scorer scorer, struct adr_buffer *model);

const char *adr_calibration_name(struct adr_scorer scorer, struct adr_arena *arena);

#endif
