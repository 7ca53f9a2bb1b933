/* cases.h - a case as a reviewer sees it: masked, with a row for each drug and reaction. */
#ifndef ADR_ADRREPORT_CASES_H
#define ADR_ADRREPORT_CASES_H
#include "record/post.h"

struct adr_case_row {
    struct adr_str substance;
    struct adr_str term;        /* For an event without one, "uncoded" and a hash of its words. */
    struct adr_str drug, event; /* As written, masked. */
    struct adr_str hlt, soc;
    double score;
    bool is_serious, is_coded;
};

enum adr_highlight { ADR_PLAIN_RUN, ADR_DRUG_RUN, ADR_REACTION_RUN };

struct adr_case {
    struct adr_str key, created_at;
    struct adr_str id, text;   /* The text is masked, and an id that names its author is empty. */
    struct adr_str stands_for; /* JSON: the keys of the copies that adruniq collapsed into it. */
    struct adr_run_of_text {
        size_t end; /* Bytes. */
        enum adr_highlight highlight;
    } * runs;
    struct adr_case_row *rows;
    size_t run_count, row_count;
    size_t copies, order;
    bool is_serious;
};

struct adr_cases {
    struct adr_case *items;
    size_t count;
};

struct adr_map;

/* The result lives in ARENA. */
struct adr_case adr_case_of(const struct adr_post *post, const struct adr_map *serious,
                            struct adr_arena *arena);

/* What names an event in the listing and in verdicts. */
struct adr_str adr_row_term(const struct adr_event *event, struct adr_arena *arena);

/* Serious ones first, and then the newest. */
void adr_cases_sort(struct adr_cases cases);

#endif
