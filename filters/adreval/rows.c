#include "adreval/rows.h"

#include "text/utf8.h"
#include "json/reader.h"

enum { MAX_COLUMNS = 24 };

struct row {
    struct adr_str keys[MAX_COLUMNS], values[MAX_COLUMNS];
    size_t count;
};

void adr_row_begin(struct adr_buffer *out, const char *key, struct adr_str value)
{
    adr_json_open(out, '{');
    adr_json_put_text(out, key, value);
}

void adr_row_share(struct adr_buffer *out, const char *key, double share)
{
    adr_json_put_key(out, key);
    adr_json_put_score(out, share);
}

void adr_row_scores(struct adr_buffer *out, struct adr_counts counts)
{
    adr_row_share(out, "precision", adr_precision(counts));
    adr_row_share(out, "recall", adr_recall(counts));
    adr_row_share(out, "f1", adr_f1(counts));
    adr_row_share(out, "tp", counts.right);
    adr_row_share(out, "recalled", counts.recalled);
    adr_row_share(out, "gold", counts.gold);
    adr_row_share(out, "found", counts.found);
}

void adr_row_interval(struct adr_buffer *out, struct adr_interval f1)
{
    adr_row_share(out, "f1_low", f1.low);
    adr_row_share(out, "f1_high", f1.high);
}

void adr_row_end(struct adr_buffer *out)
{
    adr_buffer_add(out, ADR_STR("}\n"));
}

/* Strings keep their escapes, so that a post cannot send commands to the terminal. */
static struct adr_str unquoted(struct adr_str json)
{
    return adr_json_is_string(json) ? adr_str_slice(json, 1, json.size - 1) : json;
}

static bool same_keys(const struct row *a, const struct row *b)
{
    bool same = a->count == b->count;

    for (size_t i = 0; same && i < a->count; i++)
        same = adr_str_equal(a->keys[i], b->keys[i]);
    return same;
}

/* Counts stand to the right. Text and fractions stand to the left, which lines up their points. */
static void put_line(struct adr_buffer *out, const struct adr_str *cells, size_t count,
                     const size_t *widths, const bool *whole)
{
    for (size_t i = 0; i < count; i++) {
        size_t gap = widths[i] - adr_utf8_length(unquoted(cells[i]));
        size_t before = (whole[i] ? gap : 0) + (i ? 2 : 0),
               after = whole[i] || i + 1 == count ? 0 : gap;

        memset(adr_buffer_room(out, before), ' ', before);
        out->size += before;
        adr_buffer_add(out, unquoted(cells[i]));
        memset(adr_buffer_room(out, after), ' ', after);
        out->size += after;
    }
    adr_buffer_byte(out, '\n');
}

static void put_table(struct adr_buffer *out, const struct row *rows, size_t count)
{
    size_t widths[MAX_COLUMNS], index;
    bool whole[MAX_COLUMNS];

    for (size_t column = 0; column < rows->count; column++) {
        widths[column] = unquoted(rows->keys[column]).size;
        whole[column] = true;
        for (size_t i = 0; i < count; i++) {
            size_t width = adr_utf8_length(unquoted(rows[i].values[column]));

            widths[column] = ADR_MAX(widths[column], width);
            whole[column] &= adr_json_index(rows[i].values[column], &index);
        }
    }
    if (out->size)
        adr_buffer_byte(out, '\n');
    put_line(out, rows->keys, rows->count, widths, whole);
    for (size_t i = 0; i < count; i++)
        put_line(out, rows[i].values, rows->count, widths, whole);
}

struct adr_str adr_rows_as_tables(struct adr_str rows, struct adr_arena *arena)
{
    struct adr_buffer out = {.arena = arena};
    struct row *table = NULL;
    size_t count = 0;

    for (struct adr_str line; adr_str_cut(&rows, '\n', &line);) {
        struct row row = {0};

        for (struct adr_json_walk member = adr_json_walk(line);
             row.count < MAX_COLUMNS && adr_json_next(&member); row.count++) {
            row.keys[row.count] = member.key;
            row.values[row.count] = member.value;
        }
        if (count && !same_keys(&row, table)) {
            put_table(&out, table, count);
            count = 0;
        }
        ADR_APPEND(arena, table, count, row);
    }
    if (count)
        put_table(&out, table, count);
    return adr_buffer_str(&out);
}
