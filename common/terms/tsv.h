/* tsv.h - tables as people save them: dictionaries, word lists and maps of terms.
 * Blank rows and "# " comments are skipped, and a spreadsheet's quotes are removed.
 */
#ifndef ADR_TERMS_TSV_H
#define ADR_TERMS_TSV_H
#include "base/arena.h"
#include "base/error.h"

enum { ADR_TSV_MAX_COLUMNS = 8 };

struct adr_tsv {
    const char *path;
    size_t line;
    struct adr_str cells[ADR_TSV_MAX_COLUMNS]; /* Trimmed; absent if empty or not in the file. */

    struct adr_arena *arena;
    struct adr_str rest;
    size_t positions[ADR_TSV_MAX_COLUMNS], column_count, width;
};

/* COLUMNS lists the wanted names, with spaces between. The header is the first row that has the
 * first of them, in any case. With NULL there is no header, and each row's first cell is read.
 * Cells live as long as ARENA. */
int adr_tsv_open(struct adr_tsv *tsv, const char *path, const char *columns,
                 struct adr_arena *arena, struct adr_error *err);
bool adr_tsv_has(const struct adr_tsv *tsv, size_t column);

/* 1 for a row, 0 at the end, -1 for a row that does not fit the header. */
int adr_tsv_next(struct adr_tsv *tsv, struct adr_error *err);

#define ADR_TSV_FAULT(tsv, err, what) ADR_MISUSE(err, "%s:%zu: %s", (tsv)->path, (tsv)->line, what)

#endif
