/* headers.h - what a row of column names says, and the object that it makes of a row below. */
#ifndef ADR_TWTOK_HEADERS_H
#define ADR_TWTOK_HEADERS_H
#include "twtok/shapes.h"

enum { ADR_MAX_COLUMNS = 16384 };

struct adr_header {
    struct adr_dialect dialect;
    struct adr_str *names;  /* As adr_column_key gives them. */
    struct adr_str *keys;   /* The same, as JSON. */
    struct adr_str columns; /* The same, as one JSON string. */
    bool is_spaced;         /* A space follows each delimiter. */
    bool has_text, has_author;
    size_t field_count; /* How many of a post's fields it names, the title aside. */
    size_t text_column; /* From 0, if it has one. */
    const char *fault;  /* Why its rows cannot be read, or NULL. */

    /* The caller's to fill. */
    struct adr_str text; /* The row as it came; absent if the columns go by number. */
    size_t line;         /* Its number; 0 for a later header. */
    size_t count_key;    /* If not 0, the key of a column that counts reposts, and flags none. */
};

/* If ROW has a count and no cells, the columns go by number. */
struct adr_header *adr_header_of(struct adr_row row, char delimiter,
                                 const struct adr_shapes *shapes, struct adr_arena *arena);

/* The header of another table, if the row TEXT below CURRENT is one; else NULL. */
struct adr_header *adr_header_after(const struct adr_header *current, struct adr_str text,
                                    const struct adr_shapes *shapes, struct adr_arena *arena);

/* Empty cells are left out. Returns what is wrong with the row, or NULL. */
const char *adr_header_open_row(const struct adr_header *header, struct adr_row row,
                                const struct adr_shapes *shapes, struct adr_object *object);

bool adr_names_author(struct adr_str cell);

/* A number, date or time. */
bool adr_is_figure(struct adr_str cell);

#endif
