/* cli.h - what every program does around its work: options, configuration, --stats, exit status.
 */
#ifndef ADR_CLI_CLI_H
#define ADR_CLI_CLI_H
#include "config/config.h"
#include "model/store.h"
#include "stream/stream.h"

struct adr_option {
    const char *name;
    const char *argument; /* Its name in --help; NULL for a flag. */
    const char *help;
    const char *setting; /* If set, the option is short for this setting, and adds to a list. */
};

struct adr_cli;

struct adr_program {
    const char *name, *operands, *summary;
    const struct adr_option *const *options; /* Lists that end with a NULL name, then NULL. */
    int (*run)(struct adr_cli *cli, struct adr_error *err);
    const void *context;
};

struct adr_cli {
    const struct adr_program *program;
    struct adr_arena *arena; /* Freed when the program ends. */
    struct adr_config config;
    struct adr_model_store store;
    struct adr_stream stream;
    char **operands;
    size_t operand_count;

    struct adr_given {
        const struct adr_option *option;
        char *value;
    } * given;
    size_t given_count;
};

/* Runs PROGRAM, prints any failure, and returns the exit status. */
int adr_cli_main(const struct adr_program *program, int argc, char **argv);

/* The last value given for the option; "" for a flag; NULL if it was not given. */
char *adr_cli_option(const struct adr_cli *cli, const char *name);

/* The same as a whole number from MIN to MAX. Leaves *NUMBER alone if it was not given. */
int adr_cli_number(const struct adr_cli *cli, const char *name, size_t min, size_t max,
                   size_t *number, struct adr_error *err);

/* Fails if the option names a file that the command also reads, or writes for another option. */
int adr_cli_check_output(const struct adr_cli *cli, const char *option, struct adr_error *err);

int adr_cli_print(struct adr_str text, struct adr_error *err);

#endif
