#include "twtok/tables.h"

#include "text/scan.h"
#include "text/utf8.h"

#include "json/writer.h"

enum { LONGEST_HEADER = 64 << 10 };

static const struct adr_format *format_of(const struct adr_header *header, struct adr_arena *arena)
{
    struct adr_format *format = ADR_NEW(arena, struct adr_format, 1);

    *format = (struct adr_format){ADR_TABLE, .header = header};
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
        adr_header_settle(header, ADR_STR(""), &table->hints, table->shapes, table->arena);
        if (header->fault && !header->layout->text)
            header->fault =
                "a further table with no known column of text; save it as a file of its own";
        table->format = format_of(header, table->arena);
    }
    adr_arena_reset(&table->scratch);
}

/* Finds the end of a row that is too long to hold. A quote that never closes must not take the
 * rows below it along, so the line after each break is looked at, once all of it has arrived. */
static struct adr_piece skip_long_row(struct adr_table_framer *table, struct adr_str text,
                                      bool ended)
{
    struct adr_dialect dialect = table->format->header->dialect;

    for (size_t at = 0; (at += adr_span_without(adr_str_from(text, at), "\"\n")) < text.size;) {
        if (text.data[at++] == '"') {
            table->is_in_quotes = !table->is_in_quotes;
            continue;
        }
        struct adr_str line = adr_str_from(text, at);

        line.size = adr_span_without(line, "\n");
        if (table->is_in_quotes && !ended && at + line.size == text.size &&
            line.size < ADR_MAX_LINE)
            return (struct adr_piece){.undecided = line.size + 1};
        if (!table->is_in_quotes || adr_csv_fills_row(dialect, line))
            return (struct adr_piece){.size = at};
    }
    return (struct adr_piece){.size = ended ? text.size : 0};
}

static struct adr_piece cut_row(struct adr_framer *framer, struct adr_str text, size_t seen,
                                bool ended)
{
    struct adr_table_framer *table = (struct adr_table_framer *)framer;
    size_t size = 0;

    (void)seen;
    if (!table->is_skipping)
        size = adr_csv_measure(table->format->header->dialect, text, ended);
    if (table->is_skipping || (!size && text.size > ADR_MAX_LINE)) {
        table->is_in_quotes &= table->is_skipping;
        struct adr_piece piece = skip_long_row(table, text, ended);

        table->is_skipping = !piece.size;
        piece.format = table->format;
        return piece;
    }
    follow_headers(table, bare(adr_str_slice(text, 0, size)));
    return (struct adr_piece){size, .format = table->format};
}

struct adr_table_framer adr_table_framer_of(const struct adr_header *header,
                                            const struct adr_shapes *shapes,
                                            struct adr_arena *arena)
{
    struct adr_table_framer table = {{.cut = cut_row},
                                     shapes,
                                     arena,
                                     format_of(header, arena),
                                     .hints = {.names = {.arena = arena}}};

    adr_hints_learn(&table.hints, header->layout);
    return table;
}

void adr_table_framer_release(struct adr_table_framer *table)
{
    adr_arena_release(&table->scratch);
}

/* For --keep. */
static struct adr_str json_of(const struct adr_header *header, struct adr_row row,
                              struct adr_arena *arena)
{
    struct adr_buffer json = {.arena = arena};

    adr_json_open(&json, '{');
    for (size_t i = 0; i < header->dialect.columns; i++)
        adr_json_put_text(&json, header->names[i].data, row.cells[i]);
    adr_buffer_byte(&json, '}');
    return adr_buffer_str(&json);
}

const char *adr_read_row(struct adr_search *search, const struct adr_header *header,
                         struct adr_str text)
{
    const struct adr_drafting *drafting = &search->drafting;
    struct adr_str values[ADR_MAX_KEYS];
    struct adr_object object = {.values = values, .arena = &drafting->batch->arena};
    struct adr_row *row = &search->row;

    if (drafting->line <= header->line ||
        adr_str_equal(bare(text), header->text)) /* `cat` repeats it. */
        return adr_draft_drop(drafting, "heading");
    if (header->fault)
        return header->fault;
    if (memchr(text.data, '\0', text.size))
        return "not text: it holds a NUL byte";
    adr_csv_take(header->dialect, &text, row, object.arena);
    if (row->unclosed && header->dialect.delimiter != '\t' && header->dialect.delimiter)
        return "a cell's opening quote is never closed";
    const char *fault = adr_header_open_row(header, row, drafting->shapes, &object);

    if (fault)
        return fault;
    if (header->text_column >= row->count && !adr_row_is_blank(*row))
        return "fewer cells than the header has columns, and no text among them";
    if (drafting->keep.count)
        object.json = json_of(header, *row, object.arena);
    return adr_search_row(search,
                          (struct adr_fields){.object = &object,
                                              .shape = header->has_one_shape ? header->shape : NULL,
                                              .layout = header->layout,
                                              .cells = row->cells,
                                              .has_given_text = header->has_given_text});
}
