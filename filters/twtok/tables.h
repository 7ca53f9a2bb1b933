/* tables.h - CSV and TSV: finding the header, and reading each row as an object. */
#ifndef ADR_TWTOK_TABLES_H
#define ADR_TWTOK_TABLES_H
#include "stream/document.h"
#include "text/csv.h"
#include "twtok/draft.h"

struct adr_header {
    struct adr_dialect dialect;
    struct adr_str *keys;   /* Of the columns, as JSON. */
    struct adr_str columns; /* The same, as one JSON string. */
    struct adr_str text;    /* The row as it came; absent if the columns go by number. */
    size_t line;            /* Its number. */
    bool is_spaced;         /* A space follows each delimiter. */
};

/* Looks in the START of a file for a row that names a column of text. Only if the file IS_TABLE
 * for sure may a lone name be that row after the first. NULL if there is none. */
const struct adr_header *adr_header_find(struct adr_str start, bool is_table,
                                         const struct adr_shapes *shapes, struct adr_arena *arena);

/* The --field that no column answers to, or NULL. */
const char *adr_header_lacks(const struct adr_header *header, const struct adr_shapes *shapes);

/* The dialect in which START looks like rows of cells, and not like prose; else one of no columns.
 */
struct adr_dialect adr_guess_dialect(struct adr_str start);

struct adr_table_framer {
    struct adr_framer framer;
    struct adr_dialect dialect;
};

struct adr_table_framer adr_table_framer_of(struct adr_dialect dialect);

/* Returns what is wrong with the row, or NULL. */
const char *adr_read_row(const struct adr_drafting *drafting, const struct adr_header *header,
                         struct adr_str text);

#endif
