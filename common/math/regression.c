#include "math/regression.h"

#include "math/sigmoid.h"

#include <string.h>

enum { STEPS = 40 };

double adr_regression_predict(const double *coefficients, const float *features, size_t count)
{
    double log_odds = 0;

    for (size_t i = 0; i < count; i++)
        log_odds += coefficients[i] * features[i];
    return adr_sigmoid(log_odds);
}

/* Gauss-Jordan on SIZE equations whose right sides are in column SIZE. The matrix is positive
 * definite, so it needs no pivoting. */
static void diagonalise(double equations[][ADR_MOST_COEFFICIENTS + 1], size_t size)
{
    for (size_t pivot = 0; pivot < size; pivot++) {
        for (size_t row = 0; row < size; row++) {
            double factor = row == pivot ? 0 : equations[row][pivot] / equations[pivot][pivot];

            for (size_t column = pivot; column <= size; column++)
                equations[row][column] -= factor * equations[pivot][column];
        }
    }
}

/* Newton's method in half steps from zero, since whole steps from the prior can overshoot. */
void adr_regress(struct adr_matrix features, const bool *outcomes, double *coefficients)
{
    size_t size = features.columns;
    double fitted[ADR_MOST_COEFFICIENTS] = {0};

    for (int step = 0; step < STEPS; step++) {
        double equations[ADR_MOST_COEFFICIENTS][ADR_MOST_COEFFICIENTS + 1] = {{0}};

        for (size_t i = 0; i < size; i++) {
            equations[i][i] = 1;
            equations[i][size] = fitted[i] - coefficients[i];
        }
        for (size_t row = 0; row < features.rows; row++) {
            const float *x = adr_row(features, row);
            double predicted = adr_regression_predict(fitted, x, size);

            for (size_t i = 0; i < size; i++) {
                equations[i][size] += (predicted - outcomes[row]) * x[i];
                for (size_t j = 0; j < size; j++)
                    equations[i][j] += predicted * (1 - predicted) * x[i] * x[j];
            }
        }
        diagonalise(equations, size);
        for (size_t i = 0; i < size; i++)
            fitted[i] -= equations[i][size] / equations[i][i] / 2;
    }
    memcpy(coefficients, fitted, size * sizeof *fitted);
}
