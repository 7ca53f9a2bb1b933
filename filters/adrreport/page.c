/* page.c - the HTML report: the files in report/, with the data as JSON. report.h declares this. */
#include "adrreport/report.h"
#include "base/files.h"
#include "terms/events.h"
#include "text/utf8.h"

#include "stream/text_file.h"
#include "json/reader.h"
#include "json/writer.h"

/* report.js gives the layout of these arrays. */
static void put_case(struct adr_buffer *out, const struct adr_report *report,
                     const struct adr_case *shown)
{
    adr_json_open(out, '[');
    adr_json_put_string(out, shown->text.size ? shown->id : ADR_STR(""));
    adr_json_put_string(out,
                        adr_str_slice(shown->created_at, 0, ADR_MIN(shown->created_at.size, 10)));
    adr_json_put_count(out, shown->copies);
    adr_json_open(out, '[');
    for (size_t i = 0, start = 0; i < shown->run_count; start = shown->runs[i++].end) {
        adr_json_put_count(out, shown->runs[i].highlight);
        adr_json_put_string(out, adr_str_slice(shown->text, start, shown->runs[i].end));
    }
    adr_buffer_byte(out, ']');
    for (const struct adr_case_row *row = shown->rows; row < shown->rows + shown->row_count;
         row++) {
        adr_json_open(out, '[');
        adr_json_put_string(out, row->substance);
        adr_json_put_string(out, row->is_coded ? row->term : ADR_STR(""));
        adr_json_put_count(out, row->is_serious);
        adr_json_put_score(out, row->score);
        adr_json_put_string(
            out, adr_verdict_for(&report->verdicts, shown->key, row->substance, row->term).answer);
        adr_buffer_byte(out, ']');
    }
    adr_buffer_byte(out, ']');
}

static void put_signal(struct adr_buffer *out, const struct adr_report *report,
                       const struct adr_signal *signal)
{
    const struct adr_measures *m = &signal->measures;
    const double numbers[] = {signal->table.a,
                              m->expected,
                              m->ic.value,
                              m->ic.low,
                              m->ic.high,
                              m->prr.value,
                              m->ror.value,
                              signal->is_signal,
                              signal->is_known,
                              signal->is_new,
                              signal->has_comparator,
                              adr_term_set_has(&report->serious, signal->term)};

    adr_json_open(out, '[');
    adr_json_put_string(out, signal->substance);
    adr_json_put_string(out, signal->term);
    for (size_t i = 0; i < ADR_COUNT(numbers); i++)
        adr_json_put_score(out, numbers[i]);
    adr_buffer_byte(out, ']');
}

/* Of other programs' output, the page gets only these keys: the rest may hold paths or posts. */
static void put_rows(struct adr_buffer *out, struct adr_str object, const char *needed,
                     const char *keys, struct adr_arena *arena)
{
    for (struct adr_json_walk stage = adr_json_walk(adr_json_get(object, "stages"));
         adr_json_next(&stage);)
        put_rows(out, stage.value, needed, keys, arena);
    if (!adr_json_get(object, needed).data)
        return;
    adr_json_open(out, '{');
    for (struct adr_json_walk member = adr_json_walk(object); adr_json_next(&member);)
        if (adr_str_among(adr_json_string(member.key, arena), keys))
            adr_json_put_member(out, member.key, member.value);
    adr_buffer_byte(out, '}');
}

/* From the files of every use of OPTION. */
static int put_files(struct adr_buffer *out, const struct adr_cli *cli, const char *option,
                     const char *needed, const char *keys, struct adr_error *err)
{
    adr_json_put_key(out, option);
    adr_json_open(out, '[');
    for (const struct adr_given *given = cli->given; given < cli->given + cli->given_count;
         given++) {
        struct adr_str rest, line;

        if (strcmp(given->option->name, option) != 0)
            continue;
        if (adr_input_slurp(given->value, NULL, cli->arena, &rest, err) < 0)
            return -1;
        for (size_t number = 1; adr_str_cut(&rest, '\n', &line); number++) {
            if (adr_str_trim(line).size &&
                (adr_json_pick(line, NULL, 0, NULL) || !adr_utf8_valid(line)))
                return ADR_FAIL(err, "%s:%zu: --%s takes lines of JSON", given->value, number,
                                option);
            put_rows(out, line, needed, keys, cli->arena);
        }
    }
    adr_buffer_byte(out, ']');
    return 0;
}

static int put_data(struct adr_buffer *page, const struct adr_report *report, struct adr_error *err)
{
    struct adr_buffer out = {.arena = page->arena};
    struct adr_signals signals = adr_census_signals(report->census);

    adr_json_open(&out, '{');
    adr_json_put_text(&out, "title",
                      adr_str_of(adr_config_word(&report->cli->config, "adrreport.title")));
    adr_json_put_text(&out, "recent",
                      adr_str_of(adr_config_word(&report->cli->config, "adrsignal.recent")));
    if (put_files(&out, report->cli, "counts", "written", "program read written dropped", err) <
            0 ||
        put_files(&out, report->cli, "curves", "f1",
                  "run level size threshold precision recall f1 f1_low f1_high", err) < 0)
        return -1;
    adr_json_put_member(&out, ADR_STR("\"signals\""), ADR_STR("["));
    for (size_t i = 0; i < signals.count; i++)
        put_signal(&out, report, &signals.items[i]);
    adr_buffer_add(&out, ADR_STR("],\"cases\":["));
    for (size_t i = 0; i < report->cases.count; i++)
        put_case(&out, report, &report->cases.items[i]);
    adr_buffer_add(&out, ADR_STR("]}"));
    for (size_t i = 0; i < out.size; i++) /* With no '<', nothing can end the script element. */
        adr_buffer_add(page,
                       out.data[i] == '<' ? ADR_STR("\\u003c") : (struct adr_str){out.data + i, 1});
    return 0;
}

/* A line "@NAME" in the template stands for that file, and "@" for the data. */
int adr_page_of(const struct adr_report *report, struct adr_str *page, struct adr_error *err)
{
    struct adr_arena *arena = report->cli->arena;
    struct adr_buffer out = {.arena = arena};
    struct adr_str rest, line;
    int rc = adr_input_slurp(adr_data_path(arena, "report/page.html"), NULL, arena, &rest, err);

    while (rc == 0 && adr_str_cut(&rest, '\n', &line)) {
        if (adr_str_is(line, "@")) {
            rc = put_data(&out, report, err);
            continue;
        }
        if (adr_str_starts(line, ADR_STR("@")))
            rc = adr_input_slurp(
                adr_data_path(arena, adr_arena_printf(arena, "report/%.*s",
                                                      ADR_STR_ARG(adr_str_from(line, 1)))),
                NULL, arena, &line, err);
        adr_buffer_add(&out, line);
        adr_buffer_byte(&out, '\n');
    }
    *page = adr_buffer_str(&out);
    return rc;
}
