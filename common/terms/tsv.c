#include "terms/tsv.h"

#include "stream/text_file.h"
#include "text/header_search.h"
#include "text/utf8.h"

#include <stdint.h>

/* Reads the next row that is not blank or a comment. *RAW is its text. */
static bool next_row(struct adr_tsv *tsv, struct adr_row *row, struct adr_str *raw)
{
    for (;;) {
        if (adr_str_starts(tsv->rest, ADR_BOM))
            tsv->rest = adr_str_from(tsv->rest, ADR_BOM.size);
        *raw = tsv->rest;
        if (!adr_csv_take(tsv->dialect, &tsv->rest, row, tsv->arena))
            return false;
        raw->size -= tsv->rest.size;
        *raw = adr_str_trim(*raw);
        tsv->line = ++tsv->next_line;
        tsv->next_line += adr_str_count(*raw, '\n');
        struct adr_str first = adr_str_trim(row->cells[0]);

        /* "#nosleep" is a name, not a comment. */
        if (!adr_row_is_blank(*row) && !adr_str_is(first, "#") &&
            !adr_str_starts(first, ADR_STR("# ")))
            return true;
    }
}

static bool find_header(struct adr_tsv *tsv, const char *columns)
{
    struct adr_ranked_names names = {.ranks = {.arena = tsv->arena}};
    struct adr_header_search search = {&names, tsv->rest, .arena = tsv->arena};
    struct adr_str rest = adr_str_of(columns), spellings, name;

    for (tsv->column_count = 0; adr_str_cut(&rest, ' ', &spellings); tsv->column_count++)
        while (adr_str_cut(&spellings, '/', &name))
            adr_ranked_names_add(&names, tsv->column_count, name);
    if (!adr_header_search_role(&search, 0))
        return false;
    for (size_t column = 0; column < tsv->column_count; column++)
        tsv->positions[column] = adr_best_column(&names, column, search.row);
    tsv->dialect = (struct adr_dialect){(char)(search.delimiter ? search.delimiter : '\t'),
                                        adr_row_width(search.row)};
    tsv->header = adr_str_trim(search.line);
    tsv->rest = search.below;
    tsv->line = tsv->next_line = search.number;
    return true;
}

int adr_tsv_open(struct adr_tsv *tsv, const char *path, const char *encoding, const char *columns,
                 struct adr_arena *arena, struct adr_error *err)
{
    struct adr_str text;

    if (adr_input_slurp(path, encoding, arena, &text, err) < 0) {
        err->status = ADR_USAGE;
        return -1;
    }
    if (!adr_utf8_valid(text) || memchr(text.data, '\0', text.size))
        return ADR_MISUSE(err,
                          "%s: not UTF-8; save it as UTF-8, or name its encoding (terms.encoding "
                          "for a dictionary, else --encoding)",
                          path);
    return adr_tsv_over(tsv, path, text, columns, arena, err);
}

int adr_tsv_over(struct adr_tsv *tsv, const char *path, struct adr_str text, const char *columns,
                 struct adr_arena *arena, struct adr_error *err)
{
    *tsv = (struct adr_tsv){
        .path = path, .arena = arena, .rest = text, .dialect = {'\t', 0}, .column_count = 1};
    if (!columns || find_header(tsv, columns))
        return 0;
    return ADR_MISUSE(err, "%s: no header row with a column '%.*s'", path,
                      (int)strcspn(columns, " /"), columns);
}

bool adr_tsv_has(const struct adr_tsv *tsv, size_t column)
{
    return tsv->positions[column] != SIZE_MAX;
}

int adr_tsv_next(struct adr_tsv *tsv, struct adr_error *err)
{
    struct adr_str raw;

    do {
        if (!next_row(tsv, &tsv->row, &raw))
            return 0;
    } while (adr_str_equal(raw, tsv->header)); /* `cat` repeats it. */
    struct adr_row row = tsv->row;

    for (size_t i = tsv->dialect.columns; i && i < row.count; i++)
        if (adr_str_trim(row.cells[i]).size)
            return ADR_TSV_FAULT(tsv, err, "more cells than the header has columns");
    for (size_t column = 0; column < tsv->column_count; column++) {
        struct adr_str cell = tsv->positions[column] < row.count
                                  ? adr_str_trim(row.cells[tsv->positions[column]])
                                  : (struct adr_str){0};

        tsv->cells[column] = cell.size ? cell : (struct adr_str){0};
    }
    return 1;
}
