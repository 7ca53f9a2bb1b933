#include "terms/tsv.h"

#include "stream/text_file.h"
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

static bool is_called(struct adr_str cell, struct adr_str spellings)
{
    for (struct adr_str spelling; adr_str_cut(&spellings, '/', &spelling);)
        if (adr_str_same(adr_str_trim(cell), spelling))
            return true;
    return false;
}

/* Returns how many of the COLUMNS the row names; 0 without the first. */
static size_t read_header(struct adr_tsv *tsv, struct adr_row row, const char *columns)
{
    struct adr_str names = adr_str_of(columns), name;
    size_t known = 0;

    for (tsv->column_count = 0; adr_str_cut(&names, ' ', &name); tsv->column_count++) {
        tsv->positions[tsv->column_count] = SIZE_MAX;
        for (size_t i = row.count; i-- > 0;)
            if (is_called(row.cells[i], name))
                tsv->positions[tsv->column_count] = i;
        known += adr_tsv_has(tsv, tsv->column_count);
    }
    for (tsv->dialect.columns = row.count; !adr_str_trim(row.cells[tsv->dialect.columns - 1]).size;)
        tsv->dialect.columns--;
    return adr_tsv_has(tsv, 0) ? known : 0;
}

static bool find_header(struct adr_tsv *tsv, const char *columns)
{
    enum { MAX_TITLE_ROWS = 50 };
    struct adr_tsv trials[sizeof ADR_DELIMITERS - 1];
    struct adr_row row = {0};

    for (size_t i = 0; i < ADR_COUNT(trials); i++) {
        trials[i] = *tsv;
        trials[i].dialect.delimiter = ADR_DELIMITERS[i];
    }
    for (size_t tried = 0; tried < MAX_TITLE_ROWS; tried++) {
        for (struct adr_tsv *trial = trials; trial < trials + ADR_COUNT(trials); trial++) {
            trial->dialect.columns = 0;
            if (next_row(trial, &row, &trial->header) && read_header(trial, row, columns)) {
                *tsv = *trial;
                return true;
            }
        }
    }
    return false;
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
