/* measures.h - disproportionality: whether a drug and an event meet more often than chance has it.
 */
#ifndef ADR_SIGNAL_MEASURES_H
#define ADR_SIGNAL_MEASURES_H

struct adr_fourfold {
    double a, b; /* Posts with the drug: with the event, and without. */
    double c, d; /* The same for posts without the drug. */
};

struct adr_estimate {        /* NAN where a zero leaves it undefined. */
    double value, low, high; /* With 95% limits. */
};

struct adr_measures {
    double expected;
    struct adr_estimate prr, ror;
    double chi2, chi2_yates;
    struct adr_estimate ic;
    double ic_exact_low, ic_exact_high;
};

/* With the approximate limits of Noren et al. */
struct adr_estimate adr_ic_of(struct adr_fourfold table);

/* The 95% limits of a count, from which the IC's exact ones follow. They are slow to find. */
struct adr_gamma_limits {
    double low, high;
};

struct adr_gamma_limits adr_gamma_limits_of(double a);

/* LIMITS are those of the table's `a`. */
struct adr_measures adr_measures_of(struct adr_fourfold table, struct adr_gamma_limits limits);

#endif
