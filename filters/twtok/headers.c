#include "twtok/headers.h"

#include "twtok/markers.h"

#include "json/writer.h"

#include <stdlib.h>

bool adr_names_author(struct adr_str cell)
{
    return adr_str_among(adr_str_trim(cell),
                         "author user username user_name screen_name handle name");
}

bool adr_is_figure(struct adr_str cell)
{
    cell = adr_str_trim(cell);
    for (size_t i = 0; i < cell.size; i++)
        if (!adr_is_digit(cell.data[i]) && !(i && adr_is_one_of(cell.data[i], " -+/:.,ETZ")))
            return false;
    return cell.size;
}

const char *adr_header_open_row(const struct adr_header *header, struct adr_row row,
                                const struct adr_shapes *shapes, struct adr_object *object)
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
    if (header->count_key)
        object->values[header->count_key] = (struct adr_str){0};
    object->values[ADR_KEY_TABLE] = ADR_STR("true");
    object->values[ADR_KEY_COLUMNS] = header->columns;
    return NULL;
}

static size_t count_names(const struct adr_header *header, struct adr_str name)
{
    size_t count = 0;

    for (size_t i = 0; name.size && i < header->dialect.columns; i++)
        count += adr_str_equal(header->names[i], name);
    return count;
}

/* The column that the next choice of text takes, when each cell of PROBE holds its number from 1.
 * SIZE_MAX if there is none. */
static size_t next_text_column(const struct adr_header *header, const struct adr_shape *shape,
                               size_t *next, const struct adr_object *probe)
{
    struct adr_str json = adr_choices_next(shape->parts[ADR_PART_TEXT], next, probe);
    size_t column = json.data ? strtoul(json.data + 1, NULL, 10) - 1 : SIZE_MAX;

    return column < header->dialect.columns ? column : SIZE_MAX;
}

/* In a network's own layout, further choices of text are copies. Elsewhere they may be posts. */
static void find_text(struct adr_header *header, const struct adr_shape *shape, bool is_named,
                      const struct adr_object *probe)
{
    size_t next = 0, column = next_text_column(header, shape, &next, probe);
    size_t rival = is_named || !shape->name || strcmp(shape->name, "table") != 0
                       ? SIZE_MAX
                       : next_text_column(header, shape, &next, probe);

    if (column == SIZE_MAX)
        return;
    header->text_column = column;
    if (count_names(header, header->names[column]) > 1)
        header->fault = "two columns of text have the same name; rename one";
    else if (rival != SIZE_MAX)
        header->fault = adr_arena_printf(
            probe->arena,
            "both %s and %s may be the column of text; choose one with --field text=NAME, and "
            "join the other with --field title=NAME",
            header->names[column].data, header->names[rival].data);
}

/* Asks the shapes what they would find in a row with every cell filled. */
static void find_fields(struct adr_header *header, struct adr_row numbers,
                        const struct adr_shapes *shapes, struct adr_arena *arena)
{
    const struct adr_choices *named = shapes->fields[1].parts;
    struct adr_str values[ADR_MAX_KEYS];
    struct adr_object probe = {.values = values, .arena = arena};
    struct adr_shape shape = {0};

    adr_header_open_row(header, numbers, shapes, &probe);
    adr_shape_find(shapes, &probe, &shape);
    find_text(header, &shape, named[ADR_PART_TEXT].count, &probe);
    for (enum adr_part part = ADR_PART_ID; part < ADR_PART_COUNT; part++) {
        bool has_part = adr_shape_value(&shape, part, &probe).data;

        header->field_count += has_part && part != ADR_PART_TITLE;
        header->has_text |= has_part && part == ADR_PART_TEXT;
        if (!has_part && named[part].count)
            header->fault = adr_arena_printf(
                arena, "the table has no such column as --field %s names", adr_part_names[part]);
    }
    if (!header->has_text && !header->fault)
        header->fault =
            "a further table with no known column of text; save it as a file of its own";
}

struct adr_header *adr_header_of(struct adr_row row, char delimiter,
                                 const struct adr_shapes *shapes, struct adr_arena *arena)
{
    struct adr_header *header = ADR_NEW(arena, struct adr_header, 1);
    struct adr_row numbers = {ADR_NEW(arena, struct adr_str, row.count), .count = row.count};
    struct adr_buffer all = {.arena = arena};

    header->dialect = (struct adr_dialect){delimiter, row.count};
    header->names = ADR_NEW(arena, struct adr_str, row.count);
    header->keys = ADR_NEW(arena, struct adr_str, row.count);
    header->is_spaced =
        row.cells ? row.count > 1 && adr_str_starts(row.cells[1], ADR_STR(" ")) : delimiter != '\t';
    for (size_t i = 0; i < row.count; i++) {
        numbers.cells[i] = adr_str_of(adr_arena_printf(arena, "%zu", i + 1));
        header->names[i] = row.cells ? adr_column_key(row.cells[i], arena) : numbers.cells[i];
        header->keys[i] = adr_str_of(adr_arena_printf(arena, "\"%s\"", header->names[i].data));
        header->has_author |= adr_names_author(header->names[i]);
        adr_buffer_add(&all, header->names[i]);
        adr_buffer_byte(&all, ' ');
    }
    header->columns =
        adr_str_of(adr_arena_printf(arena, "\"%.*s\"", ADR_STR_ARG(adr_buffer_str(&all))));
    find_fields(header, numbers, shapes, arena);
    return header;
}

/* Nearly every row has a figure or a sentence for its text, and so is ruled out cheaply. */
static bool holds_data(const struct adr_header *current, struct adr_row row,
                       struct adr_arena *arena)
{
    for (size_t i = 0; i < row.count; i++)
        if ((adr_is_figure(row.cells[i]) ||
             (i == current->text_column && adr_is_sentence(row.cells[i]))) &&
            !count_names(current, adr_column_key(row.cells[i], arena)))
            return true;
    return false;
}

/* One known name is not enough: "user,text,hello" is a row of a chat. */
static bool replaces(const struct adr_header *header, const struct adr_header *current)
{
    enum { COMPARED = 64 };
    size_t column = current->text_column, shared = 0;

    for (size_t i = 0; i < ADR_MIN(current->dialect.columns, COMPARED); i++)
        shared += count_names(header, current->names[i]) > 0;
    if (shared > 1 || header->field_count > 1)
        return true;
    return header->has_text && header->has_author &&
           (column >= header->dialect.columns || column == header->text_column ||
            adr_names_author(header->names[column]) || count_names(current, header->names[column]));
}

struct adr_header *adr_header_after(const struct adr_header *current, struct adr_str text,
                                    const struct adr_shapes *shapes, struct adr_arena *arena)
{
    char delimiter = current->dialect.delimiter;
    struct adr_row row = {0};

    for (const char *other = ADR_DELIMITERS;; delimiter = *other++) {
        adr_csv_take((struct adr_dialect){delimiter, 0}, &(struct adr_str){text.data, text.size},
                     &row, arena);
        if (row.count > 1 || !*other)
            break;
    }
    if (row.count < 2 || row.count > ADR_MAX_COLUMNS || holds_data(current, row, arena))
        return NULL;
    struct adr_header *header = adr_header_of(row, delimiter, shapes, arena);

    /* Under a single column, "time, text" is prose. */
    if (header->is_spaced && !current->is_spaced && delimiter != current->dialect.delimiter)
        return NULL;
    return replaces(header, current) ? header : NULL;
}
