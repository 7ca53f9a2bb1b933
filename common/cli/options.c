#include "cli/options.h"

#include <getopt.h>

enum { FIRST_LONG_CODE = 256 };

/* The first three have the short forms in SHORT. */
static const char SHORT[] = "csj";
static const struct adr_option COMMON[] = {
    {"config", "NAME|FILE", "use this profile (default: $ADRPIPE_CONFIG, or default)", NULL},
    {"set", "KEY=VALUE", "override one setting", NULL},
    {"threads", "N", "work in N threads; the output is the same for every N", NULL},
    {"print-config", NULL, "print the settings in force, as YAML", NULL},
    {"stats", "FILE", "write counts by reason, and the models used, as JSON", NULL},
    {"rejects", "FILE", "write unreadable lines, verbatim", NULL},
    {"help", NULL, "print this help", NULL},
    {"version", NULL, "print the version", NULL},
};

struct options {
    const struct adr_option **items;
    size_t count;
};

/* The program's own, then the common ones. */
static struct options all_options(const struct adr_cli *cli)
{
    struct options all = {0};

    for (const struct adr_option *const *list = cli->program->options; *list; list++)
        for (const struct adr_option *option = *list; option->name; option++)
            ADR_APPEND(cli->arena, all.items, all.count, option);
    for (size_t i = 0; i < ADR_COUNT(COMMON); i++)
        ADR_APPEND(cli->arena, all.items, all.count, &COMMON[i]);
    return all;
}

int adr_options_parse(struct adr_cli *cli, int argc, char **argv, struct adr_error *err)
{
    struct options all = all_options(cli);
    struct option *longs = ADR_NEW(cli->arena, struct option, all.count + 1);

    for (size_t i = 0; i < all.count; i++)
        longs[i] = (struct option){.name = all.items[i]->name,
                                   .has_arg = all.items[i]->argument != NULL,
                                   .val = FIRST_LONG_CODE + (int)i};
    opterr = 0;
    for (int code; (code = getopt_long(argc, argv, ":c:s:j:", longs, NULL)) != -1;) {
        if (code == ':' || code == '?') {
            const char *typed = optopt && optopt < FIRST_LONG_CODE
                                    ? adr_arena_printf(cli->arena, "-%c", optopt)
                                    : argv[optind - 1];

            return ADR_MISUSE(err, "%s %s; see %s --help", typed,
                              code == ':' ? "needs a value" : "is not an option",
                              cli->program->name);
        }
        const struct adr_option *option = code >= FIRST_LONG_CODE
                                              ? all.items[code - FIRST_LONG_CODE]
                                              : &COMMON[strchr(SHORT, code) - SHORT];
        ADR_APPEND(cli->arena, cli->given, cli->given_count,
                   (struct adr_given){option, option->argument ? optarg : ""});
    }
    cli->operands = argv + optind;
    cli->operand_count = (size_t)(argc - optind);
    return 0;
}

struct adr_str adr_options_help(const struct adr_cli *cli)
{
    const struct adr_program *program = cli->program;
    struct adr_arena *arena = cli->arena;
    struct options all = all_options(cli);
    const char *help = adr_arena_printf(arena, "Usage: %s [OPTION]... %s\n%s\n\n", program->name,
                                        program->operands, program->summary);

    for (size_t i = 0; i < all.count; i++) {
        const struct adr_option *option = all.items[i];
        size_t common = i - (all.count - ADR_COUNT(COMMON));
        const char *letter =
            common < strlen(SHORT) ? adr_arena_printf(arena, "-%c,", SHORT[common]) : "";
        const char *form = adr_arena_printf(arena, "%s %s", option->name,
                                            option->argument ? option->argument : "");

        help = adr_arena_printf(arena, "%s  %3s --%-17s %s\n", help, letter, form, option->help);
    }
    return adr_str_of(adr_arena_printf(
        arena,
        "%s\nExit status: 0 done; 1 failure; 2 wrong usage or configuration; 3 done, but some\n"
        "input was damaged and skipped. See %s(1) and adrpipe(7).\n",
        help, program->name));
}
