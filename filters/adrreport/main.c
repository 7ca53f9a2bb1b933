/* adrreport - a line listing and an HTML page for the reviewer, and gold from the verdicts. */
#include "adrreport/report.h"
#include "base/files.h"
#include "cli/visit.h"
#include "terms/events.h"

#include <libgen.h>
#include <stdlib.h>
#include <sys/stat.h>

static void keep_case(void *context, struct adr_post *post, struct adr_batch *batch)
{
    struct adr_report *report = context;
    struct adr_arena *arena = report->cli->arena;

    if (!post->found.relations.count) {
        adr_reasons_add(&batch->tally.dropped, "no_pair", 1);
        return;
    }
    adr_census_add(report->census, post);
    ADR_APPEND(arena, report->cases.items, report->cases.count,
               adr_case_of(post, &report->serious, arena));
    batch->tally.written++;
}

static const char *store_of(const struct adr_cli *cli)
{
    const char *listing = adr_cli_option(cli, "listing"), *store = adr_cli_option(cli, "verdicts");

    return store || !listing
               ? store
               : adr_arena_printf(cli->arena, "%s/verdicts.tsv",
                                  dirname(adr_arena_printf(cli->arena, "%s", listing)));
}

static void carry_verdicts(struct adr_report *report)
{
    for (const struct adr_case *shown = report->cases.items;
         shown < report->cases.items + report->cases.count; shown++)
        for (size_t i = 0; i < shown->row_count; i++)
            adr_verdict_carried(&report->verdicts, shown->key, shown->stands_for,
                                shown->rows[i].substance, shown->rows[i].term);
}

static int read_verdicts(struct adr_report *report, struct adr_error *err)
{
    const char *listing = adr_cli_option(report->cli, "listing"), *store = store_of(report->cli),
               *forgotten = adr_cli_option(report->cli, "forget");

    if (store && !listing && !adr_file_exists(store))
        return ADR_FAIL(err, "%s: no such file", store);
    if ((forgotten && adr_verdicts_forget(&report->verdicts, forgotten, err) < 0) ||
        (store && adr_verdicts_read(&report->verdicts, store, ADR_VERDICT_COLUMNS, NULL, err) < 0))
        return -1;
    int rc = listing ? adr_listing_read(&report->verdicts, listing, err) : 0;

    carry_verdicts(report);
    return rc;
}

static bool is_unchanged(const char *path, const struct stat *before)
{
    struct stat now = {0};

    stat(path, &now);
    return now.st_ino == before->st_ino && now.st_size == before->st_size &&
           !memcmp(&now.st_mtim, &before->st_mtim, sizeof now.st_mtim);
}

/* The verdicts are safe in the store before the listing that held them is replaced. */
static int refresh_listing(struct adr_report *report, const char *path, struct adr_error *err)
{
    struct stat before = {0};

    stat(path, &before);
    if (read_verdicts(report, err) < 0 ||
        ((report->verdicts.count || adr_file_exists(store_of(report->cli))) &&
         adr_replace_file(store_of(report->cli), adr_verdicts_store(&report->verdicts), err) < 0))
        return -1;
    struct adr_str listing = adr_listing_of(report);

    return is_unchanged(path, &before)
               ? adr_replace_file(path, listing, err)
               : ADR_FAIL(err, "%s was saved just now, and is left alone; run again", path);
}

/* One spelling of the path of a file that need not exist. */
static const char *full_path(const char *path, struct adr_arena *arena)
{
    char *folder = realpath(dirname(adr_arena_printf(arena, "%s", path)), NULL);
    const char *full = folder ? adr_arena_printf(arena, "%s/%s", folder,
                                                 basename(adr_arena_printf(arena, "%s", path)))
                              : path;

    free(folder);
    return full;
}

static int check_outputs(const struct adr_cli *cli, struct adr_error *err)
{
    static const char *const OPTIONS[] = {"listing", "html", "verdicts"};
    const char *paths[] = {adr_cli_option(cli, "listing"), adr_cli_option(cli, "html"),
                           store_of(cli)};

    for (size_t i = 0; i < ADR_COUNT(OPTIONS); i++) {
        for (size_t k = i + 1; k < ADR_COUNT(OPTIONS); k++)
            if (paths[i] && paths[k] &&
                !strcmp(full_path(paths[i], cli->arena), full_path(paths[k], cli->arena)))
                return ADR_MISUSE(err, "--%s and --%s would both write %s", OPTIONS[i], OPTIONS[k],
                                  paths[i]);
        if (adr_cli_check_output(cli, OPTIONS[i], err) < 0)
            return -1;
    }
    if (adr_cli_option(cli, "gold") && (!store_of(cli) || adr_cli_option(cli, "html")))
        return ADR_MISUSE(err, "--gold needs --listing or --verdicts, and writes no page");
    return 0;
}

static int run(struct adr_cli *cli, struct adr_error *err)
{
    const char *listing = adr_cli_option(cli, "listing"), *html = adr_cli_option(cli, "html");
    struct adr_report report = {
        cli, .verdicts = {.by_row = {.arena = cli->arena}, .forgotten = {.arena = cli->arena}}};
    struct adr_str page;

    umask(S_IRWXG | S_IRWXO);
    if (check_outputs(cli, err) < 0)
        return -1;
    if (adr_cli_option(cli, "gold"))
        return read_verdicts(&report, err) < 0 ? -1 : adr_print_gold(&report, err);
    if (adr_term_set_load(&report.serious, &cli->config, "terms.serious", cli->arena, err) < 0 ||
        !(report.census = adr_census_new(&cli->config, ADR_OVERALL, &cli->store, err)) ||
        adr_visit_records(cli, keep_case, &report, err) < 0)
        return -1;
    adr_cases_sort(report.cases);
    int rc = listing ? refresh_listing(&report, listing, err) : read_verdicts(&report, err);

    /* A listing that must be left alone does not hold up the page. */
    if (html && (adr_page_of(&report, &page, err) < 0 || adr_replace_file(html, page, err) < 0))
        return -1;
    return rc < 0 || listing || html ? rc : adr_cli_print(adr_listing_of(&report), err);
}

int main(int argc, char **argv)
{
    static const struct adr_option OPTIONS[] = {
        {"listing", "FILE", "refresh this CSV, keeping its verdicts (default: print one)", NULL},
        {"html", "FILE", "write the report there", NULL},
        {"verdicts", "FILE", "where verdicts are stored (default: verdicts.tsv by the listing)",
         NULL},
        {"forget", "FILE", "drop the verdicts of the posts with these keys", NULL},
        {"gold", NULL, "print the posts that have verdicts as gold, and change no file", NULL},
        {"counts", "FILE", "manifests or --stats, for what each stage kept", NULL},
        {"curves", "FILE", "adreval's rows, for precision-recall and learning curves", NULL},
        {"known", "FILE", "mark the pairs in this table of 'substance' and 'term'",
         "adrsignal.known"},
        {0},
    };
    const struct adr_program program = {
        .name = "adrreport",
        .operands = "[FILE]...",
        .summary = "Write cases as a line listing and an HTML report, and turn verdicts into gold.",
        .options = (const struct adr_option *const[]){OPTIONS, NULL},
        .run = run,
    };

    return adr_cli_main(&program, argc, argv);
}
