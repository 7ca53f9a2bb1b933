#include "twtok/tables.h"

#include "text/utf8.h"
#include "twtok/objects.h"

#include "json/writer.h"

enum { MAX_TITLE_LINES = 20, MAX_COLUMNS = 16384, SAMPLE_ROWS = 8 };

/* Empty cells are left out. */
static const char *open_row(struct adr_object *object, const struct adr_header *header,
                            struct adr_row row, const struct adr_shapes *shapes)
{
    struct adr_buffer json = {.arena = object->arena};

    adr_json_open(&json, '{');
    for (size_t i = 0; i < row.count; i++) {
        if (!adr_str_trim(row.cells[i]).size)
            continue;
        if (i >= header->dialect.columns)
            return "more cells than the header has columns; a cell with a delimiter needs quotes";
        adr_json_put_member(&json, header->keys[i], ADR_STR(""));
        adr_json_put_string(
            &json, adr_str_from(row.cells[i], header->is_spaced && row.cells[i].data[0] == ' '));
    }
    adr_buffer_byte(&json, '}');
    adr_object_open(object, &shapes->keys, adr_buffer_str(&json));
    object->values[ADR_KEY_TABLE] = ADR_STR("true");
    object->values[ADR_KEY_COLUMNS] = header->columns;
    return NULL;
}

static struct adr_header header_of(struct adr_row row, char delimiter, bool by_number,
                                   struct adr_arena *arena)
{
    struct adr_header header = {{delimiter, row.count},
                                .keys = ADR_NEW(arena, struct adr_str, row.count)};
    struct adr_buffer all = {.arena = arena};

    for (size_t i = 0; i < row.count; i++) {
        struct adr_str name = by_number ? adr_str_of(adr_arena_printf(arena, "%zu", i + 1))
                                        : adr_column_key(row.cells[i], arena);

        header.keys[i] = adr_str_of(adr_arena_printf(arena, "\"%s\"", name.data));
        adr_buffer_add(&all, name);
        adr_buffer_byte(&all, ' ');
    }
    header.columns =
        adr_str_of(adr_arena_printf(arena, "\"%.*s\"", ADR_STR_ARG(adr_buffer_str(&all))));
    return header;
}

/* A bit for each part that a row with every cell filled would have. */
static unsigned parts_in(const struct adr_header *header, const struct adr_shapes *shapes)
{
    struct adr_arena scratch = {0};
    struct adr_str values[ADR_MAX_KEYS];
    struct adr_object object = {.values = values, .arena = &scratch};
    struct adr_shape shape;
    unsigned parts = 0;

    open_row(&object, header, (struct adr_row){header->keys, .count = header->dialect.columns},
             shapes);
    bool found = adr_shape_find(shapes, &object, &shape);
    for (enum adr_part part = ADR_PART_ID; found && part < ADR_PART_COUNT; part++)
        parts |= (unsigned)(adr_shape_value(&shape, part, &object).data != NULL) << part;
    adr_arena_release(&scratch);
    return parts;
}

/* Prose has a space after its commas. */
static bool is_tight(struct adr_row row, char delimiter)
{
    bool tight = row.count > 1;

    for (size_t i = 1; delimiter != '\t' && i < row.count; i++)
        tight &= !adr_str_starts(row.cells[i], ADR_STR(" "));
    return tight;
}

struct adr_dialect adr_guess_dialect(struct adr_str start)
{
    struct adr_arena scratch = {0};
    struct adr_dialect found = {0};

    for (const char *delimiter = ADR_DELIMITERS; *delimiter && !found.columns; delimiter++) {
        struct adr_dialect dialect = {*delimiter, 0};
        struct adr_str rest = start;
        struct adr_row row = {0};
        size_t alike = 0, rows = 0;

        while (rows < SAMPLE_ROWS && adr_csv_take(dialect, &rest, &row, &scratch)) {
            if (adr_row_is_blank(row))
                continue;
            rows++;
            alike = !is_tight(row, *delimiter) ? 0 : row.count == dialect.columns ? alike + 1 : 1;
            dialect.columns = row.count;
            if (alike >= 4 || (alike == rows && rows > 1 && !rest.size) ||
                (alike > 1 && !rest.size && row.count > 2))
                found = dialect;
        }
    }
    adr_arena_release(&scratch);
    return found;
}

static bool is_header(struct adr_str line, char delimiter, bool is_first,
                      const struct adr_shapes *shapes, struct adr_arena *scratch)
{
    struct adr_row row = {0};

    if (!adr_csv_take((struct adr_dialect){delimiter, 0}, &line, &row, scratch) ||
        row.count > MAX_COLUMNS || (delimiter && row.count < 2))
        return false;
    struct adr_header header = header_of(row, delimiter, false, scratch);
    unsigned parts = parts_in(&header, shapes);

    return parts & 1U << ADR_PART_TEXT &&
           (parts != 1U << ADR_PART_TEXT || is_tight(row, delimiter) || (is_first && !delimiter));
}

static const struct adr_header *keep(struct adr_header header, struct adr_arena *arena)
{
    return memcpy(ADR_NEW(arena, struct adr_header, 1), &header, sizeof header);
}

const struct adr_header *adr_header_find(struct adr_str start, bool is_table,
                                         const struct adr_shapes *shapes, struct adr_arena *arena)
{
    struct adr_dialect guess = adr_guess_dialect(start);
    struct adr_arena scratch = {0};
    const struct adr_header *found = NULL;
    struct adr_row row = {0};
    bool is_first = true;

    for (size_t number = 1; !found && start.size && number <= MAX_TITLE_LINES; number++) {
        struct adr_str line = {start.data, 0};

        while (line.size < start.size && !adr_is_one_of(line.data[line.size], "\r\n"))
            line.size++;
        for (size_t i = 0; !found && i < sizeof ADR_DELIMITERS;
             i++) { /* Last, the NUL: one column. */
            if (!is_header(line, ADR_DELIMITERS[i], is_first || is_table, shapes, &scratch))
                continue;
            adr_csv_take((struct adr_dialect){ADR_DELIMITERS[i], 0},
                         &(struct adr_str){line.data, line.size}, &row, &scratch);
            struct adr_header header = header_of(row, ADR_DELIMITERS[i], false, arena);

            header.text = adr_arena_copy(arena, line);
            header.line = number;
            header.is_spaced = row.count > 1 && adr_str_starts(row.cells[1], ADR_STR(" "));
            found = keep(header, arena);
        }
        is_first &= !adr_str_trim(line).size;
        start = adr_str_from(start, line.size);
        start = adr_str_from(start, adr_csv_measure((struct adr_dialect){0}, start, true));
    }
    if (!found && guess.columns && guess.columns <= MAX_COLUMNS) {
        struct adr_header numbered =
            header_of((struct adr_row){.count = guess.columns}, guess.delimiter, true, arena);

        found = parts_in(&numbered, shapes) & 1U << ADR_PART_TEXT ? keep(numbered, arena) : NULL;
    }
    adr_arena_release(&scratch);
    return found;
}

const char *adr_header_lacks(const struct adr_header *header, const struct adr_shapes *shapes)
{
    unsigned parts = parts_in(header, shapes);

    for (enum adr_part part = ADR_PART_ID; part < ADR_PART_COUNT; part++)
        if (shapes->fields[1].parts[part].count && !(parts >> part & 1))
            return adr_part_names[part];
    return NULL;
}

static struct adr_piece cut_row(struct adr_framer *framer, struct adr_str text, size_t seen,
                                bool ended)
{
    (void)seen;
    return (struct adr_piece){
        .size = adr_csv_measure(((struct adr_table_framer *)framer)->dialect, text, ended)};
}

struct adr_table_framer adr_table_framer_of(struct adr_dialect dialect)
{
    return (struct adr_table_framer){{cut_row, .looks_back = true}, dialect};
}

const char *adr_read_row(const struct adr_drafting *drafting, const struct adr_header *header,
                         struct adr_str text)
{
    struct adr_str values[ADR_MAX_KEYS];
    struct adr_object object = {.values = values, .arena = &drafting->batch->arena};
    struct adr_shape shape;
    struct adr_row row = {0};

    if (drafting->line <= header->line || adr_str_equal(text, header->text)) /* `cat` repeats it. */
        return adr_draft_drop(drafting, "heading");
    if (memchr(text.data, '\0', text.size))
        return "not text: it holds a NUL byte";
    adr_csv_take(header->dialect, &text, &row, object.arena);
    if (row.unclosed && header->dialect.delimiter != '\t' && header->dialect.delimiter)
        return "a cell's opening quote is never closed";
    const char *fault = open_row(&object, header, row, drafting->shapes);

    if (!fault && row.count < header->dialect.columns && !adr_row_is_blank(row) &&
        adr_shape_find(drafting->shapes, &object, &shape) &&
        !adr_shape_text(&shape, ADR_PART_TEXT, &object).data)
        fault = "fewer cells than the header has columns, and no text among them";
    return fault ? fault : adr_read_object(drafting, &object);
}
