/* reports.h - what adreval can print. Each report adds lines of JSON to `out`. */
#ifndef ADR_ADREVAL_REPORTS_H
#define ADR_ADREVAL_REPORTS_H
#include "adreval/levels.h"

struct adr_report {
    const struct adr_study *study;
    const struct adr_case *cases;
    const struct adr_level *level; /* NULL for all. */
    struct adr_buffer *out;
};

/* A row for each level. With a PREVALENCE of 0 or more, precision is given at that too. */
void adr_report_scores(const struct adr_report *report, double prevalence);

/* A row for each term, or each substance, commonest first. */
void adr_report_breakdown(const struct adr_report *report, bool by_drug);

void adr_report_errors(const struct adr_report *report);

/* Where gold pairs are lost, precision before and after adrrel, and recall by event source.
 * It needs every gold report's record, as `keep_all` gives. */
int adr_report_losses(const struct adr_report *report, struct adr_error *err);

#endif
