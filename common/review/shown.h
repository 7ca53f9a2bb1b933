/* shown.h - a case's words as a reviewer may see them, with handles and links masked. */
#ifndef ADR_REVIEW_SHOWN_H
#define ADR_REVIEW_SHOWN_H
#include "review/cases.h"

struct adr_shown {
    const struct adr_case *found;
    struct adr_str id; /* Empty if it names the author. */
    struct adr_str text, source;
    size_t copies;
    uint32_t *places; /* Where each byte of the post went in `text`. */
};

struct adr_shown adr_shown_of(const struct adr_case *found);

/* A part of `text` if the span is placed. */
struct adr_str adr_shown_span(const struct adr_shown *shown, const struct adr_span *span);

/* The sentence that has the row's reaction, or else its drug. Not placed if neither is. */
struct adr_span adr_row_sentence(const struct adr_case *found, const struct adr_case_row *row);

/* What the post says that the row's drug is taken for: the terms, or the words AS_WRITTEN. */
struct adr_str adr_indication_of(const struct adr_shown *shown, const struct adr_case_row *row,
                                 bool as_written);

/* The value of the fact or detail that has this KEY, "yes" for a flag; else empty. */
struct adr_str adr_shown_fact(const struct adr_shown *shown, const char *key);

/* Each of those keys once. */
struct adr_list adr_fact_keys(struct adr_arena *arena);

#endif
