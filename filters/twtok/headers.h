/* headers.h - what a row of column names says, and the object that it makes of a row below. */
#ifndef ADR_TWTOK_HEADERS_H
#define ADR_TWTOK_HEADERS_H
#include "twtok/layout.h"
#include "twtok/shapes.h"

enum { ADR_MAX_COLUMNS = 16384 };

struct adr_header {
    struct adr_dialect dialect;
    struct adr_row cells;   /* As they are written. */
    struct adr_str *names;  /* As adr_column_key gives them. */
    size_t *keys;           /* Their places among the shapes' keys, or SIZE_MAX. */
    struct adr_str columns; /* The names, each followed by a space. */
    bool is_spaced;         /* A space follows each delimiter. */

    /* By the names alone. */
    bool has_text, has_author;
    bool has_listed_text; /* Its name does not merely fit a pattern. */
    bool has_given_text;  /* --field names it. */
    size_t field_count;   /* How many kinds of a post's fields it lists, the title aside. */
    size_t text_column;   /* From 0, if it has one. */

    /* Once it is settled. */
    const struct adr_layout *layout;
    const struct adr_shape *shape; /* That of a row with every cell filled. */
    size_t sampled_rows;
    bool has_one_shape; /* No row can have another. */
    const char *fault;  /* Why its rows cannot be read, or NULL. */

    /* The caller's to fill. */
    struct adr_str text; /* The row as it came; absent if the columns go by number. */
    size_t line;         /* Its number; 0 for a later header. */
};

/* If ROW has a count and no cells, the columns go by number. */
struct adr_header *adr_header_of(struct adr_row row, char delimiter,
                                 const struct adr_shapes *shapes, struct adr_arena *arena);

/* Finds the layout, from the rows BELOW the header and any HINTS. */
void adr_header_settle(struct adr_header *header, struct adr_str below,
                       const struct adr_hints *hints, const struct adr_shapes *shapes,
                       struct adr_arena *arena);

/* The header of another table, if the row TEXT below CURRENT is one; else NULL. */
struct adr_header *adr_header_after(const struct adr_header *current, struct adr_str text,
                                    const struct adr_shapes *shapes, struct adr_arena *arena);

/* Gives ROW a cell for each column, absent where it is blank, and makes OBJECT of it.
 * Returns what is wrong with the row, or NULL. */
const char *adr_header_open_row(const struct adr_header *header, struct adr_row *row,
                                const struct adr_shapes *shapes, struct adr_object *object);

bool adr_names_author(struct adr_str cell);

#endif
