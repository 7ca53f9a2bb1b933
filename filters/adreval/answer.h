/* answer.h - what the gold or a record says of a post, in the form that scoring compares. */
#ifndef ADR_ADREVAL_ANSWER_H
#define ADR_ADREVAL_ANSWER_H
#include "record/facts.h"
#include "stage/stage.h"
#include "terms/events.h"
#include "terms/substances.h"

/* One thing to find. The fields that a level does not compare are zero. */
struct adr_item {
    struct adr_span span, drug_span;
    struct adr_str term; /* Lower case, remapped; "uncoded ..." if there is none. */
    struct adr_str hlt;  /* The term again where the hierarchy lacks it. */
    struct adr_substances substances;
    bool is_serious; /* The term is in terms.serious. */
};

struct adr_items {
    struct adr_item *items;
    size_t count;
};

struct adr_answer {
    bool flagged; /* The post is a report. */
    struct adr_findings found;
    struct adr_item *drugs, *events; /* One for each of `found`. */
    struct adr_facts facts;
};

/* How names are compared, and what is left out. */
struct adr_convention {
    const struct adr_drugs *drugs;
    const struct adr_events *events;
    struct adr_map serious;
    struct adr_map remap; /* From a term's key to a place in `targets`, plus one. */
    struct adr_str *targets;
    size_t target_count;
    struct adr_substances only; /* Empty for all. */
};

int adr_convention_load(struct adr_convention *convention, const struct adr_setup *setup,
                        struct adr_error *err);

/* With `only` set, an answer keeps those drugs alone, and the reactions that are paired with
 * them; a post whose reactions all belong to other drugs is then no report, and has no facts. */
struct adr_answer adr_answer_of(const struct adr_convention *convention,
                                const struct adr_findings *found, const struct adr_facts *facts,
                                bool flagged, struct adr_arena *arena);

bool adr_convention_admits(const struct adr_convention *convention, const struct adr_item *drug);

#endif
