/* options.h - parsing a command line and describing it. For cli.c. */
#ifndef ADR_CLI_OPTIONS_H
#define ADR_CLI_OPTIONS_H
#include "cli/cli.h"

/* Fills the `given` and `operands` of CLI. */
int adr_options_parse(struct adr_cli *cli, int argc, char **argv, struct adr_error *err);
struct adr_str adr_options_help(const struct adr_cli *cli);

#endif
