#include "adreval/matching.h"

struct matcher {
    struct adr_comparison comparison;
    adr_fits *fits;
    size_t *partner; /* By found item. */
    bool *tried;
};

static struct adr_comparison unmatched(struct adr_items gold, struct adr_items found,
                                       struct adr_arena *arena)
{
    return (struct adr_comparison){gold, found, ADR_NEW(arena, bool, gold.count),
                                   ADR_NEW(arena, bool, found.count)};
}

/* Kuhn's algorithm: take a free item, or one whose partner can move to another. */
static bool place(struct matcher *matcher, size_t gold)
{
    struct adr_comparison *comparison = &matcher->comparison;

    for (size_t i = 0; i < comparison->found.count; i++) {
        if (matcher->tried[i] ||
            !matcher->fits(&comparison->gold.items[gold], &comparison->found.items[i]))
            continue;
        matcher->tried[i] = true;
        if (!comparison->right[i] || place(matcher, matcher->partner[i])) {
            matcher->partner[i] = gold;
            return comparison->right[i] = true;
        }
    }
    return false;
}

struct adr_comparison adr_match_one_to_one(struct adr_items gold, struct adr_items found,
                                           adr_fits *fits, struct adr_arena *arena)
{
    struct matcher matcher = {unmatched(gold, found, arena), fits,
                              ADR_NEW(arena, size_t, found.count),
                              ADR_NEW(arena, bool, found.count)};

    for (size_t i = 0; i < gold.count; i++) {
        memset(matcher.tried, false, found.count);
        matcher.comparison.recalled[i] = place(&matcher, i);
    }
    return matcher.comparison;
}

struct adr_comparison adr_match_any(struct adr_items gold, struct adr_items found, adr_fits *fits,
                                    struct adr_arena *arena)
{
    struct adr_comparison comparison = unmatched(gold, found, arena);

    for (size_t g = 0; g < gold.count; g++)
        for (size_t f = 0; f < found.count; f++)
            if (fits(&gold.items[g], &found.items[f]))
                comparison.recalled[g] = comparison.right[f] = true;
    return comparison;
}

void adr_items_add(struct adr_items *set, struct adr_item item, struct adr_arena *arena)
{
    for (size_t i = 0; i < set->count; i++) {
        const struct adr_item *other = &set->items[i];

        if (adr_spans_equal(&item.span, &other->span) &&
            adr_spans_equal(&item.drug_span, &other->drug_span) &&
            adr_str_equal(item.term, other->term) &&
            adr_substances_equal(item.substances, other->substances))
            return;
    }
    ADR_APPEND(arena, set->items, set->count, item);
}
