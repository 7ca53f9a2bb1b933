#include "review/listing.h"

#include "base/files.h"
#include "review/columns.h"
#include "review/intake.h"
#include "review/selection.h"
#include "review/shown.h"
#include "review/stamps.h"
#include "stream/output.h"
#include "text/csv.h"
#include "text/spreadsheet.h"
#include "text/utf8.h"
#include "json/reader.h"

#include <errno.h>
#include <stdio.h>
#include <unistd.h>

struct sheet {
    struct adr_review *review;
    struct adr_columns columns;
    struct adr_str *names, *cells; /* Of those columns, and then of the reviewer's own. */
    size_t width;
    struct adr_output output;
};

static struct adr_str score_text(double score, struct adr_arena *arena)
{
    return adr_str_of(score < 0 ? "" : adr_arena_printf(arena, "%.2f", score));
}

static struct adr_str name_or_code(const struct adr_event *event, enum adr_code name,
                                   enum adr_code code)
{
    return event->codes[event->codes[name].data ? name : code];
}

static void put_row(struct sheet *sheet, const struct adr_shown *shown,
                    const struct adr_case_row *row, bool is_new)
{
    const struct adr_case *found = shown->found;
    struct adr_arena *arena = found->post->arena;
    struct adr_str *cells = sheet->cells;
    struct adr_span evidence = adr_row_sentence(found, row);
    const struct adr_str first_cells[ADR_L_FIRST_FACT] = {
        [ADR_L_ID] = shown->id,
        [ADR_L_CREATED_AT] = found->created_at,
        [ADR_L_SUBSTANCE] = row->substance,
        [ADR_L_TERM] = row->term,
        [ADR_L_SERIOUS] = adr_str_of(adr_row_is_serious(found, row) ? "serious" : ""),
        [ADR_L_DRUG] = adr_shown_span(shown, &row->drug.span),
        [ADR_L_EVENT] = adr_shown_span(shown, &row->event.span),
        [ADR_L_TEXT] = shown->text,
        [ADR_L_SCORE] = score_text(row->score, arena),
        [ADR_L_COPIES] = adr_str_of(adr_arena_printf(arena, "%zu", shown->copies)),
        [ADR_L_HLT] = name_or_code(&row->event, ADR_HLT_NAME, ADR_HLT),
        [ADR_L_SOC] = name_or_code(&row->event, ADR_SOC_NAME, ADR_SOC),
        [ADR_L_KEY] = found->key,
        [ADR_L_FIRST_SEEN] = found->first_seen,
        [ADR_L_SOURCE] = shown->source,
        [ADR_L_NEW] = adr_str_of(is_new ? "new" : ""),
        [ADR_L_LEAD] = adr_str_of(row->is_lead ? "unsure lead" : ""),
        [ADR_L_EVIDENCE] = adr_shown_span(shown, &evidence),
        [ADR_L_TERM_SCORE] = score_text(adr_term_score_of(row), arena),
        [ADR_L_INDICATION] = adr_indication_of(shown, row, false),
        [ADR_L_PT] = adr_code_of(sheet->review, &row->event, ADR_PT),
    };

    memcpy(cells, first_cells, sizeof first_cells);
    for (size_t i = ADR_L_FIRST_FACT; i < sheet->columns.end_of_facts; i++)
        cells[i] = adr_shown_fact(shown, sheet->columns.items[i].name);
    for (size_t part = ADR_V_ANSWER; part <= ADR_V_REVIEWED_AT; part++)
        cells[sheet->columns.of_part[part]] = row->verdict.parts[part];
    for (size_t i = sheet->columns.count; i < sheet->width; i++)
        cells[i] = adr_json_string(
            adr_json_get(row->verdict.parts[ADR_V_COLUMNS], sheet->names[i].data), arena);
    for (size_t i = 0; i < sheet->width; i++)
        cells[i] = adr_cell_guard(cells[i], i == ADR_L_ID, arena);
    cells[ADR_L_SEAL] = adr_seal_of(&sheet->columns, cells, arena);
    adr_csv_put_row(&sheet->output.text, ',', cells, sheet->width);
    adr_output_drain(&sheet->output);
}

static void put_header(struct sheet *sheet, struct adr_arena *arena)
{
    for (size_t i = 0; i < sheet->columns.count; i++)
        ADR_APPEND(arena, sheet->names, sheet->width, adr_str_of(sheet->columns.items[i].name));
    for (struct adr_rows row =
             ADR_QUERY(&sheet->review->db, "SELECT name FROM own_columns ORDER BY rowid");
         adr_rows_next(&row);)
        ADR_APPEND(arena, sheet->names, sheet->width,
                   adr_arena_copy(arena, adr_rows_text(&row, 0)));
    sheet->cells = ADR_NEW(arena, struct adr_str, sheet->width);
    for (size_t i = 0; i < sheet->width; i++)
        sheet->cells[i] = adr_cell_guard(sheet->names[i], false, arena);
    adr_buffer_add(&sheet->output.text,
                   ADR_BOM); /* Else Excel takes UTF-8 for its own code page. */
    adr_csv_put_row(&sheet->output.text, ',', sheet->cells, sheet->width);
}

static void put_rows(struct sheet *sheet, size_t max_rows, struct adr_arena *arena)
{
    struct adr_selection selection =
        adr_select_cases(sheet->review, ADR_LISTING_ROWS, max_rows, arena);
    struct adr_arena scratch = {0};
    struct adr_case found;

    for (size_t i = 0;
         i < selection.count &&
         adr_casebook_load(sheet->review, selection.items[i].number, &found, &scratch);
         i++, adr_arena_reset(&scratch)) {
        struct adr_shown shown = adr_shown_of(&found);

        for (size_t k = 0; k < found.row_count; k++)
            if (found.rows[k].is_shown)
                put_row(sheet, &shown, &found.rows[k], selection.items[i].standing == ADR_NEW_CASE);
    }
    adr_arena_release(&scratch);
    memset(sheet->cells, 0, sheet->width * sizeof *sheet->cells);
    sheet->cells[ADR_L_ID] = adr_omission_notice(&selection, arena);
    sheet->cells[ADR_L_SEAL] = ADR_STR(ADR_NOTICE_SEAL);
    if (sheet->cells[ADR_L_ID].size)
        adr_csv_put_row(&sheet->output.text, ',', sheet->cells, sheet->width);
}

/* Where the old listing stands for the moment in which it is looked at for the last time. */
static const char *held_path(const struct adr_listing *listing, struct adr_arena *arena)
{
    return adr_arena_printf(arena, "%s.held", listing->path);
}

/* Like rename, but it fails if TO exists. A file system without links cannot promise that. */
static bool move_to_vacancy(const char *from, const char *to)
{
    return link(from, to) == 0 ? unlink(from) == 0 : errno != EEXIST && rename(from, to) == 0;
}

/* A look and then a rename would lose a save that fell between them. Once the old file has another
 * name, a save either shows in it or makes a new file, and that is not replaced. */
static int swap_in(struct adr_listing *listing, const char *fresh, struct adr_arena *arena,
                   struct adr_error *err)
{
    const char *held = held_path(listing, arena);
    struct adr_str stamp = adr_stamp_of(fresh, arena);

    if (rename(listing->path, held) < 0 && errno != ENOENT)
        return ADR_FAIL(err, "cannot replace %s: %s", listing->path, strerror(errno));
    if (adr_file_exists(held) && (adr_is_open_for_writing(held) ||
                                  !adr_str_equal(adr_stamp_of(held, arena), listing->stamp))) {
        move_to_vacancy(held, listing->path);
        return 1;
    }
    unlink(held);
    if (!move_to_vacancy(fresh, listing->path))
        return errno == EEXIST
                   ? 1
                   : ADR_FAIL(err, "cannot write %s: %s", listing->path, strerror(errno));
    listing->stamp = stamp;
    return 0;
}

int adr_listing_take(struct adr_review *review, struct adr_listing *listing, struct adr_error *err)
{
    const char *held = held_path(listing, review->arena);

    /* A run was killed while it held the file. If a newer one has been saved, both count. */
    if (adr_file_exists(held) && !move_to_vacancy(held, listing->path) &&
        adr_take_verdicts(review, held, err) < 0)
        return -1;
    struct adr_str stamp = adr_stamp_of(listing->path, review->arena);

    if (adr_str_equal(stamp, listing->stamp))
        return 0;
    if (adr_set_aside_unread(review, listing->path, adr_take_verdicts(review, listing->path, err),
                             err) < 0)
        return -1;
    listing->stamp = stamp;
    return 0;
}

int adr_listing_write(struct adr_review *review, struct adr_listing *listing, struct adr_error *err)
{
    struct adr_arena arena = {0};
    struct sheet sheet = {review, .columns = adr_listing_columns(&arena)};

    adr_output_open(&sheet.output, listing->path, false, &arena);
    put_header(&sheet, &arena);
    put_rows(&sheet, listing->max_rows, &arena);
    int rc = adr_db_check(&review->db, adr_output_finish(&sheet.output, err), err);

    if (rc == 0 && listing->path)
        rc = swap_in(listing, sheet.output.aside, review->arena, err);
    adr_output_commit(&sheet.output, -1, err); /* It has its name by now, or must not get it. */
    adr_arena_release(&arena);
    return rc;
}
