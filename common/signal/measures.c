#include "signal/measures.h"

#include <math.h>

static const double Z = 1.959963985;

static struct adr_estimate ratio_of(double numerator, double denominator, double variance)
{
    if (numerator == 0 || denominator == 0)
        return (struct adr_estimate){NAN, NAN, NAN};
    double ratio = numerator / denominator, spread = exp(Z * sqrt(fmax(variance, 0)));

    return (struct adr_estimate){ratio, ratio / spread, ratio * spread};
}

/* Newton's method on the series for the gamma distribution, from Wilson and Hilferty's guess. */
static double gamma_quantile(double shape, double probability, double z)
{
    double x = shape * pow(fmax(1 - 1 / (9 * shape) + z / (3 * sqrt(shape)), 0.05), 3), step = x;

    for (int round = 0; round < 50 && fabs(step) > 1e-11 * x; round++) {
        double density = exp((shape - 1) * log(x) - x - lgamma(shape)), sum = 0, term = x / shape;

        for (long n = 1; term > 1e-17 * sum; n++) {
            sum += term;
            term *= x / (shape + (double)n);
        }
        step = fmin(sum - probability / density, x / 2);
        x -= step;
    }
    return x;
}

static double expected_of(struct adr_fourfold table)
{
    return (table.a + table.b) * (table.a + table.c) / (table.a + table.b + table.c + table.d);
}

struct adr_estimate adr_ic_of(struct adr_fourfold table)
{
    double shape = table.a + 0.5, ic = log2(shape / (expected_of(table) + 0.5));

    return (struct adr_estimate){ic, ic - 3.3 * pow(shape, -0.5) - 2 * pow(shape, -1.5),
                                 ic + 2.4 * pow(shape, -0.5) - 0.5 * pow(shape, -1.5)};
}

struct adr_gamma_limits adr_gamma_limits_of(double a)
{
    return (struct adr_gamma_limits){gamma_quantile(a + 0.5, 0.025, -Z),
                                     gamma_quantile(a + 0.5, 0.975, Z)};
}

struct adr_measures adr_measures_of(struct adr_fourfold table, struct adr_gamma_limits limits)
{
    double a = table.a, b = table.b, c = table.c, d = table.d, n = a + b + c + d;
    double margins = (a + b) * (c + d) * (a + c) * (b + d), gap = fabs(a * d - b * c);
    double expected = expected_of(table);

    return (struct adr_measures){
        .expected = expected,
        .prr = ratio_of(a * (c + d), c * (a + b), 1 / a - 1 / (a + b) + 1 / c - 1 / (c + d)),
        .ror = ratio_of(a * d, b * c, 1 / a + 1 / b + 1 / c + 1 / d),
        .chi2 = margins > 0 ? n * gap * gap / margins : NAN,
        .chi2_yates = margins > 0 ? n * pow(fmax(0, gap - n / 2), 2) / margins : NAN,
        .ic = adr_ic_of(table),
        .ic_exact_low = log2(limits.low / (expected + 0.5)),
        .ic_exact_high = log2(limits.high / (expected + 0.5)),
    };
}
