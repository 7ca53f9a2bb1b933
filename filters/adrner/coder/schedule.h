/* schedule.h - what a coder learns from: the dictionaries' names and the gold's phrases, by term.
 * Both kinds of coder learn to bring a term's phrases together, against the rest of their batch
 * (Khosla et al. 2020; Liu et al. 2021). */
#ifndef ADR_ADRNER_CODER_SCHEDULE_H
#define ADR_ADRNER_CODER_SCHEDULE_H
#include "tagging/lexicon.h"

struct adr_schedule {
    struct adr_schedule_term {
        struct adr_str *names; /* The first is its own. */
        size_t count;
    } * terms;
    size_t term_count;
    struct adr_phrase {
        struct adr_str words; /* Folded, each followed by a space. */
        uint32_t term;
    } * phrases;
    float *chances; /* By phrase, of being drawn in an epoch. */
    size_t count;
};

int adr_schedule_make(struct adr_schedule *schedule, const struct adr_training_set *set,
                      struct adr_error *err);

/* A name of the phrase's term: half the time the term's own, which is all that a licensed
 * terminology may have. */
struct adr_str adr_schedule_partner(const struct adr_schedule *schedule, struct adr_phrase phrase,
                                    uint64_t *random);

#endif
