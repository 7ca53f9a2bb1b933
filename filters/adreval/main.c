/* adreval - score records against gold. */
#include "adreval/reports.h"
#include "adreval/rows.h"

#include <unistd.h>

static int check_options(const struct adr_cli *cli, struct adr_report *report,
                         struct adr_error *err)
{
    const char *level = adr_cli_option(cli, "level"), *by = adr_cli_option(cli, "by");
    const char *names = "";

    if (!cli->operand_count)
        return ADR_MISUSE(err, "name the gold file; see adreval --help");
    if (by && strcmp(by, "term") != 0 && strcmp(by, "drug") != 0)
        return ADR_MISUSE(err, "--by takes term or drug");
    if (!level)
        return 0;
    for (size_t i = 0; i < adr_level_count; i++)
        names = adr_arena_printf(cli->arena, "%s %s", names, adr_levels[i].name);
    if (!(report->level = adr_level_find(level)))
        return ADR_MISUSE(err, "--level takes one of:%s", names);
    bool has_pairs = !strncmp(level, "pair", 4),
         has_terms = has_pairs || !strncmp(level, "term", 4);
    if ((adr_cli_option(cli, "losses") && !has_pairs) ||
        (by && !(by[0] == 'd' ? has_pairs : has_terms)) ||
        (adr_cli_option(cli, "errors") && report->level->count))
        return ADR_MISUSE(err, "that report cannot be made at the level %s", level);
    return 0;
}

static int make_reports(const struct adr_cli *cli, const struct adr_report *report,
                        struct adr_error *err)
{
    const char *by = adr_cli_option(cli, "by");
    bool losses = adr_cli_option(cli, "losses"), errors = adr_cli_option(cli, "errors");

    if (losses && adr_report_losses(report, err) < 0)
        return -1;
    if (by)
        adr_report_breakdown(report, !strcmp(by, "drug"));
    if (errors)
        adr_report_errors(report);
    if (!losses && !by && !errors)
        adr_report_scores(report, adr_config_real_or(&cli->config, "adreval.prevalence", -1));
    return report->out->size || errors ? 0 : ADR_FAIL(err, "the gold does not annotate that level");
}

static int run(struct adr_cli *cli, struct adr_error *err)
{
    struct adr_buffer rows = {.arena = cli->arena};
    struct adr_study study;
    struct adr_report report = {.study = &study, .out = &rows};
    bool as_table =
        adr_cli_option(cli, "table") || (isatty(STDOUT_FILENO) && !adr_cli_option(cli, "json"));

    if (check_options(cli, &report, err) < 0 ||
        adr_study_load(&study, cli, cli->operands[0], err) < 0 ||
        !(report.cases = adr_study_join(&study, &cli->stream, cli->operands + 1,
                                        cli->operand_count - 1, err)) ||
        make_reports(cli, &report, err) < 0)
        return -1;
    struct adr_str text = adr_buffer_str(&rows);
    return adr_cli_print(as_table ? adr_rows_as_tables(text, cli->arena) : text, err);
}

int main(int argc, char **argv)
{
    static const struct adr_option OPTIONS[] = {
        {"level", "NAME", "report this level alone", NULL},
        {"losses", NULL, "show what each stage loses; needs records from --keep-all", NULL},
        {"by", "term|drug", "score each term, or each substance", NULL},
        {"errors", NULL, "list what was missed and what was spurious", NULL},
        {"drugs", "LIST", "score these drugs alone", "adreval.drugs"},
        {"remap", "FILE", "rename terms on both sides, by a TSV of 'from' and 'to'",
         "adreval.remap"},
        {"prevalence", "SHARE", "add the precision if this share of posts were reports",
         "adreval.prevalence"},
        {"table", NULL, "print tables (the default on a terminal)", NULL},
        {"json", NULL, "print lines of JSON (the default elsewhere)", NULL},
        {0},
    };
    const struct adr_program program = {
        .name = "adreval",
        .operands = "GOLD [FILE]...",
        .summary = "Score records against gold. A post that was dropped counts as nothing found.",
        .options = (const struct adr_option *const[]){OPTIONS, NULL},
        .run = run,
    };

    return adr_cli_main(&program, argc, argv);
}
