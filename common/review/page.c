/* page.c - the page is the files in report/, with the data as JSON. */
#include "review/page.h"

#include "base/files.h"
#include "review/selection.h"
#include "review/shown.h"
#include "stream/output.h"
#include "stream/text_file.h"
#include "json/reader.h"
#include "json/writer.h"

/* Cases are chosen to fill about CASE_BYTES. MAX_BYTES holds even if their texts are all escapes.
 */
enum { CASE_BYTES = 10 << 20, MAX_BYTES = 22 << 20 };
enum { STRONGEST_SIGNALS = 10000, COMMONEST_SIGNALS = 5000, MAX_TERMS = 30000 };

/* A run of text has one of the first three, and perhaps the last. */
enum highlight { PLAIN, DRUG, REACTION, EVIDENCE = 4 };

static void highlight(const struct adr_shown *shown, const struct adr_span *span,
                      enum highlight kind, uint8_t *highlights)
{
    if (!span->placed)
        return;
    struct adr_str part = adr_shown_span(shown, span);

    for (uint8_t *at = highlights + (part.data - shown->text.data); part.size--; at++)
        *at = (uint8_t)(kind | (kind == EVIDENCE ? *at : *at & EVIDENCE));
}

static void put_runs(struct adr_buffer *out, const struct adr_shown *shown)
{
    const struct adr_case *found = shown->found;
    const struct adr_findings *findings = &found->post->found;
    uint8_t *highlights = ADR_NEW(found->post->arena, uint8_t, shown->text.size + 1);
    struct adr_map substances = {.arena = found->post->arena};

    for (const struct adr_case_row *row = found->rows; row < found->rows + found->row_count;
         row++) {
        if (!row->is_shown)
            continue;
        struct adr_span evidence = adr_row_sentence(found, row);

        highlight(shown, &evidence, EVIDENCE, highlights);
        highlight(shown, &row->event.span, REACTION, highlights);
        *adr_map_at(&substances, adr_hash(row->substance)) = 1;
    }
    /* A pair names one mention of its drug, which may be in the metadata. */
    for (size_t i = 0; i < findings->drug_count; i++)
        if (adr_map_get(&substances, adr_hash(findings->drugs[i].substance)))
            highlight(shown, &findings->drugs[i].span, DRUG, highlights);
    adr_json_put_member(out, ADR_STR("\"runs\""), ADR_STR("["));
    for (size_t start = 0, end = 1; end <= shown->text.size; end++) {
        if (end < shown->text.size && highlights[end] == highlights[start])
            continue;
        adr_json_put_count(out, highlights[start]);
        adr_json_put_string(out, adr_str_slice(shown->text, start, end));
        start = end;
    }
    adr_buffer_byte(out, ']');
}

/* Empty texts and false flags are left out, to keep the page small. */
static void put_text(struct adr_buffer *out, const char *name, struct adr_str text)
{
    if (text.size)
        adr_json_put_text(out, name, text);
}

static void put_flag(struct adr_buffer *out, const char *name, bool flag)
{
    if (flag)
        adr_json_put_number(out, name, 1);
}

static void put_pair(struct adr_buffer *out, const struct adr_shown *shown,
                     const struct adr_case_row *row)
{
    adr_json_open(out, '{');
    adr_json_put_text(out, "substance", row->substance);
    adr_json_put_text(out, "term", row->term);
    adr_json_put_key(out, "score");
    adr_json_put_score(out, row->score);
    put_flag(out, "uncoded", !row->event.term.size);
    put_flag(out, "serious", adr_row_is_serious(shown->found, row));
    put_flag(out, "lead", row->is_lead);
    put_text(out, "indication", adr_indication_of(shown, row, false));
    for (size_t part = ADR_V_ANSWER; part <= ADR_V_REVIEWED_AT; part++) {
        struct adr_str text = row->verdict.parts[part];

        put_text(out, adr_verdict_names[part],
                 !text.size                                         ? text
                 : part == ADR_V_CORRECT_TERM                       ? row->right_event.term
                 : part == ADR_V_CORRECT_SUBSTANCE                  ? row->right_substance
                 : part == ADR_V_ANSWER && row->meaning == ADR_YES  ? ADR_STR("yes")
                 : part == ADR_V_ANSWER && row->meaning == ADR_NO   ? ADR_STR("no")
                 : part == ADR_V_ANSWER && row->meaning == ADR_OPEN ? ADR_STR("unsure")
                                                                    : text);
    }
    adr_buffer_byte(out, '}');
}

static void put_case(struct adr_buffer *out, const struct adr_case *found, bool is_new,
                     struct adr_list facts)
{
    struct adr_shown shown = adr_shown_of(found);

    adr_json_open(out, '{');
    adr_json_put_text(out, "key", found->key);
    put_text(out, "id", shown.id);
    put_text(out, "day", adr_period_at(found->created_at, ADR_DAY, found->post->arena));
    put_text(out, "seen", found->first_seen);
    put_text(out, "source", shown.source);
    adr_json_put_number(out, "copies", shown.copies);
    put_flag(out, "isNew", is_new);
    adr_json_put_member(out, ADR_STR("\"facts\""), ADR_STR("{"));
    for (size_t i = 0; i < facts.count; i++)
        put_text(out, facts.items[i], adr_shown_fact(&shown, facts.items[i]));
    adr_buffer_byte(out, '}');
    put_runs(out, &shown);
    adr_json_put_member(out, ADR_STR("\"pairs\""), ADR_STR("["));
    for (size_t i = 0; i < found->row_count; i++)
        if (found->rows[i].is_shown)
            put_pair(out, &shown, &found->rows[i]);
    adr_buffer_add(out, ADR_STR("]}"));
}

/* The bytes that JSON takes in the page, where each '<' is escaped. */
static size_t size_in_page(struct adr_str json)
{
    return json.size + (strlen("\\u003c") - 1) * adr_str_count(json, '<');
}

static void put_cases(struct adr_buffer *out, struct adr_review *review, struct adr_arena *arena)
{
    struct adr_selection selection = adr_select_cases(review, ADR_PAGE_BYTES, CASE_BYTES, arena);
    struct adr_list facts = adr_fact_keys(arena);
    struct adr_arena scratch = {0};
    struct adr_case found;
    size_t count = selection.count, size = size_in_page(adr_buffer_str(out));
    bool has_posts = !count;

    adr_json_put_member(out, ADR_STR("\"cases\""), ADR_STR("["));
    for (size_t i = 0;
         i < count && adr_casebook_load(review, selection.items[i].number, &found, &scratch);
         i++, adr_arena_reset(&scratch)) {
        size_t start = out->size;

        if (!found.post->text.size) /* The aggregate-only form. */
            continue;
        has_posts = true;
        put_case(out, &found, selection.items[i].standing == ADR_NEW_CASE, facts);
        size_t own = size_in_page(adr_str_from(adr_buffer_str(out), start));

        if (size + own <= MAX_BYTES) {
            size += own;
        } else {
            out->size = start;
            selection.count--;
            selection.open_count -= found.is_open;
        }
    }
    adr_arena_release(&scratch);
    adr_buffer_byte(out, ']');
    adr_json_put_flag(out, "hasPosts", has_posts);
    adr_json_put_text(out, "lastReview", selection.last_review);
    adr_json_put_text(out, "omitted", adr_omission_notice(&selection, arena));
}

static void put_signal(struct adr_buffer *out, const struct adr_review *review,
                       struct adr_signal signal)
{
    const struct adr_measures *m = &signal.measures;
    const double numbers[] = {signal.table.a,
                              m->expected,
                              m->ic.value,
                              m->ic.low,
                              m->ic.high,
                              m->prr.value,
                              m->ror.value,
                              signal.is_signal,
                              signal.is_known,
                              signal.is_new,
                              signal.has_comparator,
                              adr_term_set_has(&review->serious, signal.term),
                              signal.is_product};

    adr_json_open(out, '[');
    adr_json_put_string(out, signal.substance);
    adr_json_put_string(out, signal.term);
    for (size_t i = 0; i < ADR_COUNT(numbers); i++)
        adr_json_put_score(out, numbers[i]);
    adr_buffer_byte(out, ']');
}

/* The strongest, and of the others those with the most posts, which the heat map needs. */
static void put_signals(struct adr_buffer *out, const struct adr_review *review,
                        struct adr_signals signals)
{
    size_t flagged = 0, fresh = 0, common = SIZE_MAX;
    double least = 0.5;

    for (; common > COMMONEST_SIGNALS; least *= 2) {
        common = 0;
        for (size_t i = STRONGEST_SIGNALS; i < signals.count; i++)
            common += signals.items[i].posts >= 2 * least;
    }
    adr_json_put_member(out, ADR_STR("\"signals\""), ADR_STR("["));
    for (size_t i = 0; i < signals.count; i++) {
        const struct adr_ranked_pair *signal = &signals.items[i];
        bool is_ours = signal->is_product || !review->counting.products.count;

        if (i < STRONGEST_SIGNALS || signal->posts >= least)
            put_signal(out, review, adr_signal_at(signals, i));
        flagged += is_ours && signal->is_signal;
        fresh += is_ours && signal->is_new;
    }
    adr_buffer_byte(out, ']');
    adr_json_put_number(out, "pairCount", signals.count);
    adr_json_put_number(out, "signalCount", flagged);
    adr_json_put_number(out, "freshCount", fresh);
}

/* Each is [day, urgency, is open, stands, posts]. */
static void put_totals(struct adr_buffer *out, struct adr_review *review)
{
    adr_json_put_member(out, ADR_STR("\"totals\""), ADR_STR("["));
    for (struct adr_rows row = ADR_QUERY(&review->db, "SELECT * FROM totals WHERE cases > 0");
         adr_rows_next(&row);) {
        adr_json_open(out, '[');
        adr_json_put_string(out, adr_rows_text(&row, 0));
        for (int column = 1; column < 5; column++)
            adr_json_put_count(out, (uint64_t)adr_rows_int(&row, column));
        adr_buffer_byte(out, ']');
    }
    adr_buffer_byte(out, ']');
}

/* A key of SUMS is a program, a space, and "read", "written" or a reason to drop. */
static void add_counts(struct adr_string_map *sums, uint64_t **values, struct adr_str object,
                       struct adr_arena *scratch)
{
    struct adr_str program = adr_json_string(adr_json_get(object, "program"), scratch);
    const struct adr_str parts[] = {object, adr_json_get(object, "dropped")};

    for (struct adr_json_walk stage = adr_json_walk(adr_json_get(object, "stages"));
         adr_json_next(&stage);)
        add_counts(sums, values, stage.value, scratch);
    for (size_t part = 0; program.data && part < ADR_COUNT(parts); part++) {
        for (struct adr_json_walk member = adr_json_walk(parts[part]); adr_json_next(&member);) {
            struct adr_str name = adr_json_string(member.key, scratch);
            size_t number, count = sums->count;

            if (!adr_json_index(member.value, &number) ||
                (!part && !adr_str_among(name, "read written")))
                continue;
            uint32_t *place = adr_string_map_at(
                sums, adr_str_of(adr_arena_printf(scratch, "%.*s %.*s", ADR_STR_ARG(program),
                                                  ADR_STR_ARG(name))));

            if (!*place) {
                ADR_APPEND(sums->arena, *values, count, 0);
                *place = (uint32_t)count;
            }
            /* NOLINTNEXTLINE(clang-analyzer-core.NullDereference): each place has its value. */
            (*values)[*place - 1] += number;
        }
    }
}

/* Of other programs' output, the page gets only numbers: the rest may hold paths or posts. */
static void put_counts(struct adr_buffer *out, struct adr_str lines, struct adr_arena *arena)
{
    struct adr_string_map sums = {.arena = arena};
    struct adr_arena scratch = {0};
    uint64_t *values = NULL;

    for (struct adr_str line; adr_str_cut(&lines, '\n', &line); adr_arena_reset(&scratch))
        add_counts(&sums, &values, line, &scratch);
    adr_arena_release(&scratch);
    adr_json_put_member(out, ADR_STR("\"counts\""), ADR_STR("["));
    for (size_t i = 0; values && i < sums.count; i++) {
        struct adr_str name = sums.entries[i].key, program;

        adr_str_cut(&name, ' ', &program);
        adr_json_open(out, '{');
        adr_json_put_text(out, "program", program);
        adr_json_put_text(out, "name", name);
        adr_json_put_number(out, "count", values[i]);
        adr_buffer_byte(out, '}');
    }
    adr_buffer_byte(out, ']');
}

static void put_curves(struct adr_buffer *out, struct adr_str lines, struct adr_arena *arena)
{
    adr_json_put_member(out, ADR_STR("\"curves\""), ADR_STR("["));
    for (struct adr_str line; adr_str_cut(&lines, '\n', &line);) {
        if (!adr_json_get(line, "f1").data)
            continue;
        adr_json_open(out, '{');
        for (struct adr_json_walk member = adr_json_walk(line); adr_json_next(&member);)
            if (adr_str_among(adr_json_string(member.key, arena),
                              "run level size threshold precision recall f1 f1_low f1_high"))
                adr_json_put_member(out, member.key, member.value);
        adr_buffer_byte(out, '}');
    }
    adr_buffer_byte(out, ']');
}

/* The products, and the terms that are offered for a correction. */
static void put_names(struct adr_buffer *out, const struct adr_counting *counting)
{
    const struct adr_events *events = counting->grouping.events;

    adr_json_put_member(out, ADR_STR("\"products\""), ADR_STR("["));
    for (size_t i = 0; i < counting->products.count; i++)
        adr_json_put_string(out, adr_str_of(counting->products.items[i].name));
    adr_buffer_add(out, ADR_STR("],\"terms\":["));
    for (size_t i = 0; i < ADR_MIN(events->count, MAX_TERMS); i++)
        adr_json_put_string(out, events->terms[i].name);
    adr_buffer_byte(out, ']');
    adr_json_put_flag(out, "isGrouped",
                      counting->grouping.is_users || counting->grouping.level != ADR_PT);
}

static void put_data(struct adr_output *output, struct adr_review *review,
                     const struct adr_page *page, struct adr_arena *arena)
{
    struct adr_buffer out = {0};

    adr_json_open(&out, '{');
    adr_json_put_text(&out, "title",
                      adr_str_of(adr_config_word(review->config, "adrreport.title")));
    adr_json_put_text(&out, "recent",
                      adr_str_of(adr_config_word(review->config, "adrsignal.recent")));
    adr_json_put_flag(&out, "unreviewed", adr_config_flag(review->config, "adrsignal.unreviewed"));
    put_names(&out, &review->counting);
    put_counts(&out, page->counts, arena);
    put_curves(&out, page->curves, arena);
    put_totals(&out, review);
    put_signals(&out, review, page->signals);
    put_cases(&out, review, arena);
    adr_buffer_byte(&out, '}');
    /* With no '<', nothing can end the script element. */
    for (struct adr_str rest = adr_buffer_str(&out), part; adr_str_cut(&rest, '<', &part);) {
        adr_buffer_add(&output->text, part);
        if (part.data + part.size < out.data + out.size)
            adr_buffer_add(&output->text, ADR_STR("\\u003c"));
        adr_output_drain(output);
    }
    adr_buffer_release(&out);
}

/* A line "@NAME" in the template stands for that file, and "@" for the data. */
int adr_page_write(struct adr_review *review, const struct adr_page *page, struct adr_error *err)
{
    struct adr_arena arena = {0};
    struct adr_output output;
    struct adr_str rest, line;
    int rc = adr_input_slurp(adr_data_path(&arena, "report/page.html"), NULL, &arena, &rest, err);

    adr_output_open(&output, page->path, false, &arena);
    while (rc == 0 && adr_str_cut(&rest, '\n', &line)) {
        if (adr_str_is(line, "@")) {
            put_data(&output, review, page, &arena);
            continue;
        }
        if (adr_str_starts(line, ADR_STR("@")))
            rc = adr_input_slurp(
                adr_data_path(&arena, adr_arena_printf(&arena, "report/%.*s",
                                                       ADR_STR_ARG(adr_str_from(line, 1)))),
                NULL, &arena, &line, err);
        adr_buffer_add(&output.text, line);
        adr_buffer_byte(&output.text, '\n');
    }
    rc = adr_output_commit(&output, adr_db_check(&review->db, rc, err), err);
    adr_arena_release(&arena);
    return rc;
}
