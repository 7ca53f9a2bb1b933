/* findings.h - the drugs, events and relations of a record or of its gold. */
#ifndef ADR_RECORD_FINDINGS_H
#define ADR_RECORD_FINDINGS_H
#include "base/buffer.h"

#include <stdint.h>

enum adr_role { ADR_ROLE_NONE, ADR_REACTION, ADR_INDICATION, ADR_OTHER };

/* A term's place in the user's terminology. */
enum adr_code { ADR_PT, ADR_HLT, ADR_HLT_NAME, ADR_SOC, ADR_SOC_NAME, ADR_CODE_COUNT };

struct adr_span {
    bool placed;                   /* False when the mention has no offsets. */
    uint32_t start, end;           /* Code points. */
    uint32_t first_word, end_word; /* The tokens that it touches. */
    struct adr_str text;
};

struct adr_drug {
    struct adr_span span;
    struct adr_str substance;
    struct adr_str json; /* As it was read, so that keys of the user's own survive. */
};

struct adr_indexes {
    size_t *items;
    size_t count;
};

/* The attributes of an event, beside its span and its coding. A line here makes the member of
 * struct adr_event, and the key of that name in records:
 *     ATTRIBUTE(C type, name, form in JSON, whether later stages revise it)
 * The form is text, score, role or indexes.
 * One that they do not revise is passed on exactly as it was read. */
#define ADR_EVENT_ATTRIBUTES(ATTRIBUTE)                                                            \
    ATTRIBUTE(enum adr_role, role, role, true)                                                     \
    ATTRIBUTE(struct adr_indexes, treated_by, indexes, true) /* The drugs for an indication. */    \
    ATTRIBUTE(struct adr_str, llt, text, false)    /* In gold, it may stand in for a term. */      \
    ATTRIBUTE(double, score, score, false)         /* 1 where none was given. */                   \
    ATTRIBUTE(struct adr_str, source, text, false) /* The engine; absent in gold. */

#define ADR_EVENT_MEMBER(type, name, form, is_revised) type name;

struct adr_event {
    struct adr_span span;
    struct adr_str term;
    struct adr_str codes[ADR_CODE_COUNT];
    double term_score;
    bool coded;          /* The coder chose the term, or found none. */
    struct adr_str json; /* As it was read, so that keys of the user's own survive. */
    ADR_EVENT_ATTRIBUTES(ADR_EVENT_MEMBER)
};

struct adr_relation {
    size_t drug, event;
    double score; /* Negative for none. */
};

struct adr_relations {
    struct adr_relation *items;
    size_t count;
};

struct adr_findings {
    bool has_drugs, has_events, has_relations; /* An absent key is not an empty list. */
    struct adr_drug *drugs;
    struct adr_event *events;
    size_t drug_count, event_count;
    struct adr_relations relations;
};

struct adr_post;

/* Each reads a JSON list, which may be absent, and returns what is wrong with it or NULL.
 * Relations refer to the drugs and events of FINDINGS. */
const char *adr_drugs_parse(struct adr_str list, struct adr_post *post, struct adr_findings *out);
const char *adr_events_parse(struct adr_str list, struct adr_post *post, struct adr_findings *out);
const char *adr_relations_parse(struct adr_str list, struct adr_post *post,
                                const struct adr_findings *findings, struct adr_relations *out);

/* Each returns a JSON list. */
struct adr_str adr_drugs_json(const struct adr_findings *findings, struct adr_arena *arena);
struct adr_str adr_events_json(const struct adr_findings *findings, struct adr_arena *arena);
struct adr_str adr_relations_json(struct adr_relations relations, struct adr_arena *arena);

static inline bool adr_spans_overlap(const struct adr_span *a, const struct adr_span *b)
{
    return a->placed && b->placed && a->start < b->end && b->start < a->end;
}

#endif
