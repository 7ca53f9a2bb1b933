/* matching.h - which gold items were found, and which found items are right. */
#ifndef ADR_ADREVAL_MATCHING_H
#define ADR_ADREVAL_MATCHING_H
#include "adreval/answer.h"

typedef bool adr_fits(const struct adr_item *gold, const struct adr_item *found);

struct adr_comparison {
    struct adr_items gold, found;
    bool *recalled, *right; /* By gold item, and by found item. */
};

/* The largest matching in which no item is used twice. */
struct adr_comparison adr_match_one_to_one(struct adr_items gold, struct adr_items found,
                                           adr_fits *fits, struct adr_arena *arena);

/* Each item that fits any on the other side counts, as in Gattepaille et al. 2020. */
struct adr_comparison adr_match_any(struct adr_items gold, struct adr_items found, adr_fits *fits,
                                    struct adr_arena *arena);

/* Appends ITEM unless the same is there already. */
void adr_items_add(struct adr_items *set, struct adr_item item, struct adr_arena *arena);

static inline bool adr_spans_equal(const struct adr_span *a, const struct adr_span *b)
{
    return a->start == b->start && a->end == b->end;
}

#endif
