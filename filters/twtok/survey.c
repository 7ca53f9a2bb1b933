#include "twtok/survey.h"

#include "text/header_search.h"
#include "text/scan.h"
#include "twtok/markers.h"

enum { SAMPLE_ROWS = 8 };

enum verdict { NOT_HEADER, TITLE, DOUBTFUL, HEADER };

struct survey {
    const struct adr_shapes *shapes;
    struct adr_arena *scratch;
    bool is_table;
    struct adr_str above, below; /* The row in question. */
};

/* The first rows below a possible header. Each count is of rows. */
struct body {
    struct adr_str text;
    bool ends_at_header;
    size_t rows;
    size_t fitting;     /* With the header's columns and spacing. */
    size_t overflowing; /* With a cell after its last name. */
    size_t phrases;     /* With several words for a text. */
    size_t kinds;       /* With "post", "comment" or the like for a text. */
};

/* Prose has a space after its commas. */
static bool is_tight(struct adr_row row, char delimiter)
{
    bool tight = row.count > 1;

    for (size_t i = 1; delimiter != '\t' && i < row.count; i++)
        tight &= !adr_str_starts(row.cells[i], ADR_STR(" "));
    return tight;
}

static bool has_cell(struct adr_row row, bool (*is_wanted)(struct adr_str cell))
{
    for (size_t i = 0; i < row.count; i++)
        if (is_wanted(row.cells[i]))
            return true;
    return false;
}

static bool has_data(struct adr_row row)
{
    return has_cell(row, adr_is_figure) || has_cell(row, adr_is_sentence);
}

/* Spaced rows count as a table's if they have figures, or stand below names that include "user". */
static size_t guess_columns(struct adr_str rest, char delimiter, struct adr_arena *scratch)
{
    struct adr_dialect dialect = {delimiter, 0};
    struct adr_row row = {0};
    size_t alike = 0, rows = 0;
    bool is_labelled = false;

    while (rows < SAMPLE_ROWS && adr_csv_take(dialect, &rest, &row, scratch)) {
        if (adr_row_is_blank(row))
            continue;
        bool tight = is_tight(row, delimiter), is_names = row.count > 1 && !has_data(row);
        bool is_fields = row.count > 1 && (is_labelled || has_cell(row, adr_is_figure));

        rows++;
        if (alike &&
            (tight ? row.count == dialect.columns : is_fields && row.count >= dialect.columns)) {
            alike++; /* An unquoted text may add cells. */
        } else {
            is_labelled = is_names && has_cell(row, adr_names_author);
            alike = tight || is_labelled || (is_names && row.count > 2) ||
                    (row.count > 1 && has_cell(row, adr_is_figure));
            dialect.columns = row.count;
        }
        if (alike >= 4 || (alike > 1 && !adr_str_trim(rest).size &&
                           (alike == rows || is_labelled || dialect.columns > 2)))
            return dialect.columns;
    }
    return 0;
}

struct adr_dialect adr_guess_dialect(struct adr_str start)
{
    struct adr_arena scratch = {0};
    struct adr_dialect found = {0};

    for (const char *delimiter = ADR_DELIMITERS; *delimiter && !found.columns; delimiter++)
        found = (struct adr_dialect){*delimiter, guess_columns(start, *delimiter, &scratch)};
    adr_arena_release(&scratch);
    return found;
}

/* How many rows right above the header fill its columns, as a title does not. */
static size_t count_full_rows(const struct survey *survey, const struct adr_header *header)
{
    struct adr_row row = {0};
    size_t count = 0;

    for (struct adr_str rest = survey->above;
         adr_csv_take(header->dialect, &rest, &row, survey->scratch);) {
        bool is_full =
            adr_row_width(row) >= header->dialect.columns && !has_cell(row, adr_is_caption) &&
            (row.count == 1 || header->is_spaced || is_tight(row, header->dialect.delimiter));

        count = is_full ? count + 1 : 0;
    }
    return count;
}

static struct body body_of(const struct survey *survey, const struct adr_header *header,
                           size_t width)
{
    struct body body = {.text = {survey->below.data, 0}};
    struct adr_row row = {0};

    for (struct adr_str rest = survey->below;
         body.rows < SAMPLE_ROWS && adr_csv_take(header->dialect, &rest, &row, survey->scratch);) {
        struct adr_str line =
            adr_str_slice(survey->below, body.text.size, survey->below.size - rest.size);

        if ((body.ends_at_header = adr_header_after(header, line, survey->shapes, survey->scratch)))
            break;
        body.text.size += line.size;
        if (adr_row_is_blank(row))
            continue;
        struct adr_str text = header->text_column < row.count
                                  ? adr_str_trim(row.cells[header->text_column])
                                  : ADR_STR("");

        body.rows++;
        body.fitting +=
            row.count > 1 && (header->is_spaced || is_tight((struct adr_row){row.cells, .count = 2},
                                                            header->dialect.delimiter));
        body.overflowing += adr_row_width(row) > width;
        body.phrases += adr_str_count(text, ' ') > 0;
        body.kinds += adr_str_among(text, "post comment reply tweet retweet message review text");
    }
    return body;
}

static bool is_title(const struct adr_header *header, struct adr_row row, struct body body)
{
    bool is_padded = adr_row_width(row) < row.count;

    if (body.ends_at_header && (!body.rows || is_padded || has_cell(row, adr_is_caption)))
        return true;
    if (!header->dialect.delimiter)
        return adr_guess_dialect(body.text).columns;
    return is_padded && 2 * body.overflowing > body.rows;
}

/* ROW names a column of text. So may a title, a row whose type is "post", and a line of prose. */
static enum verdict judge(const struct survey *survey, const struct adr_header *header,
                          struct adr_row row)
{
    bool is_first = !adr_str_trim(survey->above).size, is_lone = !header->dialect.delimiter;
    bool is_named = header->has_given_text; /* That settles every doubt. */
    bool tight = is_tight(row, header->dialect.delimiter);
    size_t full_rows = is_named ? 0 : count_full_rows(survey, header);

    /* Prose has "title", "status" and "my review" too. */
    if (!header->has_listed_text && header->field_count < 2 &&
        !(is_first && !has_data(row) &&
          (is_lone ? survey->is_table &&
                         adr_span_without(row.cells[0], ADR_DELIMITERS) == row.cells[0].size
                   : survey->is_table || tight)))
        return NOT_HEADER;
    if (header->field_count > 1 && (tight || is_first || survey->is_table))
        return full_rows > 1 && row.count > 2 ? DOUBTFUL : HEADER;
    struct body body = body_of(survey, header, adr_row_width(row));
    bool is_bare = header->field_count + header->has_author == 1;

    if (is_title(header, row, body))
        return TITLE;
    if (is_lone && !is_first && !survey->is_table)
        return NOT_HEADER;
    if (is_lone)
        return full_rows > 1 ? DOUBTFUL : HEADER;
    if (!survey->is_table) {
        bool fits = is_bare && !tight ? body.rows && body.fitting == body.rows
                                      : 2 * body.fitting > body.rows || (is_first && !body.rows);

        if (!fits && !(is_first && tight))
            return NOT_HEADER;
        if (!is_named && is_bare && (!fits || !tight || (!is_first && body.rows == 1)))
            return DOUBTFUL;
    }
    bool is_data = full_rows > (size_t)(!is_bare && row.count == 2) ||
                   (!body.phrases && (body.kinds || has_data(row)));
    bool may_be_title =
        is_bare && (has_cell(row, adr_is_caption) || (body.ends_at_header && !body.phrases));

    return !is_named && (is_data || may_be_title) ? DOUBTFUL : HEADER;
}

static struct adr_header *keep_header(const struct survey *survey, struct adr_row row,
                                      char delimiter, struct adr_str line, struct adr_arena *arena)
{
    struct adr_header *header = adr_header_of(row, delimiter, survey->shapes, arena);

    if (row.cells) {
        header->text = adr_arena_copy(arena, line);
        size_t lines = adr_str_count(survey->above, '\n');

        header->line = 1 + (lines ? lines : adr_str_count(survey->above, '\r'));
    }
    adr_header_settle(header, survey->below, NULL, survey->shapes, arena);
    return header;
}

/* The first row that names a text. Failing that, a title that does, with a fault. */
static struct adr_header *find_by_names(struct survey *survey, struct adr_str start,
                                        struct adr_arena *arena)
{
    struct adr_header_search search = {&survey->shapes->names, start, .arena = survey->scratch};
    struct adr_header *title = NULL;

    while (adr_header_search_next(&search)) {
        if (search.row.count > ADR_MAX_COLUMNS)
            continue;
        struct adr_header *header =
            adr_header_of(search.row, search.delimiter, survey->shapes, survey->scratch);

        survey->above = search.above;
        survey->below = search.below;
        enum verdict verdict = header->has_text ? judge(survey, header, search.row) : NOT_HEADER;

        if (verdict == NOT_HEADER || (verdict == TITLE && title))
            continue;
        header = keep_header(survey, search.row, search.delimiter, search.line, arena);
        if (verdict != HEADER && !header->has_given_text)
            header->fault = "no row is clearly a header with a column of text; name that column "
                            "with --field text=NAME, or give --format text";
        if (verdict != TITLE)
            return header;
        title = header;
    }
    return title;
}

/* A sure table in which no delimiter parts the rows has one column. */
static bool is_one_column(struct adr_str start, struct adr_arena *scratch)
{
    struct adr_row row = {0};

    for (const char *delimiter = ADR_DELIMITERS; *delimiter; delimiter++) {
        struct adr_str rest = start;
        size_t rows = 0, parted = 0;

        for (; adr_csv_take((struct adr_dialect){*delimiter, 0}, &rest, &row, scratch); rows++)
            parted +=
                row.count > 1 && is_tight((struct adr_row){row.cells, .count = 2}, *delimiter);
        if (4 * parted > rows)
            return false;
    }
    return true;
}

/* The table that starts at the first row with every column. That row is a header unless it holds
 * data, or the columns are to go BY_NUMBER. NULL if START is no table. */
static struct adr_header *find_by_rows(struct survey *survey, struct adr_str start, bool by_number,
                                       struct adr_arena *arena)
{
    struct adr_dialect dialect = adr_guess_dialect(start);
    struct adr_row row = {0};

    if (!dialect.columns && survey->is_table && is_one_column(start, survey->scratch))
        dialect = (struct adr_dialect){'\0', 1};
    if (!dialect.columns || dialect.columns > ADR_MAX_COLUMNS)
        return NULL;
    for (struct adr_str rest = start, line = rest;
         !by_number && dialect.delimiter && adr_csv_take(dialect, &rest, &row, survey->scratch);
         line = rest) {
        if (row.count < dialect.columns || 2 * adr_row_width(row) <= dialect.columns ||
            has_cell(row, adr_is_caption))
            continue;
        if (has_cell(row, adr_is_figure) || has_cell(row, adr_is_link) ||
            has_cell(row, adr_is_prose))
            break;
        survey->above = adr_str_slice(start, 0, start.size - line.size);
        survey->below = rest;
        line.size = adr_span_without(line, "\r\n");
        return keep_header(survey, row, dialect.delimiter, line, arena);
    }
    survey->below = start;
    return keep_header(survey, (struct adr_row){.count = dialect.columns}, dialect.delimiter, start,
                       arena);
}

const struct adr_header *adr_header_find(struct adr_str start, bool is_table,
                                         const struct adr_shapes *shapes, struct adr_arena *arena)
{
    struct adr_arena scratch = {0};
    struct survey survey = {shapes, &scratch, .is_table = is_table};
    struct adr_header *found =
        shapes->given_text ? find_by_rows(&survey, start, true, arena) : NULL;

    if (!found || !found->has_given_text)
        found = find_by_names(&survey, start, arena);
    if (!found || found->fault) {
        struct adr_header *guess = find_by_rows(&survey, start, false, arena);

        /* Posts may start with a word and a comma, but seldom have two such cells. */
        if (guess && !guess->fault && !is_table && !guess->text.data &&
            guess->dialect.columns < 3 && !guess->layout->columns[0].is_code &&
            !guess->layout->columns[1].is_code)
            guess->fault = "rows of cells without a header; name the text's column with --field "
                           "text=NUMBER, or give --format text";
        if (guess && (!found || (!guess->fault && guess->layout->text == ADR_TEXT_BY_VALUES)))
            found = guess;
    }
    adr_arena_release(&scratch);
    return found;
}
