/* pairs.h - which drugs an event is tried with. */
#ifndef ADR_TAGGING_PAIRS_H
#define ADR_TAGGING_PAIRS_H
#include "record/post.h"

struct adr_pair {
    size_t drug, event;
    size_t rank; /* Of the drug, among those tried with this event; 0 is the nearest. */
};

struct adr_pairs {
    struct adr_pair *items;
    size_t count;
};

/* Pairs each event with the nearest mention of each of its NEAREST substances. A drug from
 * metadata comes first. An event without offsets is left out if one with them has its term. */
struct adr_pairs adr_pairs_of(const struct adr_post *post, size_t nearest, struct adr_arena *arena);

#endif
