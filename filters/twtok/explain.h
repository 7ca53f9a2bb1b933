/* explain.h - twtok --explain: what each file's fields are taken for. */
#ifndef ADR_TWTOK_EXPLAIN_H
#define ADR_TWTOK_EXPLAIN_H
#include "cli/cli.h"
#include "twtok/dumps.h"

/* Looks at the start of each document of the operands, and prints no post's text. */
int adr_explain(struct adr_cli *cli, struct adr_dumps *dumps, struct adr_error *err);

#endif
