/* twtok - read dumps, keep the few fields that matter, tokenise. */
#include "cli/cli.h"
#include "twtok/dumps.h"
#include "twtok/explain.h"
#include "twtok/items.h"

#include <stdio.h>

struct twtok {
    struct adr_drafting drafting; /* Without its batch. */
    bool is_auto;
};

static void read_batch(void *context, struct adr_batch *batch)
{
    const struct twtok *twtok = context;
    struct adr_search search = {.drafting = twtok->drafting};

    search.drafting.batch = batch;
    for (struct adr_line *line = batch->lines; line < batch->lines + batch->count; line++) {
        search.drafting.line = line->number;
        line->fault = adr_read_item(&search, line->format, line->text, twtok->is_auto);
    }
}

static bool understood_nothing(const struct adr_stream *stream)
{
    const struct adr_reasons *dropped = &stream->tally.dropped;
    bool tried = false, understood = stream->tally.written || stream->tally.damaged_files;

    for (size_t i = 0; i < dropped->count; i++) {
        struct adr_str reason = adr_str_of(dropped->items[i].name);

        tried |= adr_str_among(reason, "unreadable no_text");
        understood |= !adr_str_among(reason, "unreadable no_text heading");
    }
    return tried && !understood;
}

/* A path may fit only some of the files, so a mistyped one shows only at the end. A profile serves
 * other runs too, so there it is no failure. */
static void report_idle_fields(struct adr_cli *cli, const struct adr_shape *fields, unsigned found)
{
    for (enum adr_part part = ADR_PART_ID; found && part < ADR_PART_COUNT; part++) {
        if (!fields->parts[part].count || found >> part & 1)
            continue;
        fprintf(stderr, "twtok: no post has anything at the path of --field %s\n",
                adr_part_names[part]);
        /* A sound dump may well have no title, repost or edit. */
        if (adr_cli_option(cli, "field") &&
            !adr_str_among(adr_str_of(adr_part_names[part]), "title original repost_of edit_of"))
            cli->stream.status = ADR_FAILURE;
    }
}

static int run(struct adr_cli *cli, struct adr_error *err)
{
    const struct adr_config *config = &cli->config;
    const char *order = adr_config_word(config, "twtok.date_order"),
               *zone = adr_config_word(config, "twtok.timezone");
    struct twtok twtok = {.drafting = {.shapes = adr_shapes_load(config, cli->arena, err),
                                       .calendar = {.order = order[0] == 'd'   ? ADR_DAY_FIRST
                                                             : order[0] == 'm' ? ADR_MONTH_FIRST
                                                                               : ADR_ORDER_UNKNOWN},
                                       .keep = adr_config_list(config, "twtok.keep"),
                                       .keep_all = adr_config_flag(config, "keep_all")},
                          .is_auto = adr_config_has(config, "twtok.format", "auto")};

    if (!twtok.drafting.shapes ||
        !(twtok.drafting.forums = adr_forums_load(config, cli->arena, err)))
        return -1;
    if (adr_cli_option(cli, "require-drug") &&
        !(twtok.drafting.required_drugs = adr_drugs_load(config, &cli->store, err)))
        return -1;
    if (!adr_calendar_set_zone(&twtok.drafting.calendar, zone))
        return ADR_MISUSE(err,
                          "the time zone %s is not UTC, an offset such as +01:00, or a name in "
                          "/usr/share/zoneinfo",
                          zone);
    atomic_uint parts_found = 0;

    if (adr_config_list(config, "twtok.fields").count)
        twtok.drafting.parts_found = &parts_found;
    struct adr_dumps dumps = adr_dumps_of(config, &twtok.drafting, cli->stream.threads, cli->arena);
    struct adr_job job = {
        .work = read_batch, .source = &dumps.source, .context = &twtok, .shows_progress = true};
    int rc = adr_cli_option(cli, "explain")
                 ? adr_explain(cli, &dumps, err)
                 : adr_stream_run(&cli->stream, cli->operands, cli->operand_count, &job, err);

    adr_dumps_release(&dumps);
    if (rc == 0)
        report_idle_fields(cli, twtok.drafting.shapes->fields, parts_found);
    if (rc == 0 && understood_nothing(&cli->stream)) {
        fputs("twtok: no post could be read from the input\n", stderr);
        cli->stream.status = ADR_FAILURE;
    }
    return rc;
}

int main(int argc, char **argv)
{
    static const struct adr_option OPTIONS[] = {
        {"field", "NAME=PATH", "where text, id, created_at, lang or drug is; may be repeated",
         "twtok.fields"},
        {"explain", NULL, "say what each field is taken for, and write no records", NULL},
        {"keep", "KEY", "keep this key of each post; may be repeated", "twtok.keep"},
        {"require-drug", NULL, "write only the posts that name a drug", NULL},
        {"encoding", "NAME", "of files without a byte-order mark (default: UTF-8)",
         "twtok.encoding"},
        {"timezone", "ZONE", "of times that give none", "twtok.timezone"},
        {"date-order", "ORDER", "dmy or mdy, for dates such as 04/03/2021", "twtok.date_order"},
        {"format", "FORMAT", "auto, json, table or text (one post a line)", "twtok.format"},
        {"keep-all", NULL, "pass records that are marked rejected", "keep_all"},
        {0},
    };
    const struct adr_program program = {
        .name = "twtok",
        .operands = "[FILE]...",
        .summary =
            "Turn dumps of posts, tables or plain text, packed or not, into tokenised records.",
        .options = (const struct adr_option *const[]){OPTIONS, NULL},
        .run = run,
    };

    return adr_cli_main(&program, argc, argv);
}
