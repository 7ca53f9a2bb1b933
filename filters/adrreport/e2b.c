/* e2b.c - the hand-off to a safety database. report.h declares this. */
#include "adrreport/report.h"
#include "text/csv.h"
#include "text/spreadsheet.h"
#include "text/utf8.h"

struct handing {
    struct adr_review *review;
    bool lacks_version;
};

struct element {
    const char *name;
    struct adr_str value;
};

/* E2B has no "false" for a criterion: it is true, or there is no information. */
static struct adr_str criterion(bool holds)
{
    return adr_str_of(holds ? "true" : "");
}

static struct adr_str code_if(bool holds, const char *code)
{
    return adr_str_of(holds ? code : "");
}

/* CCYYMMDD. */
static struct adr_str date_of(struct adr_str time, struct adr_arena *arena)
{
    struct adr_buffer date = {.arena = arena};

    for (size_t i = 0; i < time.size && date.size < strlen("CCYYMMDD"); i++)
        if (adr_is_digit(time.data[i]))
            adr_buffer_byte(&date, time.data[i]);
    return adr_buffer_str(&date);
}

struct age {
    struct adr_str number, unit;
};

/* Only an age of one number, whose next word adrreport.age_units has or that has no next word. */
static struct age age_in(struct adr_str words, const struct adr_config *config)
{
    struct adr_list units = adr_config_list(config, "adrreport.age_units");
    size_t start = 0, end, numbers = 0;

    for (size_t i = 0; i < words.size; i++)
        if (adr_is_digit(words.data[i]) && (!i || !adr_is_digit(words.data[i - 1])) && !numbers++)
            start = i;
    if (numbers != 1)
        return (struct age){0};
    for (end = start; end < words.size && adr_is_digit(words.data[end]);)
        end++;
    struct age age = {adr_str_slice(words, start, end), ADR_KEY("a")};

    for (start = end; start < words.size && !adr_is_letter(words.data[start]);)
        start++;
    for (end = start; end < words.size && adr_is_letter(words.data[end]);)
        end++;
    for (size_t i = 0; start < end && i < units.count; i++) {
        struct adr_str word;

        age.unit = adr_str_of(units.items[i]);
        if (adr_str_cut(&age.unit, '=', &word) &&
            adr_str_same(word, adr_str_slice(words, start, end)))
            return age;
    }
    return start < end ? (struct age){0} : age;
}

static bool is_other_important(const struct adr_case *found, const struct adr_case_row *row)
{
    return adr_row_is_serious(found, row) &&
           !memchr(found->facts.holds + ADR_HOSPITAL, true, ADR_FACT_COUNT - ADR_HOSPITAL);
}

/* With AS_HEADER it writes the names of the columns. */
static void put_row(struct handing *handing, const struct adr_shown *shown,
                    const struct adr_case_row *row, bool as_header, struct adr_buffer *out)
{
    const struct adr_config *config = handing->review->config;
    const struct adr_case *found = shown->found;
    struct adr_arena *arena = found->post->arena;
    const bool *holds = found->facts.holds;
    struct adr_str code = adr_code_of(handing->review, &row->right_event, ADR_PT),
                   version = adr_str_of(adr_config_word(config, "adrreport.meddra_version")),
                   reaction = adr_shown_span(shown, &row->event.span),
                   product = adr_shown_span(shown, &row->drug.span);
    struct age age = age_in(adr_shown_fact(shown, "age"), config);
    const struct element elements[] = {
        {"key", found->key},
        {"C.1.4 Date Report Was First Received from Source", date_of(found->first_seen, arena)},
        {"D.2.2a Age at Time of Onset (number)", age.number},
        {"D.2.2b Age at Time of Onset (unit)", age.unit},
        {"D.5 Sex", holds[ADR_MALE] ? ADR_STR("1") : code_if(holds[ADR_FEMALE], "2")},
        {"E.i.1.1a Reaction as Reported by the Primary Source", reaction},
        {"E.i.2.1a MedDRA Version for Reaction", code.size ? version : code},
        {"E.i.2.1b Reaction (MedDRA code)", code},
        {"E.i.3.2a Results in Death", criterion(holds[ADR_DEATH])},
        {"E.i.3.2b Life Threatening", criterion(holds[ADR_LIFE_THREATENING])},
        {"E.i.3.2c Caused or Prolonged Hospitalisation", criterion(holds[ADR_HOSPITAL])},
        {"E.i.3.2d Disabling or Incapacitating", criterion(holds[ADR_DISABILITY])},
        {"E.i.3.2e Congenital Anomaly or Birth Defect", criterion(holds[ADR_BIRTH_DEFECT])},
        {"E.i.3.2f Other Medically Important Condition", criterion(is_other_important(found, row))},
        {"G.k.2.2 Medicinal Product Name as Reported by the Primary Source",
         product.size && adr_str_equal(row->substance, row->right_substance)
             ? product
             : row->right_substance},
        {"G.k.2.3.r.1 Substance Name", row->right_substance},
        {"G.k.4.r.8 Dosage Text", adr_shown_fact(shown, "dose")},
        {"G.k.7.r.1 Indication as Reported by the Primary Source",
         adr_indication_of(shown, row, true)},
        {"G.k.8 Action Taken with Drug", code_if(holds[ADR_STOPPED], "1")},
        {"H.1 Case Narrative", shown->text},
        {"term", row->right_event.term},
        {"age", adr_shown_fact(shown, "age")},
        {"reviewer", row->verdict.parts[ADR_V_REVIEWER]},
        {"reviewed_at", row->verdict.parts[ADR_V_REVIEWED_AT]},
    };
    struct adr_str cells[ADR_COUNT(elements)];

    for (size_t i = 0; i < ADR_COUNT(elements); i++)
        cells[i] = as_header ? adr_str_of(elements[i].name)
                             : adr_cell_guard(elements[i].value, false, arena);
    adr_csv_put_row(out, ',', cells, ADR_COUNT(cells));
    handing->lacks_version |= code.size && !version.size;
}

static void write_confirmed(void *context, struct adr_post *post, struct adr_batch *batch)
{
    struct handing *handing = context;
    struct adr_case found = adr_case_of(handing->review, post);
    struct adr_shown shown = adr_shown_of(&found);
    size_t size = batch->out.size;

    for (size_t i = 0; i < found.row_count; i++)
        if (found.rows[i].is_shown && found.rows[i].meaning == ADR_YES)
            put_row(handing, &shown, &found.rows[i], false, &batch->out);
    if (batch->out.size > size)
        batch->tally.written++;
    else
        adr_reasons_add(&batch->tally.dropped, "not_confirmed", 1);
}

int adr_print_e2b(struct adr_cli *cli, struct adr_review *review, struct adr_error *err)
{
    struct handing handing = {.review = review};
    struct adr_case none = {.post = &(struct adr_post){.arena = cli->arena}};
    struct adr_buffer header = {.arena = cli->arena};

    adr_buffer_add(&header, ADR_BOM);
    put_row(&handing, &(struct adr_shown){.found = &none}, &(struct adr_case_row){0}, true,
            &header);
    if (adr_cli_print(adr_buffer_str(&header), err) < 0 ||
        adr_visit_records(cli, write_confirmed, &handing, err) < 0)
        return -1;
    if (handing.lacks_version)
        ADR_NOTICE(review, "the MedDRA codes have no version; set adrreport.meddra_version");
    return 0;
}
