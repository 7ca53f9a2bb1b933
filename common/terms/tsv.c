#include "terms/tsv.h"

#include "base/buffer.h"
#include "stream/input.h"
#include "text/utf8.h"

#include <stdint.h>

static struct adr_str clean_cell(struct adr_str cell, struct adr_arena *arena)
{
    cell = adr_str_trim(cell);
    if (cell.size >= 2 && cell.data[0] == '"' && cell.data[cell.size - 1] == '"') {
        struct adr_buffer plain = {.arena = arena};

        for (size_t i = 1; i < cell.size - 1; i++) {
            adr_buffer_byte(&plain, cell.data[i]);
            i += cell.data[i] == '"' && cell.data[i + 1] == '"';
        }
        cell = adr_str_trim(adr_buffer_str(&plain));
    }
    return cell.size ? cell : (struct adr_str){0};
}

static bool next_row(struct adr_tsv *tsv, struct adr_str *row)
{
    while (adr_str_cut(&tsv->rest, '\n', row)) {
        tsv->line++;
        if (adr_str_starts(*row, ADR_BOM))
            *row = adr_str_from(*row, ADR_BOM.size);
        struct adr_str start = adr_str_trim(*row);
        if (adr_str_starts(start, ADR_STR("\"#")))
            start = adr_str_from(start, 1);
        /* "#nosleep" is a name, not a comment. */
        if (start.size && (start.data[0] != '#' || (start.size > 1 && start.data[1] != ' ')))
            return true;
    }
    return false;
}

/* Returns whether ROW is the header. */
static bool read_header(struct adr_tsv *tsv, struct adr_str row, const char *columns)
{
    struct adr_str names = adr_str_of(columns), name;

    for (tsv->column_count = 0; adr_str_cut(&names, ' ', &name); tsv->column_count++) {
        struct adr_str rest = row, cell;

        tsv->positions[tsv->column_count] = SIZE_MAX;
        for (tsv->width = 0; adr_str_cut(&rest, '\t', &cell); tsv->width++)
            if (adr_str_same(clean_cell(cell, tsv->arena), name))
                tsv->positions[tsv->column_count] = tsv->width;
    }
    return adr_tsv_has(tsv, 0);
}

int adr_tsv_open(struct adr_tsv *tsv, const char *path, const char *columns,
                 struct adr_arena *arena, struct adr_error *err)
{
    struct adr_str row;

    *tsv = (struct adr_tsv){.path = path, .arena = arena, .column_count = 1, .width = SIZE_MAX};
    if (adr_input_slurp(path, arena, &tsv->rest, err) < 0) {
        err->status = ADR_USAGE;
        return -1;
    }
    if (!adr_utf8_valid(tsv->rest) || memchr(tsv->rest.data, '\0', tsv->rest.size))
        return ADR_MISUSE(err, "%s: not UTF-8; save it as UTF-8, or convert it with iconv", path);
    while (columns && next_row(tsv, &row))
        if (read_header(tsv, row, columns))
            return 0;
    if (!columns)
        return 0;
    return ADR_MISUSE(err, "%s: no header row with a column '%.*s'; columns are separated by tabs",
                      path, (int)strcspn(columns, " "), columns);
}

bool adr_tsv_has(const struct adr_tsv *tsv, size_t column)
{
    return tsv->positions[column] != SIZE_MAX;
}

int adr_tsv_next(struct adr_tsv *tsv, struct adr_error *err)
{
    struct adr_str row, cell;

    if (!next_row(tsv, &row))
        return 0;
    memset(tsv->cells, 0, sizeof tsv->cells);
    for (size_t position = 0; adr_str_cut(&row, '\t', &cell); position++) {
        cell = clean_cell(cell, tsv->arena);
        if (cell.size && position >= tsv->width)
            return ADR_TSV_FAULT(tsv, err, "more cells than the header has columns");
        for (size_t column = 0; column < tsv->column_count; column++)
            if (tsv->positions[column] == position)
                tsv->cells[column] = cell;
    }
    return 1;
}
