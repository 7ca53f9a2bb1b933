/* columns.h - the columns of the listing, and the seal by which a row shows what was typed in it.
 * A seal is a checksum for each cell that the program fills, then one for the reviewer's cells, and
 * then ":substance:term", so that a verdict finds its pair even if those cells were changed. */
#ifndef ADR_REVIEW_COLUMNS_H
#define ADR_REVIEW_COLUMNS_H
#include "review/checksums.h"
#include "review/verdicts.h"

struct adr_column {
    const char *name;
    enum adr_cell_kind kind;
};

/* The first columns, which 0.1.0 had too. */
enum adr_listing_column {
    ADR_L_ID,
    ADR_L_CREATED_AT,
    ADR_L_SUBSTANCE,
    ADR_L_TERM,
    ADR_L_VERDICT,
    ADR_L_NOTE,
    ADR_L_SERIOUS,
    ADR_L_DRUG,
    ADR_L_EVENT,
    ADR_L_TEXT,
    ADR_L_SCORE,
    ADR_L_COPIES,
    ADR_L_HLT,
    ADR_L_SOC,
    ADR_L_KEY,
    ADR_L_SEAL,
    /* A column for each fact follows these, and then the reviewer's parts of a verdict. */
    ADR_L_FIRST_SEEN,
    ADR_L_SOURCE,
    ADR_L_NEW,
    ADR_L_LEAD,
    ADR_L_EVIDENCE,
    ADR_L_TERM_SCORE,
    ADR_L_INDICATION,
    ADR_L_PT,
    ADR_L_FIRST_FACT
};

struct adr_columns {
    struct adr_column *items;
    size_t count, end_of_facts;
    size_t of_part[ADR_V_REVIEWED_AT + 1]; /* The column of each part of a verdict. */
};

/* The seal of the row that says what the listing leaves out. */
#define ADR_NOTICE_SEAL "notice"

struct adr_columns adr_listing_columns(struct adr_arena *arena);

/* Of a row's CELLS, as they are written. */
struct adr_str adr_seal_of(const struct adr_columns *columns, const struct adr_str *cells,
                           struct adr_arena *arena);

struct adr_seal {
    bool *is_changed;               /* By column, for the cells that the program fills. */
    bool is_untouched;              /* The reviewer's cells are as they were written. */
    struct adr_str substance, term; /* Absent if the seal is broken, or from 0.1.0. */
};

/* Compares a saved row with its seal. The CELLS of columns that the file lacks are absent. */
struct adr_seal adr_seal_check(const struct adr_columns *columns, const struct adr_str *cells,
                               struct adr_arena *arena);

#endif
