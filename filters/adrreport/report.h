/* report.h - the two things that a reviewer opens, and the gold that comes of it. */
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

/* Takes the verdicts from a listing that a reviewer has saved, if PATH exists.
 * Fails if the next listing would lack anything that was typed there. */
int adr_listing_read(struct adr_verdicts *verdicts, const char *path, struct adr_error *err);

/* Prints the command's posts as gold, where the verdicts on their pairs say anything for sure. */
int adr_print_gold(struct adr_report *report, struct adr_error *err);

/* One HTML page that needs nothing else. */
int adr_page_of(const struct adr_report *report, struct adr_str *page, struct adr_error *err);

#endif
