/* adreval - score records against gold. */
#include "adreval/reports.h"
#include "adreval/rows.h"
#include "text/utf8.h"

#include "json/reader.h"

#include <unistd.h>

enum { MIN_SAMPLES = 40, MAX_SAMPLES = 1000000 };

static int check_level(const struct adr_cli *cli, struct adr_evaluation *report,
                       struct adr_error *err)
{
    const char *level = adr_cli_option(cli, "level"), *by = adr_cli_option(cli, "by"), *names = "";

    if (!level)
        return 0;
    for (size_t i = 0; i < adr_level_count; i++)
        names = adr_arena_printf(cli->arena, "%s %s", names, adr_levels[i].name);
    if (!(report->level = adr_level_find(level)))
        return ADR_MISUSE(err, "--level takes one of:%s", names);
    bool has_pairs = adr_str_among(adr_str_of(level), "pair pair-hlt grave");
    bool has_terms =
        has_pairs || adr_str_among(adr_str_of(level), "term term-hlt span-term fact detail");

    if ((adr_cli_option(cli, "losses") && !has_pairs) ||
        (by && !(by[0] == 'd' ? has_pairs : has_terms)) ||
        (adr_cli_option(cli, "errors") && report->level->count))
        return ADR_MISUSE(err, "that report cannot be made at the level %s", level);
    return 0;
}

static int check_options(const struct adr_cli *cli, struct adr_evaluation *report,
                         struct adr_error *err)
{
    const char *by = adr_cli_option(cli, "by");
    bool errors = adr_cli_option(cli, "errors"), compare = adr_cli_option(cli, "compare"),
         mean = adr_cli_option(cli, "mean");
    int chosen = (by != NULL) + errors + compare + mean + !!adr_cli_option(cli, "losses") +
                 !!adr_cli_option(cli, "sweep");

    if (!cli->operand_count)
        return ADR_MISUSE(err, "name the gold file; see adreval --help");
    if (by && strcmp(by, "term") != 0 && strcmp(by, "drug") != 0)
        return ADR_MISUSE(err, "--by takes term or drug");
    if (chosen > 1)
        return ADR_MISUSE(err,
                          "give one of --losses, --by, --errors, --sweep, --mean and --compare");
    if ((compare || mean) && cli->operand_count < 3)
        return ADR_MISUSE(err, "--mean and --compare need a file for each of two or more runs");
    if ((chosen && adr_cli_option(cli, "prevalence")) ||
        (chosen && !compare && adr_cli_option(cli, "bootstrap")) ||
        ((by || errors) && adr_cli_option(cli, "match")))
        return ADR_MISUSE(err, "that report does not take --prevalence, --bootstrap or --match");
    report->prevalence = adr_config_real_or(&cli->config, "adreval.prevalence", -1);
    if (adr_cli_number(cli, "bootstrap", MIN_SAMPLES, MAX_SAMPLES, &report->samples, err) < 0)
        return -1;
    return check_level(cli, report, err);
}

static int report_on_scores(struct adr_cli *cli, struct adr_evaluation *report,
                            struct adr_error *err)
{
    size_t files = cli->operand_count - 1;
    bool mean = adr_cli_option(cli, "mean"), apart = mean || adr_cli_option(cli, "compare");

    for (size_t i = 0; i < (apart ? files : 1); i++) {
        struct adr_named_run run = {apart ? adr_str_of(cli->operands[1 + i]) : ADR_STR(""),
                                    adr_series_read(report->study, report->level, &cli->stream,
                                                    cli->operands + 1 + i, apart ? 1 : files, err)};

        if (!run.series)
            return -1;
        ADR_APPEND(cli->arena, report->runs, report->run_count, run);
    }
    for (size_t i = 0; i < adr_level_count; i++)
        (mean    ? adr_report_mean
         : apart ? adr_report_comparison
                 : adr_report_scores)(report, &adr_levels[i]);
    return 0;
}

static bool annotates_level(const struct adr_evaluation *report)
{
    for (size_t i = 0; i < report->study->post_count; i++)
        if (adr_level_applies(report->level, report->study, &report->cases[i]))
            return true;
    return false;
}

static int report_on_cases(struct adr_cli *cli, struct adr_evaluation *report,
                           struct adr_error *err)
{
    const char *by = adr_cli_option(cli, "by"), *sweep = adr_cli_option(cli, "sweep");

    if (!(report->cases = adr_study_cases(report->study, &cli->stream, cli->operands + 1,
                                          cli->operand_count - 1, err)))
        return -1;
    if (report->level && !annotates_level(report))
        return ADR_FAIL(err, "the gold does not annotate that level");
    if (sweep)
        return adr_report_sweep(report, sweep, err);
    if (adr_cli_option(cli, "losses"))
        return adr_report_losses(report, err);
    if (by)
        adr_report_breakdown(report, !strcmp(by, "drug"));
    else
        adr_report_errors(report);
    return 0;
}

static int make_report(struct adr_cli *cli, struct adr_evaluation *report, struct adr_error *err)
{
    bool errors = adr_cli_option(cli, "errors");
    bool needs_cases = errors || adr_cli_option(cli, "by") || adr_cli_option(cli, "sweep") ||
                       adr_cli_option(cli, "losses");

    if ((needs_cases ? report_on_cases : report_on_scores)(cli, report, err) < 0)
        return -1;
    return errors || report->out->size ? 0 : ADR_FAIL(err, "the gold does not annotate that level");
}

/* Puts the members of LABEL, a JSON object, first in each of the ROWS. */
static struct adr_str labelled(struct adr_str rows, struct adr_str label, struct adr_arena *arena)
{
    struct adr_buffer out = {.arena = arena};

    for (struct adr_str row; adr_str_cut(&rows, '\n', &row);) {
        adr_json_open(&out, '{');
        for (struct adr_json_walk member = adr_json_walk(label); adr_json_next(&member);)
            adr_json_put_member(&out, member.key, member.value);
        adr_json_put_raw(&out, adr_str_from(row, 1));
        adr_buffer_byte(&out, '\n');
    }
    return adr_buffer_str(&out);
}

static int run(struct adr_cli *cli, struct adr_error *err)
{
    struct adr_str label =
        adr_str_of(adr_cli_option(cli, "label") ? adr_cli_option(cli, "label") : "{}");
    struct adr_buffer rows = {.arena = cli->arena};
    struct adr_study study;
    struct adr_evaluation report = {.study = &study, .out = &rows};
    bool as_table =
        adr_cli_option(cli, "table") || (isatty(STDOUT_FILENO) && !adr_cli_option(cli, "json"));

    if (adr_json_pick(label, NULL, 0, NULL) || !adr_utf8_valid(label) ||
        memchr(label.data, '\n', label.size))
        return ADR_MISUSE(err, "--label takes a JSON object on one line");
    if (check_options(cli, &report, err) < 0 ||
        adr_study_load(&study, cli, cli->operands[0], err) < 0)
        return -1;
    study.rule = adr_span_rule_find(adr_config_word(&cli->config, "adreval.match"));
    if (make_report(cli, &report, err) < 0)
        return -1;
    struct adr_str text = labelled(adr_buffer_str(&rows), label, cli->arena);
    return adr_cli_print(as_table ? adr_rows_as_tables(text, cli->arena) : text, err);
}

int main(int argc, char **argv)
{
    static const struct adr_option OPTIONS[] = {
        {"level", "NAME", "report this level alone", NULL},
        {"match", "RULE", "count spans as one-to-one, cocos or smm4h", "adreval.match"},
        {"bootstrap", "N", "add F1's 95% interval, from N resamples of the posts", NULL},
        {"mean", NULL, "each FILE is a run; give the mean with its 95% interval", NULL},
        {"compare", NULL, "each FILE is a run; test each against the first", NULL},
        {"sweep", "KEY", "try thresholds on relevance, events or candidates", NULL},
        {"losses", NULL, "show what each stage loses; needs records from --keep-all", NULL},
        {"by", "term|drug", "score each term, or each substance", NULL},
        {"errors", NULL, "list what was missed and what was spurious", NULL},
        {"drugs", "LIST", "score these drugs alone", "adreval.drugs"},
        {"remap", "FILE", "rename terms on both sides, by a TSV of 'from' and 'to'",
         "adreval.remap"},
        {"prevalence", "SHARE", "add the precision if this share of posts were reports",
         "adreval.prevalence"},
        {"label", "JSON", "add this object's members to each row", NULL},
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
