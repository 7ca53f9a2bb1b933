/* regression.h - logistic regression on a few dense features, for calibration. */
#ifndef ADR_MATH_REGRESSION_H
#define ADR_MATH_REGRESSION_H
#include "math/matrix.h"

#include <stdbool.h>

enum { ADR_MOST_COEFFICIENTS = 16 };

/* FEATURES has a row for each of the OUTCOMES. The COEFFICIENTS come in as the mean of a prior of
 * variance one, which keeps a clean split finite, and leave as the most probable ones. */
void adr_regress(struct adr_matrix features, const bool *outcomes, double *coefficients);

double adr_regression_predict(const double *coefficients, const float *features, size_t count);

#endif
