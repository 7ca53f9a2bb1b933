#include "twtok/tables.h"

#include "text/utf8.h"
#include "twtok/objects.h"

enum { LONGEST_HEADER = 64 << 10 };

static const struct adr_format *format_of(const struct adr_header *header, struct adr_arena *arena)
{
    struct adr_format *format = ADR_NEW(arena, struct adr_format, 1);

    *format = (struct adr_format){ADR_TABLE, header};
    return format;
}

/* A row as its reader gets it. */
static struct adr_str bare(struct adr_str row)
{
    if (adr_str_starts(row, ADR_BOM))
        row = adr_str_from(row, ADR_BOM.size);
    while (row.size && adr_is_one_of(row.data[row.size - 1], "\r\n"))
        row.size--;
    return row;
}

static void follow_headers(struct adr_table_framer *table, struct adr_str row)
{
    const struct adr_header *current = table->format->header;
    bool is_repeat = current->text.data && adr_str_equal(row, current->text);

    table->is_past_header |= is_repeat;
    if (is_repeat || !table->is_past_header || !row.size || row.size > LONGEST_HEADER)
        return;
    if (adr_header_after(current, row, table->shapes, &table->scratch)) {
        struct adr_header *header = adr_header_after(current, row, table->shapes, table->arena);

        header->text = adr_arena_copy(table->arena, row);
        header->count_key = current->count_key;
        table->format = format_of(header, table->arena);
    }
    adr_arena_reset(&table->scratch);
}

static struct adr_piece cut_row(struct adr_framer *framer, struct adr_str text, size_t seen,
                                bool ended)
{
    struct adr_table_framer *table = (struct adr_table_framer *)framer;
    size_t size = adr_csv_measure(table->format->header->dialect, text, ended);

    (void)seen;
    follow_headers(table, bare(adr_str_slice(text, 0, size)));
    return (struct adr_piece){size, .format = table->format};
}

struct adr_table_framer adr_table_framer_of(const struct adr_header *header,
                                            const struct adr_shapes *shapes,
                                            struct adr_arena *arena)
{
    return (struct adr_table_framer){
        {cut_row, .looks_back = true}, shapes, arena, .format = format_of(header, arena)};
}

void adr_table_framer_release(struct adr_table_framer *table)
{
    adr_arena_release(&table->scratch);
}

const char *adr_read_row(const struct adr_drafting *drafting, const struct adr_header *header,
                         struct adr_str text)
{
    struct adr_str values[ADR_MAX_KEYS];
    struct adr_object object = {.values = values, .arena = &drafting->batch->arena};
    struct adr_shape shape;
    struct adr_row row = {0};

    if (drafting->line <= header->line ||
        adr_str_equal(bare(text), header->text)) /* `cat` repeats it. */
        return adr_draft_drop(drafting, "heading");
    if (header->fault)
        return header->fault;
    if (memchr(text.data, '\0', text.size))
        return "not text: it holds a NUL byte";
    adr_csv_take(header->dialect, &text, &row, object.arena);
    if (row.unclosed && header->dialect.delimiter != '\t' && header->dialect.delimiter)
        return "a cell's opening quote is never closed";
    const char *fault = adr_header_open_row(header, row, drafting->shapes, &object);

    if (!fault && row.count < header->dialect.columns && !adr_row_is_blank(row) &&
        adr_shape_find(drafting->shapes, &object, &shape) &&
        !adr_shape_text(&shape, ADR_PART_TEXT, &object).data)
        fault = "fewer cells than the header has columns, and no text among them";
    return fault ? fault : adr_read_object(drafting, &object);
}
