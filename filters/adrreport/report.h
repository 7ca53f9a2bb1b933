/* report.h - what comes of a review: gold to train on, and confirmed cases to hand on. */
#ifndef ADR_ADRREPORT_REPORT_H
#define ADR_ADRREPORT_REPORT_H
#include "cli/visit.h"
#include "review/shown.h"

/* Prints the command's posts as gold, where the verdicts on their pairs say anything for sure. */
int adr_print_gold(struct adr_cli *cli, struct adr_review *review, struct adr_error *err);

/* Prints the confirmed pairs as CSV, in columns named for the data elements of ICH E2B(R3). */
int adr_print_e2b(struct adr_cli *cli, struct adr_review *review, struct adr_error *err);

#endif
