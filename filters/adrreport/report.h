/* report.h - the two things that a reviewer opens. */
#ifndef ADR_ADRREPORT_REPORT_H
#define ADR_ADRREPORT_REPORT_H
#include "adrreport/cases.h"
#include "adrreport/verdicts.h"
#include "cli/cli.h"
#include "signal/census.h"

struct adr_report {
    struct adr_cli *cli;
    struct adr_map serious;
    struct adr_cases cases;
    struct adr_verdicts verdicts;
    struct adr_census *census;
};

/* CSV, as Excel opens it. */
struct adr_str adr_listing_of(const struct adr_report *report);

/* One HTML page that needs nothing else. */
int adr_page_of(const struct adr_report *report, struct adr_str *page, struct adr_error *err);

#endif
