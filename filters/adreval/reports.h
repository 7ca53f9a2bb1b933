/* reports.h - what adreval can print. Each report adds lines of JSON to `out`. */
#ifndef ADR_ADREVAL_REPORTS_H
#define ADR_ADREVAL_REPORTS_H
#include "adreval/series.h"

struct adr_evaluation {
    const struct adr_study *study;
    const struct adr_joined_post *cases; /* For the reports on items, losses and thresholds. */
    struct adr_named_run {
        struct adr_str name;
        const struct adr_series *series; /* For each of adr_levels. */
    } * runs;                            /* For the other reports. */
    size_t run_count;
    const struct adr_level *level; /* NULL for the report's usual ones. */
    size_t samples;                /* Of the bootstrap; 0 for none. */
    double prevalence;             /* At which to give precision too; negative for none. */
    struct adr_buffer *out;
};

/* Each adds the rows of one level, if the gold annotates it. */
void adr_report_scores(const struct adr_evaluation *report, const struct adr_level *level);
void adr_report_mean(const struct adr_evaluation *report, const struct adr_level *level);
void adr_report_comparison(const struct adr_evaluation *report, const struct adr_level *level);

/* A row for each term, or each substance, commonest first. */
void adr_report_breakdown(const struct adr_evaluation *report, bool by_drug);

void adr_report_errors(const struct adr_evaluation *report);

/* Where gold pairs are lost, precision before and after adrrel, and recall by event source.
 * It needs every gold report's record, as `keep_all` gives. */
int adr_report_losses(const struct adr_evaluation *report, struct adr_error *err);

/* A row for each threshold on the scores under the records' KEY. */
int adr_report_sweep(const struct adr_evaluation *report, const char *key, struct adr_error *err);

#endif
