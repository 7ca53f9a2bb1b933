/* tsv.h - small tables as people save them: dictionaries, word lists and maps of terms.
 * The header shows the delimiter. Blank rows and "# " comments are skipped. */
#ifndef ADR_TERMS_TSV_H
#define ADR_TERMS_TSV_H
#include "base/error.h"
#include "text/csv.h"

enum { ADR_TSV_MAX_COLUMNS = 16 };

struct adr_tsv {
    const char *path;
    size_t line;
    struct adr_str cells[ADR_TSV_MAX_COLUMNS]; /* Trimmed; absent if empty or not in the file. */

    struct adr_arena *arena;
    struct adr_str rest, header;
    struct adr_dialect dialect;
    struct adr_row row;
    size_t positions[ADR_TSV_MAX_COLUMNS], column_count, next_line;
};

/* COLUMNS lists the wanted names, with spaces between; a name may have other spellings after a
 * slash. The header is the first row that has the first of them, however it is spelt. With NULL
 * there is no header, and each row's first cell is read. ENCODING is optional. Cells live as long
 * as ARENA.
 */
int adr_tsv_open(struct adr_tsv *tsv, const char *path, const char *encoding, const char *columns,
                 struct adr_arena *arena, struct adr_error *err);
/* The same over TEXT, whatever its encoding. PATH is for messages. */
int adr_tsv_over(struct adr_tsv *tsv, const char *path, struct adr_str text, const char *columns,
                 struct adr_arena *arena, struct adr_error *err);

bool adr_tsv_has(const struct adr_tsv *tsv, size_t column);

/* 1 for a row, 0 at the end, -1 for a row that does not fit the header. */
int adr_tsv_next(struct adr_tsv *tsv, struct adr_error *err);

#define ADR_TSV_FAULT(tsv, err, what) ADR_MISUSE(err, "%s:%zu: %s", (tsv)->path, (tsv)->line, what)

#endif
