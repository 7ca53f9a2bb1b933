/* csv.h - the rows of CSV and TSV. A cell that opens with a quote and does not close as one is
 * taken literally, because research TSVs are unquoted; libcsv would swallow the rows after it. */
#ifndef ADR_TEXT_CSV_H
#define ADR_TEXT_CSV_H
#include "base/buffer.h"

struct adr_dialect {
    char delimiter; /* NUL for a single column. */
    size_t columns; /* 0 if unknown. */
};

struct adr_row {           /* Starts as zero. Taking another row reuses its memory. */
    struct adr_str *cells; /* Without their quotes. */
    size_t count, room;
    bool unclosed; /* Some cell's quote never closed, or would swallow other rows. */
};

/* The size of the row that TEXT starts with, line end included; 0 if that depends on what is to
 * come, which it cannot once the text has ENDED. */
size_t adr_csv_measure(struct adr_dialect dialect, struct adr_str text, bool ended);

/* Moves the first row out of REST, which is all the text. False once that is used up. */
bool adr_csv_take(struct adr_dialect dialect, struct adr_str *rest, struct adr_row *row,
                  struct adr_arena *arena);

/* Without its outer quotes, and otherwise as it is written. */
struct adr_str adr_csv_first_cell(char delimiter, struct adr_str row);

/* Whether LINE has the delimiters of a whole row, not counting those that look like prose's. */
bool adr_csv_fills_row(struct adr_dialect dialect, struct adr_str line);

/* The number of cells up to the last that is not blank. */
size_t adr_row_width(struct adr_row row);

static inline bool adr_row_is_blank(struct adr_row row)
{
    return !adr_row_width(row);
}

/* The delimiters that people use, likeliest first. */
#define ADR_DELIMITERS "\t,;|"

/* Writes one row, with quotes where they are needed. */
void adr_csv_put_row(struct adr_buffer *out, char delimiter, const struct adr_str *cells,
                     size_t count);

/* A header's cell as a key: "Review Text" becomes "review_text". It ends in NUL. */
struct adr_str adr_column_key(struct adr_str name, struct adr_arena *arena);

#endif
