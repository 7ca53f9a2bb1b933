#include "text/csv.h"

#include "text/scan.h"

#ifdef __SSE2__
#include <emmintrin.h>
#endif

struct cell {
    size_t start, end; /* Within any quotes. */
    size_t next;       /* The delimiter or line end after it. */
    bool quoted, unclosed;
};

static bool ends_cell(struct adr_dialect dialect, char c)
{
    return c == '\n' || c == '\r' || (c && c == dialect.delimiter);
}

/* The delimiters that part cells. Prose has a space after its commas, or else a thousand. */
static size_t count_delimiters(char delimiter, struct adr_str line)
{
    size_t count = 0;

    for (size_t i = 0; i < line.size; i++) {
        if (line.data[i] != delimiter)
            continue;
        size_t digits = 0;

        while (i + 1 + digits < line.size && adr_is_digit(line.data[i + 1 + digits]))
            digits++;
        count += delimiter == '\t' || (!adr_str_starts(adr_str_from(line, i + 1), ADR_STR(" ")) &&
                                       !(digits == 3 && i && adr_is_digit(line.data[i - 1]) &&
                                         (i + 4 == line.size || line.data[i + 4] != delimiter)));
    }
    return count;
}

bool adr_csv_fills_row(struct adr_dialect dialect, struct adr_str line)
{
    return dialect.columns > 1 && count_delimiters(dialect.delimiter, line) + 1 >= dialect.columns;
}

/* The rows of a table all start with a digit, or none does. */
static bool starts_like(struct adr_str line, char row_start, size_t column)
{
    return !column || adr_is_digit(line.data[0]) == adr_is_digit(row_start);
}

/* Whether the lines of a quoted CELL in COLUMN are the rest of its row and further rows, so that
 * its quote is a stray one. A few lines decide it, and so the cell need not be CLOSED. */
static bool swallows_rows(struct adr_dialect dialect, char row_start, size_t column,
                          struct adr_str cell, bool is_closed)
{
    enum { DECISIVE_LINES = 4 };
    size_t number = 0, wanted = dialect.columns - 1;
    const char *newline;

    if (column >= dialect.columns || !wanted)
        return false;
    for (; cell.size && (newline = memchr(cell.data, '\n', cell.size)); number++) {
        struct adr_str line = adr_str_slice(cell, 0, (size_t)(newline - cell.data));
        size_t count = count_delimiters(dialect.delimiter, line);

        if (dialect.delimiter == '\t' ? number && count >= wanted : number == DECISIVE_LINES)
            return true;
        if (dialect.delimiter != '\t' &&
            (count != (number ? wanted : wanted - column) || memchr(line.data, '"', line.size) ||
             (number && !starts_like(line, row_start, column))))
            return false;
        cell = adr_str_from(cell, line.size + 1);
    }
    size_t count = number && is_closed ? count_delimiters(dialect.delimiter, cell) : 0;

    if (dialect.delimiter == '\t')
        return count && (count == column || count >= wanted);
    /* Two lines of prose may have their commas by chance, unless an id or a size such as 4" shows.
     */
    return count && count == column && starts_like(cell, row_start, column) &&
           cell.data[cell.size - 1] != dialect.delimiter &&
           (number > 1 || adr_is_digit(row_start) || adr_is_digit(cell.data[cell.size - 1]));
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

static inline size_t unquoted_end(struct adr_dialect dialect, struct adr_str text, size_t at)
{
#ifdef __SSE2__
    __m128i delimiter = _mm_set1_epi8((char)(dialect.delimiter ? dialect.delimiter : '\n'));

    for (; at + 16 <= text.size; at += 16) {
        __m128i bytes = _mm_loadu_si128((const __m128i *)(text.data + at));
        __m128i line_ends = _mm_or_si128(_mm_cmpeq_epi8(bytes, _mm_set1_epi8('\n')),
                                         _mm_cmpeq_epi8(bytes, _mm_set1_epi8('\r')));
        int ends = _mm_movemask_epi8(_mm_or_si128(line_ends, _mm_cmpeq_epi8(bytes, delimiter)));

        if (ends)
            return at + (size_t)__builtin_ctz((unsigned)ends);
    }
#endif
    while (at < text.size && !ends_cell(dialect, text.data[at]))
        at++;
    return at;
}

/* The cell at START, whose first byte that is not a space is the quote at OPEN. */
static struct cell find_quoted_cell(struct adr_dialect dialect, struct adr_str text, size_t start,
                                    size_t open, size_t column, bool ended)
{
    size_t close = closing_quote(text, open + 1),
           next = skip_spaces(text, ADR_MIN(close + 1, text.size));
    bool unclosed = close == text.size;

    if (unclosed ? !ended : next == text.size || ends_cell(dialect, text.data[next])) {
        if (!swallows_rows(dialect, text.data[0], column, adr_str_slice(text, open + 1, close),
                           !unclosed))
            return (struct cell){open + 1, close, next, .quoted = true};
        unclosed = true;
    }
    next = unquoted_end(dialect, text, start);
    return (struct cell){start, next, next, .unclosed = unclosed};
}

static inline __attribute__((always_inline)) struct cell
find_cell(struct adr_dialect dialect, struct adr_str text, size_t start, size_t column, bool ended)
{
    size_t open = skip_spaces(text, start);

    if (open < text.size && text.data[open] == '"')
        return find_quoted_cell(dialect, text, start, open, column, ended);
    size_t end = unquoted_end(dialect, text, start);

    return (struct cell){start, end, .next = end};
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
    size_t plain = adr_span_without(text, "\"\r\n");

    if (plain + 1 < text.size && text.data[plain] != '"') /* Only quotes make the cells matter. */
        return past_line_end(text, plain);
    for (size_t at = 0, column = 0;; at++, column++) {
        at = find_cell(dialect, text, at, column, ended).next;
        if (!ended && (at == text.size || (at + 1 == text.size && text.data[at] == '\r')))
            return 0;
        if (at == text.size || adr_is_one_of(text.data[at], "\r\n"))
            return past_line_end(text, at);
    }
}

/* Line ends within a cell follow the file's, so they too become LF. */
static struct adr_str unquoted(struct adr_str text, struct adr_arena *arena)
{
    const char *end = text.data + text.size, *quote = memchr(text.data, '"', text.size),
               *cr = memchr(text.data, '\r', text.size);

    if (!quote && !cr)
        return text;
    char *plain = adr_arena_alloc(arena, text.size, 1), *out = plain;

    for (const char *at = text.data; at < end;) {
        const char *stop = ADR_MIN(quote ? quote : end, cr ? cr : end);

        out = mempcpy(out, at, (size_t)(stop - at));
        if (stop == end)
            break;
        *out++ = stop == quote ? '"' : '\n';
        at = stop + 1 + (stop + 1 < end && (stop == quote || stop[1] == '\n'));
        if (stop == quote)
            quote = memchr(at, '"', (size_t)(end - at));
        else
            cr = memchr(at, '\r', (size_t)(end - at));
    }
    return (struct adr_str){plain, (size_t)(out - plain)};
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
        cell = find_cell(dialect, *rest, at, row->count, true);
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

struct adr_str adr_csv_first_cell(char delimiter, struct adr_str row)
{
    struct cell cell = find_cell((struct adr_dialect){delimiter, 0}, row, 0, 0, true);

    return adr_str_slice(row, cell.start, cell.end);
}

size_t adr_row_width(struct adr_row row)
{
    while (row.count && !adr_str_trim(row.cells[row.count - 1]).size)
        row.count--;
    return row.count;
}

/* Whichever delimiter a spreadsheet expects, it must not split a cell. */
static bool needs_quotes(struct adr_str cell, char delimiter)
{
    for (const char *at = delimiter == '\t' ? "\"\r\n\t" : ",\"\r\n\t;"; cell.size && *at; at++)
        if (memchr(cell.data, *at, cell.size))
            return true;
    return false;
}

void adr_csv_put_row(struct adr_buffer *out, char delimiter, const struct adr_str *cells,
                     size_t count)
{
    for (const struct adr_str *cell = cells; cell < cells + count; cell++) {
        bool quoted = needs_quotes(*cell, delimiter);
        struct adr_str rest = *cell;

        adr_buffer_add(out, (struct adr_str){"\"", quoted});
        for (const char *quote; quoted && (quote = memchr(rest.data, '"', rest.size));) {
            adr_buffer_add(out, adr_str_slice(rest, 0, (size_t)(quote - rest.data) + 1));
            adr_buffer_byte(out, '"');
            rest = adr_str_from(rest, (size_t)(quote - rest.data) + 1);
        }
        adr_buffer_add(out, rest);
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
