/* listing.c - the line listing, written and read back. report.h declares these. */
#include "adrreport/checksums.h"
#include "adrreport/report.h"
#include "text/spreadsheet.h"
#include "text/utf8.h"

/* As they are read, the store's first. */
enum column {
    KEY,
    SUBSTANCE,
    TERM,
    VERDICT,
    NOTE,
    ID,
    CREATED_AT,
    SERIOUS,
    DRUG,
    EVENT,
    TEXT,
    SCORE,
    COPIES,
    HLT,
    SOC,
    CHECKSUM,
    COLUMN_COUNT
};
static const char NAMES[] =
    ADR_VERDICT_COLUMNS " id created_at serious drug event text score copies hlt soc seal";

/* As they are written. The checksum comes last, and has a part for each of these. */
static const struct {
    const char *name;
    enum column column;
    enum adr_cell_kind kind;
} LAYOUT[] = {
    {"id", ID, ADR_NUMBER_CELL},
    {"created_at", CREATED_AT, ADR_NUMBER_CELL},
    {"substance", SUBSTANCE, ADR_NAMING_CELL},
    {"term", TERM, ADR_NAMING_CELL},
    {"verdict", VERDICT, ADR_TYPED_CELL},
    {"note", NOTE, ADR_TYPED_CELL},
    {"serious", SERIOUS, ADR_TEXT_CELL},
    {"drug", DRUG, ADR_TEXT_CELL},
    {"event", EVENT, ADR_TEXT_CELL},
    {"text", TEXT, ADR_TEXT_CELL},
    {"score", SCORE, ADR_NUMBER_CELL},
    {"copies", COPIES, ADR_NUMBER_CELL},
    {"hlt", HLT, ADR_TEXT_CELL},
    {"soc", SOC, ADR_TEXT_CELL},
    {"key", KEY, ADR_NAMING_CELL},
};

static void put_row(struct adr_buffer *out, const struct adr_case *shown,
                    const struct adr_case_row *row, struct adr_verdict verdict,
                    struct adr_arena *scratch)
{
    const struct adr_str values[COLUMN_COUNT] = {
        [KEY] = shown->key,
        [SUBSTANCE] = row->substance,
        [TERM] = row->term,
        [VERDICT] = verdict.answer,
        [NOTE] = verdict.note,
        [ID] = shown->id,
        [CREATED_AT] = shown->created_at,
        [SERIOUS] = adr_str_of(row->is_serious ? "serious" : ""),
        [DRUG] = row->drug,
        [EVENT] = row->event,
        [TEXT] = shown->text,
        [SCORE] = adr_str_of(adr_arena_printf(scratch, "%.2f", row->score)),
        [COPIES] = adr_str_of(adr_arena_printf(scratch, "%zu", shown->copies)),
        [HLT] = row->hlt,
        [SOC] = row->soc,
    };
    struct adr_str cells[COLUMN_COUNT];
    struct adr_buffer checksum = {.arena = scratch};

    for (size_t i = 0; i < ADR_COUNT(LAYOUT); i++) {
        cells[i] = adr_cell_guard(values[LAYOUT[i].column], LAYOUT[i].column == ID, scratch);
        if (LAYOUT[i].kind != ADR_TYPED_CELL)
            adr_cell_checksum_put(&checksum, cells[i], LAYOUT[i].kind);
    }
    cells[CHECKSUM] = adr_buffer_str(&checksum);
    adr_csv_put_row(out, ',', cells, COLUMN_COUNT);
}

struct adr_str adr_listing_of(const struct adr_report *report)
{
    struct adr_buffer out = {.arena = report->cli->arena};
    struct adr_arena scratch = {0};

    adr_buffer_add(&out, ADR_BOM); /* Without it, Excel takes UTF-8 for its own code page. */
    for (size_t i = 0; i < ADR_COUNT(LAYOUT); i++)
        adr_buffer_printf(&out, "%s,", LAYOUT[i].name);
    adr_buffer_add(&out, ADR_STR("seal\n"));
    for (const struct adr_case *shown = report->cases.items;
         shown < report->cases.items + report->cases.count; shown++)
        for (const struct adr_case_row *row = shown->rows; row < shown->rows + shown->row_count;
             row++, adr_arena_reset(&scratch))
            put_row(&out, shown, row,
                    adr_verdict_for(&report->verdicts, shown->key, row->substance, row->term),
                    &scratch);
    adr_arena_release(&scratch);
    return adr_buffer_str(&out);
}

/* Whether the reviewer has typed in a column that the next listing would not have. */
static bool has_stray_cell(const struct adr_tsv *tsv)
{
    for (size_t i = 0; i < tsv->row.count; i++) {
        size_t column = 0;

        while (column < tsv->column_count && tsv->positions[column] != i)
            column++;
        if (column == tsv->column_count && adr_str_trim(tsv->row.cells[i]).size)
            return true;
    }
    return false;
}

static const char *fault_of(const struct adr_tsv *tsv)
{
    static const char BROKEN[] =
        "this row is your own or its 'seal' was changed, so what it holds would be lost; delete "
        "the row, and type only in 'verdict' and 'note'";
    struct adr_str checksum = tsv->cells[CHECKSUM];

    if (has_stray_cell(tsv))
        return "a column of your own would be lost; move what it holds to 'note'";
    for (size_t i = 0; i < ADR_COUNT(LAYOUT); i++) {
        if (LAYOUT[i].kind == ADR_TYPED_CELL)
            continue;
        if (checksum.size < ADR_CELL_CHECKSUM_SIZE)
            return BROKEN;
        if (!adr_cell_checksum_holds(checksum, tsv->cells[LAYOUT[i].column], LAYOUT[i].kind))
            return adr_arena_printf(tsv->arena,
                                    "a change to '%s' would be lost; undo it or delete the row, "
                                    "and type only in 'verdict' and 'note'",
                                    LAYOUT[i].name);
        checksum = adr_str_from(checksum, ADR_CELL_CHECKSUM_SIZE);
    }
    return checksum.size ? BROKEN : NULL;
}

int adr_listing_read(struct adr_verdicts *verdicts, const char *path, struct adr_error *err)
{
    return adr_verdicts_read(verdicts, path, NAMES, fault_of, err);
}
