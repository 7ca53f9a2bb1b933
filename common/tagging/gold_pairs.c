#include "tagging/gold_pairs.h"

#include "terms/events.h"
#include "terms/substances.h"

bool adr_is_same_drug(const struct adr_drugs *drugs, const struct adr_drug *found,
                      const struct adr_drug *gold, struct adr_arena *arena)
{
    return adr_spans_overlap(&found->span, &gold->span) ||
           adr_substances_share(adr_substances_of(drugs, found->substance, arena),
                                adr_substances_of(drugs, gold->substance, arena));
}

bool adr_is_gold_pair(const struct adr_drugs *drugs, const struct adr_findings *found,
                      struct adr_relation pair, const struct adr_findings *gold,
                      struct adr_arena *arena)
{
    const struct adr_event *event = &found->events[pair.event];

    for (size_t i = 0; i < gold->relations.count; i++) {
        struct adr_relation right = gold->relations.items[i];
        const struct adr_event *marked = &gold->events[right.event];

        if ((marked->term.size ? adr_str_same(marked->term, event->term)
                               : adr_spans_overlap(&marked->span, &event->span)) &&
            adr_is_same_drug(drugs, &found->drugs[pair.drug], &gold->drugs[right.drug], arena))
            return true;
    }
    return false;
}

bool adr_gold_judges(const struct adr_gold *gold, const struct adr_map *special,
                     struct adr_str term)
{
    return gold->facts.given || !adr_term_set_has(special, term);
}

uint64_t adr_pair_key(const struct adr_findings *found, struct adr_relation pair)
{
    const struct adr_event *event = &found->events[pair.event];

    return adr_hash_pair(adr_hash(found->drugs[pair.drug].substance),
                         adr_term_key(event->term.size ? event->term : event->span.text));
}

size_t adr_count_gold_pairs(const struct adr_findings *gold, struct adr_arena *arena)
{
    struct adr_map pairs = {.arena = arena};

    for (size_t i = 0; i < gold->relations.count; i++)
        *adr_map_at(&pairs, adr_pair_key(gold, gold->relations.items[i])) = 1;
    return pairs.count;
}
