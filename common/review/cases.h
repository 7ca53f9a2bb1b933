/* cases.h - a post under review: a row for each drug and reaction, with its verdict. */
#ifndef ADR_REVIEW_CASES_H
#define ADR_REVIEW_CASES_H
#include "record/facts.h"
#include "review/review.h"
#include "review/verdicts.h"

struct adr_case_row {
    /* These name the row. An event without a term has "uncoded" and a hash of its words. */
    struct adr_str substance, term;
    struct adr_drug drug; /* As they were found. A lead may lack either, which is then zero. */
    struct adr_event event;
    double score;
    bool is_lead;
    bool is_shown; /* It is about one of the user's products, or the user has named none. */

    struct adr_verdict verdict;
    enum adr_meaning meaning;
    struct adr_str right_substance; /* With the reviewer's corrections. */
    struct adr_event right_event;
    bool has_serious_term;
};

/* In the order of a review. The ledger stores these values. */
enum adr_urgency { ADR_SERIOUS_CASE, ADR_LEAD, ADR_OTHER_CASE };

struct adr_case { /* It lives in its post's arena. */
    struct adr_post *post;
    struct adr_str key, created_at, first_seen;
    struct adr_facts facts;
    struct adr_relations leads;
    struct adr_case_row *rows; /* None if the post is neither a case nor a lead. */
    size_t row_count;
    bool is_confirmed; /* One has a yes. */

    /* Of the rows that are shown. */
    size_t shown_count;
    enum adr_urgency urgency;
    bool is_open;     /* One has neither a yes nor a no. */
    bool has_verdict; /* One has any. */
    bool stands;      /* One counts. */
};

struct adr_case adr_case_of(struct adr_review *review, struct adr_post *post);

/* The row of one of the post's relations or leads. */
const struct adr_case_row *adr_case_row_of(const struct adr_case *found, struct adr_relation pair);

static inline bool adr_row_counts(const struct adr_case_row *row)
{
    return row->is_lead ? row->meaning == ADR_YES : row->meaning != ADR_NO;
}

static inline bool adr_row_is_serious(const struct adr_case *found, const struct adr_case_row *row)
{
    return row->has_serious_term || adr_facts_are_serious(&found->facts);
}

/* Negative if the event has none. */
double adr_term_score_of(const struct adr_case_row *row);

/* What the census takes: the pairs as reviewed, or with adrsignal.unreviewed as they were found. */
struct adr_str adr_case_pairs(const struct adr_review *review, const struct adr_case *found);

/* From the record, or else from the dictionaries. Absent if neither has it. */
struct adr_str adr_code_of(const struct adr_review *review, const struct adr_event *event,
                           enum adr_code code);

#endif
