/* listing.c - the line listing. report.h declares this. */
#include "adrreport/report.h"
#include "text/csv.h"
#include "text/spreadsheet.h"
#include "text/utf8.h"

struct adr_str adr_listing_of(const struct adr_report *report)
{
    struct adr_buffer out = {.arena = report->cli->arena};
    struct adr_arena scratch = {0};

    adr_buffer_add(&out, ADR_BOM); /* Without it, Excel takes UTF-8 for its own code page. */
    adr_buffer_add(&out, ADR_STR("id,created_at,substance,term,verdict,note,serious,drug,event,"
                                 "text,score,copies,hlt,soc\n"));
    for (const struct adr_case *shown = report->cases.items;
         shown < report->cases.items + report->cases.count; shown++) {
        for (const struct adr_case_row *row = shown->rows; row < shown->rows + shown->row_count;
             row++) {
            struct adr_verdict verdict =
                adr_verdict_for(&report->verdicts, shown->id, row->substance, row->term);
            struct adr_str cells[] = {shown->id,
                                      shown->created_at,
                                      row->substance,
                                      row->term,
                                      verdict.answer,
                                      verdict.note,
                                      adr_str_of(row->is_serious ? "serious" : ""),
                                      row->drug,
                                      row->event,
                                      shown->text,
                                      adr_str_of(adr_arena_printf(&scratch, "%.2f", row->score)),
                                      adr_str_of(adr_arena_printf(&scratch, "%zu", shown->copies)),
                                      row->hlt,
                                      row->soc};

            for (size_t i = 0; i < ADR_COUNT(cells); i++)
                cells[i] = adr_cell_guard(cells[i], i == 0, &scratch);
            adr_csv_put_row(&out, ',', cells, ADR_COUNT(cells));
            adr_arena_reset(&scratch);
        }
    }
    adr_arena_release(&scratch);
    return adr_buffer_str(&out);
}
