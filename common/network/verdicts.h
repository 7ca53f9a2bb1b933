/* verdicts.h - from a reading to spans, and to what the heads say of each span and of the post. */
#ifndef ADR_NETWORK_VERDICTS_H
#define ADR_NETWORK_VERDICTS_H
#include "network/link_head.h"
#include "network/reading.h"

enum { ADR_RANKED_TERMS = 4 };

struct adr_verdict {
    struct adr_event_span span;
    float reaction, indication; /* The probability that the span is one. */
    float two_terms, two_drugs;
    struct adr_ranked_term {
        uint32_t choice;
        float probability;
    } terms[ADR_RANKED_TERMS]; /* The likeliest first. */
    struct adr_blame {
        size_t drug;       /* The likeliest mention of a substance. */
        float probability; /* Of all its mentions. */
    } * blames;            /* The likeliest first. */
    size_t blame_count;
};

struct adr_verdicts {
    struct adr_verdict *items;
    size_t count;
};

/* Appends the stretches that may be events, in order, with only their `span` set. */
void adr_find_spans(const struct adr_reading *reading, struct adr_verdicts *verdicts);

/* Where a placed event stands. One without a place gets the word most like a reaction. */
struct adr_event_span adr_span_of_event(const struct adr_reading *reading,
                                        const struct adr_event *event);

/* Each fills in a part of VERDICTS from their spans. The first does all but the terms. */
void adr_judge_spans(const struct adr_reading *reading, struct adr_verdicts verdicts);
void adr_judge_terms(const struct adr_reading *reading, struct adr_verdicts verdicts);

/* The probability that the span has the term of this RANK, or is due to the substance of that
 * rank. A span may have two of either, so these may add up to more than one. */
float adr_term_probability(const struct adr_verdict *verdict, size_t rank);
float adr_blame_probability(const struct adr_verdict *verdict, size_t rank);

struct adr_facts adr_facts_of(const struct adr_reading *reading);

#endif
