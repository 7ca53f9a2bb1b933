#include "text/csv.h"

struct cell {
    size_t start, end; /* Within any quotes. */
    size_t next;       /* The delimiter or line end after it. */
    bool quoted, unclosed;
};

static bool ends_cell(struct adr_dialect dialect, char c)
{
    return c == '\n' || c == '\r' || (c && c == dialect.delimiter);
}

/* Whether a later line of a quoted cell has the tabs of a whole row. */
static bool swallows_a_row(struct adr_dialect dialect, struct adr_str cell)
{
    const char *newline = dialect.delimiter == '\t' && dialect.columns > 1
                              ? memchr(cell.data, '\n', cell.size)
                              : NULL;
    size_t tabs = 0;

    for (const char *at = newline; at && at < cell.data + cell.size && tabs + 1 < dialect.columns;
         at++)
        tabs = *at == '\n' ? 0 : tabs + (*at == '\t');
    return newline && tabs + 1 == dialect.columns;
}

static size_t skip_spaces(struct adr_str text, size_t at)
{
    while (at < text.size && text.data[at] == ' ')
        at++;
    return at;
}

static size_t closing_quote(struct adr_str text, size_t at)
{
    for (const char *quote; at < text.size && (quote = memchr(text.data + at, '"', text.size - at));
         at += 2) {
        at = (size_t)(quote - text.data);
        if (at + 1 == text.size || quote[1] != '"')
            return at;
    }
    return text.size;
}

static struct cell find_cell(struct adr_dialect dialect, struct adr_str text, size_t start,
                             bool ended)
{
    size_t open = skip_spaces(text, start);
    struct cell cell = {start, start, .next = start};

    if (open < text.size && text.data[open] == '"') {
        size_t close = closing_quote(text, open + 1),
               next = skip_spaces(text, ADR_MIN(close + 1, text.size));

        cell.unclosed = close == text.size;
        if ((cell.unclosed ? !ended : next == text.size || ends_cell(dialect, text.data[next])) &&
            !swallows_a_row(dialect, adr_str_slice(text, open, close)))
            return (struct cell){open + 1, close, next, .quoted = true};
    }
    while (cell.end < text.size && !ends_cell(dialect, text.data[cell.end]))
        cell.next = ++cell.end;
    return cell;
}

static size_t past_line_end(struct adr_str text, size_t at)
{
    struct adr_str rest = adr_str_from(text, at);

    /* Python on Windows writes the second, if it is not told otherwise. */
    at +=
        adr_str_starts(rest, ADR_STR("\r\n")) + 2 * (size_t)adr_str_starts(rest, ADR_STR("\r\r\n"));
    return ADR_MIN(at + 1, text.size);
}

size_t adr_csv_measure(struct adr_dialect dialect, struct adr_str text, bool ended)
{
    for (size_t at = 0;; at++) {
        at = find_cell(dialect, text, at, ended).next;
        if (!ended && (at == text.size || (at + 1 == text.size && text.data[at] == '\r')))
            return 0;
        if (at == text.size || adr_is_one_of(text.data[at], "\r\n"))
            return past_line_end(text, at);
    }
}

/* Line ends within a cell follow the file's, so they too become LF. */
static struct adr_str unquoted(struct adr_str text, struct adr_arena *arena)
{
    struct adr_buffer plain = {.arena = arena};

    for (size_t i = 0; i < text.size; i++) {
        i += text.data[i] == '"' ||
             (text.data[i] == '\r' && i + 1 < text.size && text.data[i + 1] == '\n');
        adr_buffer_byte(&plain, (char)(text.data[i] == '\r' ? '\n' : text.data[i]));
    }
    return adr_buffer_str(&plain);
}

bool adr_csv_take(struct adr_dialect dialect, struct adr_str *rest, struct adr_row *row,
                  struct adr_arena *arena)
{
    struct cell cell;
    size_t at = 0;

    *row = (struct adr_row){row->cells, .room = row->room};
    if (!rest->size)
        return false;
    do {
        cell = find_cell(dialect, *rest, at, true);
        struct adr_str text = adr_str_slice(*rest, cell.start, cell.end);

        if (row->count == row->room)
            ADR_APPEND(arena, row->cells, row->room, text);
        row->cells[row->count++] = cell.quoted ? unquoted(text, arena) : text;
        row->unclosed |= cell.unclosed;
        at = cell.next + 1;
    } while (cell.next < rest->size && !adr_is_one_of(rest->data[cell.next], "\r\n"));
    *rest = adr_str_from(*rest, past_line_end(*rest, cell.next));
    return true;
}

size_t adr_row_width(struct adr_row row)
{
    while (row.count && !adr_str_trim(row.cells[row.count - 1]).size)
        row.count--;
    return row.count;
}

void adr_csv_put_row(struct adr_buffer *out, char delimiter, const struct adr_str *cells,
                     size_t count)
{
    for (const struct adr_str *cell = cells; cell < cells + count; cell++) {
        bool quoted = false;

        /* Whichever delimiter a spreadsheet expects, it must not split a cell. */
        for (size_t i = 0; i < cell->size; i++)
            quoted |= adr_is_one_of(cell->data[i], delimiter == '\t' ? "\"\r\n\t" : "\"\r\n\t,;");
        adr_buffer_add(out, (struct adr_str){"\"", quoted});
        for (size_t i = 0; i < cell->size; i++)
            adr_buffer_add(out,
                           cell->data[i] == '"' ? ADR_STR("\"\"") : adr_str_slice(*cell, i, i + 1));
        adr_buffer_add(out, (struct adr_str){"\"", quoted});
        adr_buffer_byte(out, (char)(cell + 1 < cells + count ? delimiter : '\n'));
    }
}

struct adr_str adr_column_key(struct adr_str name, struct adr_arena *arena)
{
    struct adr_buffer key = {.arena = arena};

    name = adr_str_trim(name);
    for (size_t i = 0; i < name.size; i++) {
        char c = adr_lower(name.data[i]);

        adr_buffer_byte(
            &key,
            (char)(adr_is_letter(c) || adr_is_digit(c) || (unsigned char)c >= 0x80 ? c : '_'));
    }
    return adr_arena_copy(arena, adr_buffer_str(&key));
}
