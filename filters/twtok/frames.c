#include "twtok/frames.h"

#include "json/reader.h"
#include "json/writer.h"

/* {"columns": ["id", "text"], "data": [[1, "a"], [2, "b"]]} */
static struct adr_str rows_under_names(struct adr_str names, struct adr_str rows,
                                       struct adr_arena *arena)
{
    enum { MOST_GROWTH = 32 };
    struct adr_buffer out = {.arena = arena};

    adr_json_open(&out, '[');
    for (struct adr_json_walk row = adr_json_walk_again(rows); adr_json_next(&row);) {
        struct adr_json_walk name = adr_json_walk_again(names),
                             cell = adr_json_walk_again(row.value);

        if (!adr_json_is_array(row.value) || out.size > MOST_GROWTH * (rows.size + names.size))
            return (struct adr_str){0};
        adr_json_open(&out, '{');
        while (adr_json_next(&cell)) {
            if (!adr_json_next(&name) || !adr_json_is_string(name.value))
                return (struct adr_str){0};
            adr_json_put_member(&out, name.value, cell.value);
        }
        adr_buffer_byte(&out, '}');
    }
    adr_buffer_byte(&out, ']');
    return adr_buffer_str(&out);
}

/* {"id": {"0": 1, "1": 2}, "text": {"0": "a", "1": "b"}}, or the same with lists. */
static struct adr_str rows_of_columns(struct adr_str object, const struct adr_members *members,
                                      struct adr_arena *arena)
{
    enum { LONGEST_NAME = 200 };
    struct adr_json_walk *columns = ADR_NEW(arena, struct adr_json_walk, members->count);
    struct adr_str *keys = ADR_NEW(arena, struct adr_str, members->count);
    struct adr_buffer out = {.arena = arena};
    size_t rows = 0;
    struct adr_json_walk member = adr_json_walk_again(object);

    for (size_t i = 0; adr_json_next(&member); i++) {
        columns[i] = adr_json_walk_again(member.value);
        keys[i] = member.key;
        if (member.key.size > LONGEST_NAME)
            return (struct adr_str){0};
    }
    adr_json_open(&out, '[');
    for (; adr_json_next(columns); rows++) {
        adr_json_open(&out, '{');
        for (size_t i = 0; i < members->count; i++) {
            if ((i && !adr_json_next(&columns[i])) ||
                !adr_str_equal(columns[i].key, columns->key) ||
                (columns->key.data ? !adr_is_digit(columns->key.data[1])
                                   : !rows && adr_json_is_object(columns[i].value)))
                return (struct adr_str){0};
            adr_json_put_member(&out, keys[i], columns[i].value);
        }
        adr_buffer_byte(&out, '}');
    }
    adr_buffer_byte(&out, ']');
    for (size_t i = 1; i < members->count; i++)
        if (adr_json_next(&columns[i]))
            return (struct adr_str){0};
    return rows > !columns->key.data ? adr_buffer_str(&out) : (struct adr_str){0};
}

struct adr_str adr_frame_rows(struct adr_str object, const struct adr_members *members,
                              struct adr_arena *arena)
{
    struct adr_str names = {0}, rows = {0};
    bool has_known_name = members->container_count > members->nested_count;

    for (size_t i = 0; i < members->nested_count; i++) {
        struct adr_nested_member member = members->nested[i];

        names = adr_str_is(member.name.text, "columns") ? member.json : names;
        rows = adr_str_among(member.name.text, "data rows") ? member.json : rows;
        has_known_name |= member.name.role <= ADR_ROLE_THREAD_TIME;
    }
    if (adr_json_is_array(names) && adr_json_is_array(rows))
        return rows_under_names(names, rows, arena);
    return has_known_name && members->count > 1 && members->container_count == members->count
               ? rows_of_columns(object, members, arena)
               : (struct adr_str){0};
}
