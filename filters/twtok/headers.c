#include "twtok/headers.h"

#include "twtok/markers.h"
#include "twtok/python.h"

#include <stdlib.h>

bool adr_names_author(struct adr_str cell)
{
    return adr_str_among(adr_str_trim(cell),
                         "author user username user_name screen_name handle name");
}

const char *adr_header_open_row(const struct adr_header *header, struct adr_row *row,
                                const struct adr_shapes *shapes, struct adr_object *object)
{
    size_t columns = header->dialect.columns;

    if (adr_row_width(*row) > columns)
        return "more cells than the header has columns; a cell with a delimiter needs quotes";
    while (row->room < columns)
        ADR_APPEND(object->arena, row->cells, row->room, (struct adr_str){0});
    memset(object->values, 0, shapes->keys.count * sizeof *object->values);
    for (size_t i = 0; i < columns; i++) {
        struct adr_str *cell = &row->cells[i];

        if (i >= row->count || !adr_str_trim(*cell).size)
            *cell = (struct adr_str){0};
        else if (header->is_spaced && cell->data[0] == ' ')
            *cell = adr_str_from(*cell, 1);
        if (cell->data && header->keys[i] != SIZE_MAX)
            object->values[header->keys[i]] = *cell;
    }
    object->is_row = true;
    object->values[ADR_KEY_TABLE] = ADR_STR("true");
    object->values[ADR_KEY_COLUMNS] = header->columns;
    object->values[ADR_KEY_ID] = (struct adr_str){0};
    return NULL;
}

static size_t count_names(const struct adr_header *header, struct adr_str name)
{
    size_t count = 0;

    for (size_t i = 0; name.size && i < header->dialect.columns; i++)
        count += adr_str_equal(header->names[i], name);
    return count;
}

static void read_names(struct adr_header *header, const struct adr_ranked_names *names)
{
    struct adr_name text = {.rank = SIZE_MAX};
    bool has_id = false, has_time = false, has_other = false;

    for (size_t i = 0; i < header->cells.count; i++) {
        struct adr_name name = adr_name_of(names, header->cells.cells[i]);

        if (name.role <= ADR_ROLE_THREAD_TITLE && name.rank < text.rank) {
            text = name;
            header->text_column = i;
        }
        if (!name.is_exact)
            continue;
        has_id |= name.role >= ADR_ROLE_COMMENT_ID && name.role <= ADR_ROLE_THREAD_ID;
        has_time |= name.role >= ADR_ROLE_COMMENT_TIME && name.role <= ADR_ROLE_THREAD_TIME;
        has_other |= name.role >= ADR_ROLE_LANG && name.role <= ADR_ROLE_EDIT_OF;
        header->has_author |= name.role == ADR_ROLE_AUTHOR;
    }
    header->has_text = text.rank < SIZE_MAX;
    header->has_listed_text = text.is_exact && text.role <= ADR_ROLE_PART;
    header->field_count = (size_t)header->has_text + has_id + has_time + has_other;
}

/* Asks the shapes what they would find in a row in which each cell holds its number from 1. */
static void ask_shapes(struct adr_header *header, struct adr_row numbers,
                       const struct adr_shapes *shapes, struct adr_arena *arena)
{
    struct adr_str values[ADR_MAX_KEYS];
    struct adr_object probe = {.values = values, .arena = arena};

    adr_header_open_row(header, &numbers, shapes, &probe);
    header->shape = adr_shape_of(shapes, &probe);
    header->has_one_shape = true;
    for (const struct adr_shape_clue *clue = shapes->clues;
         clue < shapes->clues + shapes->clue_count && clue->shape <= header->shape; clue++)
        header->has_one_shape &= clue->key == ADR_KEY_TABLE
                                     ? clue->shape->is_shipped
                                     : !adr_may_hold(clue->condition, &probe);
    struct adr_str text = adr_shape_text(&shapes->fields[1], ADR_PART_TEXT, &probe);

    header->has_given_text = text.data;
    text = text.data ? text : adr_shape_text(header->shape, ADR_PART_TEXT, &probe);
    if (!text.data)
        return;
    header->field_count += !header->has_text;
    header->has_text = header->has_listed_text = true;
    header->text_column =
        ADR_MIN(strtoul(adr_arena_copy(arena, text).data, NULL, 10) - 1, numbers.count - 1);
}

struct adr_header *adr_header_of(struct adr_row row, char delimiter,
                                 const struct adr_shapes *shapes, struct adr_arena *arena)
{
    struct adr_header *header = ADR_NEW(arena, struct adr_header, 1);
    struct adr_row numbers = {ADR_NEW(arena, struct adr_str, row.count), row.count,
                              .room = row.count};
    struct adr_buffer all = {.arena = arena};

    header->dialect = (struct adr_dialect){delimiter, row.count};
    header->cells = (struct adr_row){ADR_NEW(arena, struct adr_str, row.count), .count = row.count};
    header->names = ADR_NEW(arena, struct adr_str, row.count);
    header->keys = ADR_NEW(arena, size_t, row.count);
    header->is_spaced =
        row.cells ? row.count > 1 && adr_str_starts(row.cells[1], ADR_STR(" ")) : delimiter != '\t';
    for (size_t i = 0; i < row.count; i++) {
        numbers.cells[i] = adr_str_of(adr_arena_printf(arena, "%zu", i + 1));
        header->cells.cells[i] =
            row.cells ? adr_arena_copy(arena, adr_str_trim(row.cells[i])) : numbers.cells[i];
        header->names[i] = adr_column_key(header->cells.cells[i], arena);
        header->keys[i] = adr_keys_find(&shapes->keys, header->names[i]);
        adr_buffer_add(&all, header->names[i]);
        adr_buffer_byte(&all, ' ');
    }
    header->columns = adr_buffer_str(&all);
    read_names(header, &shapes->names);
    ask_shapes(header, numbers, shapes, arena);
    return header;
}

/* A list of words may be one text's tokens, so under a text's name only objects are further posts.
 */
static bool holds_posts(struct adr_name name, struct adr_str cell, struct adr_arena *arena)
{
    bool lists_texts = name.role == ADR_ROLE_COMMENT || name.role >= ADR_ROLE_LIST;

    return (lists_texts ||
            (name.role <= ADR_ROLE_OPENING_TEXT && memchr(cell.data, '{', cell.size))) &&
           adr_json_in_text(cell, arena).data;
}

static struct adr_sample sample_of(const struct adr_header *header, struct adr_str below,
                                   const struct adr_shapes *shapes, struct adr_arena *arena)
{
    struct adr_sample sample = {.names = header->cells};
    bool is_cut = below.size > ADR_SAMPLE_SIZE / 2;

    for (struct adr_row row = {0}; sample.count < ADR_SAMPLE_ROWS; row = (struct adr_row){0}) {
        struct adr_str line = below;

        if ((is_cut && !adr_csv_measure(header->dialect, below, false)) ||
            !adr_csv_take(header->dialect, &below, &row, arena))
            break;
        line.size -= below.size;
        if (adr_header_after(header, line, shapes, arena))
            break;
        if (adr_row_is_blank(row) || adr_row_width(row) > header->dialect.columns)
            continue;
        for (size_t i = 0; i < ADR_MIN(row.count, header->cells.count); i++)
            if (row.cells[i].size && adr_is_one_of(row.cells[i].data[0], "[{") &&
                holds_posts(adr_name_of(&shapes->names, header->cells.cells[i]), row.cells[i],
                            arena))
                row.cells[i] = ADR_NESTED;
        ADR_APPEND(arena, sample.rows, sample.count, row);
    }
    return sample;
}

static const char *describe_lack_of_text(const struct adr_layout *layout, struct adr_arena *arena)
{
    struct adr_picks prose = layout->picks[ADR_USE_UNREAD];
    struct adr_buffer out = {.arena = arena};

    adr_buffer_add(&out, ADR_STR("a table with no known column of text"));
    for (size_t i = 0; i < ADR_MIN(prose.count, 8); i++) {
        adr_buffer_add(&out, i ? ADR_STR(" or ") : ADR_STR(", which may be "));
        adr_put_name(&out, layout->columns[prose.items[i]].name.text);
    }
    adr_buffer_printf(&out, "; name one with --field text=NAME (or its number, if there is no "
                            "header), or give --format text");
    return out.data;
}

static bool nests_posts(const struct adr_layout *layout)
{
    struct adr_picks nested = layout->picks[ADR_USE_NESTED];

    for (size_t i = 0; i < nested.count; i++)
        if (layout->columns[nested.items[i]].name.role != ADR_ROLE_UNKNOWN)
            return true;
    return adr_layout_has(layout, ADR_USE_REPLY);
}

void adr_header_settle(struct adr_header *header, struct adr_str below,
                       const struct adr_hints *hints, const struct adr_shapes *shapes,
                       struct adr_arena *arena)
{
    struct adr_arena scratch = {0};
    struct adr_sample sample = sample_of(header, below, shapes, &scratch);
    const struct adr_layout *layout = header->layout =
        adr_layout_find(&(struct adr_finder){&shapes->names, hints, shapes->given_text, true},
                        &sample, arena, &scratch);

    header->sampled_rows = sample.count;
    adr_arena_release(&scratch);
    if (adr_layout_has(layout, ADR_USE_TEXT) && !header->has_given_text)
        header->text_column = layout->picks[ADR_USE_TEXT].items[0];
    if (!layout->text && !header->has_given_text && adr_shape_is_open(header->shape) &&
        !nests_posts(layout))
        header->fault = describe_lack_of_text(layout, arena);
    else if (count_names(header, header->names[header->text_column]) > 1)
        header->fault = "two columns of text have the same name; rename one";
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
    if (shared > 1 || (header->field_count > 1 && (header->has_listed_text || !header->has_text)))
        return true;
    return header->has_listed_text && header->has_author &&
           (column >= header->dialect.columns || column == header->text_column ||
            adr_names_author(header->names[column]) || count_names(current, header->names[column]));
}

struct adr_header *adr_header_after(const struct adr_header *current, struct adr_str text,
                                    const struct adr_shapes *shapes, struct adr_arena *arena)
{
    char delimiter = current->dialect.delimiter;
    struct adr_row row = {0};
    struct adr_str first = adr_csv_first_cell(delimiter, text);

    if ((adr_is_figure(first) || (!current->text_column && adr_is_sentence(first))) &&
        first.size != current->names[0].size)
        return NULL;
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
