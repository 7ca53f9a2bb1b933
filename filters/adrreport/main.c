/* adrreport - a line listing and an HTML page for the reviewer, and what comes of the verdicts. */
#include "adrreport/report.h"
#include "base/files.h"
#include "review/casebook.h"
#include "review/intake.h"
#include "review/listing.h"
#include "review/page.h"
#include "stream/text_file.h"
#include "terms/tsv.h"
#include "text/utf8.h"
#include "json/reader.h"

#include <libgen.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

struct report {
    struct adr_cli *cli;
    struct adr_review review;
    struct adr_listing listing;
    struct adr_string_map seen;
};

static void keep_case(void *context, struct adr_post *post, struct adr_batch *batch)
{
    struct report *report = context;
    struct adr_case found = adr_case_of(&report->review, post);

    if (!found.row_count) {
        adr_reasons_add(&batch->tally.dropped, "no_pair", 1);
        return;
    }
    int64_t number = adr_record_store(&report->review, post);

    adr_casebook_enter(&report->review, number, &found, number,
                       !adr_is_seen_again(&report->seen, post));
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

static int forget(struct adr_review *review, const char *path, struct adr_error *err)
{
    struct adr_tsv tsv;
    int rc = adr_tsv_open(&tsv, path, NULL, NULL, review->arena, err);

    while (rc >= 0 && (rc = adr_tsv_next(&tsv, err)) > 0)
        if (tsv.cells[0].size)
            adr_verdicts_forget(&review->db, adr_lower_case(tsv.cells[0], review->arena));
    return rc;
}

/* Only a command that refreshes the listing changes any file. */
static int take_verdicts(struct report *report, bool refreshes, struct adr_error *err)
{
    const struct adr_cli *cli = report->cli;
    struct adr_review *review = &report->review;
    const char *listing = report->listing.path, *store = store_of(cli),
               *forgotten = adr_cli_option(cli, "forget");
    int rc = store ? adr_need_table(adr_take_store(review, store, err), store, !listing, err) : 0;

    if (rc == 0 && listing)
        rc = refreshes
                 ? adr_listing_take(review, &report->listing, err)
                 : adr_need_table(adr_take_verdicts(review, listing, err), listing, false, err);
    for (size_t i = 0; rc == 0 && i < cli->given_count; i++)
        if (!strcmp(cli->given[i].option->name, "take"))
            rc = adr_need_table(adr_take_verdicts(review, cli->given[i].value, err),
                                cli->given[i].value, true, err);
    if (rc == 0 && forgotten)
        rc = forget(review, forgotten, err);
    /* The verdicts are safe in the store before the listing that held them is replaced. */
    if (rc == 0 && refreshes && (adr_verdicts_latest(&review->db) || adr_file_exists(store)))
        rc = adr_verdicts_save(&review->db, store, err);
    return rc;
}

/* The lines of the files of every use of OPTION. */
static int read_lines(const struct adr_cli *cli, const char *option, struct adr_str *lines,
                      struct adr_error *err)
{
    struct adr_buffer all = {.arena = cli->arena};

    for (const struct adr_given *given = cli->given; given < cli->given + cli->given_count;
         given++) {
        struct adr_str rest, line;

        if (strcmp(given->option->name, option) != 0)
            continue;
        if (adr_input_slurp(given->value, NULL, cli->arena, &rest, err) < 0)
            return -1;
        adr_buffer_printf(&all, "%s\n", rest.data);
        for (size_t number = 1; adr_str_cut(&rest, '\n', &line); number++)
            if (adr_str_trim(line).size &&
                (adr_json_pick(line, NULL, 0, NULL) || !adr_utf8_valid(line)))
                return ADR_FAIL(err, "%s:%zu: --%s takes lines of JSON", given->value, number,
                                option);
    }
    *lines = adr_buffer_str(&all);
    return 0;
}

static int write_views(struct report *report, struct adr_error *err)
{
    struct adr_cli *cli = report->cli;
    struct adr_page page = {.path = adr_cli_option(cli, "html")};

    if (read_lines(cli, "counts", &page.counts, err) < 0 ||
        read_lines(cli, "curves", &page.curves, err) < 0 ||
        adr_visit_records(cli, keep_case, report, err) < 0)
        return -1;
    adr_review_check_products(&report->review);
    if (page.path) {
        page.signals = adr_casebook_signals(&report->review, ADR_OVERALL, cli->arena);
        if (adr_page_write(&report->review, &page, err) < 0)
            return -1;
    }
    int rc = page.path && !report->listing.path
                 ? 0
                 : adr_listing_write(&report->review, &report->listing, err);

    return rc > 0 ? ADR_FAIL(err, "%s is open or was saved just now, and is left alone; run again",
                             report->listing.path)
                  : rc;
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
    bool gold = adr_cli_option(cli, "gold"), e2b = adr_cli_option(cli, "e2b");

    if ((gold || e2b) && (!store_of(cli) || adr_cli_option(cli, "html") || gold == e2b))
        return ADR_MISUSE(err, "--%s needs --listing or --verdicts, and writes nothing else",
                          gold ? "gold" : "e2b");
    return 0;
}

static int read_day(const struct adr_cli *cli, const char *option, struct adr_str *day,
                    struct adr_error *err)
{
    const char *given = adr_cli_option(cli, option);

    if (!given)
        return 0;
    *day = adr_period_at(adr_str_of(given), ADR_DAY, cli->arena);
    return adr_str_is(*day, given) && day->size
               ? 0
               : ADR_MISUSE(err, "--%s takes a day, such as 2025-01-31", option);
}

static int report_on(struct report *report, struct adr_error *err)
{
    struct adr_cli *cli = report->cli;
    struct adr_review *review = &report->review;
    bool gold = adr_cli_option(cli, "gold"), e2b = adr_cli_option(cli, "e2b");

    if (check_outputs(cli, err) < 0 ||
        adr_review_open(review, &cli->config, &cli->store, err) < 0 ||
        read_day(cli, "since", &review->since, err) < 0 ||
        read_day(cli, "until", &review->until, err) < 0 ||
        take_verdicts(report, report->listing.path && !gold && !e2b, err) < 0)
        return -1;
    int rc = gold  ? adr_print_gold(cli, review, err)
             : e2b ? adr_print_e2b(cli, review, err)
                   : write_views(report, err);

    return adr_db_check(&review->db, rc, err);
}

static int run(struct adr_cli *cli, struct adr_error *err)
{
    struct report report = {
        cli,
        .listing = {adr_cli_option(cli, "listing"),
                    .max_rows = adr_config_whole(&cli->config, "adrreport.max_rows")},
        .seen = {.arena = cli->arena}};

    umask(S_IRWXG | S_IRWXO);
    int rc = report_on(&report, err);

    for (size_t i = 0; i < report.review.notices.count; i++)
        fprintf(stderr, "adrreport: %s\n", report.review.notices.items[i]);
    adr_review_close(&report.review);
    return rc;
}

int main(int argc, char **argv)
{
    static const struct adr_option OPTIONS[] = {
        {"listing", "FILE", "refresh this CSV, keeping its verdicts (default: print one)", NULL},
        {"html", "FILE", "write the report there", NULL},
        {"verdicts", "FILE", "where verdicts are stored (default: verdicts.tsv by the listing)",
         NULL},
        {"take", "FILE", "also take the verdicts in this file, such as the page saves", NULL},
        {"since", "DAY", "show only the cases that were first seen on that day or later", NULL},
        {"until", "DAY", "and only those of that day or earlier", NULL},
        {"forget", "FILE", "drop the verdicts of the posts with these keys", NULL},
        {"gold", NULL, "print the posts that have verdicts as gold, and change no file", NULL},
        {"e2b", NULL, "print the confirmed cases as CSV for a safety database", NULL},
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
