/* selection.h - which cases a bounded view shows, and in what order. */
#ifndef ADR_REVIEW_SELECTION_H
#define ADR_REVIEW_SELECTION_H
#include "review/casebook.h"

struct adr_selection {
    struct adr_selected {
        int64_t number, order;
        struct adr_str first_seen, created_at;
        enum adr_urgency urgency;
        enum { ADR_NEW_CASE, ADR_OLDER_CASE, ADR_REVIEWED_CASE } standing;
    } * items;
    size_t count;

    size_t total, open_total;   /* With those that are left out. */
    size_t open_count;          /* Of those that are selected. */
    struct adr_str last_review; /* The latest `first_seen` of a case that has a verdict. */
};

enum adr_cost { ADR_LISTING_ROWS, ADR_PAGE_BYTES };

/* Half of the BUDGET goes to the open cases that came in last, and the rest to the most urgent open
 * ones. What remains goes to those that have been reviewed. */
struct adr_selection adr_select_cases(struct adr_review *review, enum adr_cost cost, size_t budget,
                                      struct adr_arena *arena);

/* What the selection leaves out, and how to get it. Empty if it is whole. */
struct adr_str adr_omission_notice(const struct adr_selection *selection, struct adr_arena *arena);

#endif
