#include "adruniq/groups.h"

#include "base/hash.h"
#include "base/map.h"

/* A band that very many posts share is compared with only this many of them. */
enum { MAX_COMPARISONS = 16 };

enum clue { SAME_POST = 1, NAMED, EDITED, LONG_GIST, SHORT_GIST, START, BAND };
enum closeness { GROUP, FAMILY, VERSIONS };

struct grouping {
    struct adr_copy *copies;
    size_t count;
    struct adr_map firsts; /* By clue, the copy that it leads to, plus one. */
    size_t *parents[VERSIONS + 1];
};

static size_t root_of(size_t *parents, size_t copy)
{
    while (parents[copy] != copy)
        copy = parents[copy] = parents[parents[copy]];
    return copy;
}

static void join(struct grouping *grouping, size_t a, size_t b, enum closeness closeness)
{
    for (size_t **parents = grouping->parents; parents <= grouping->parents + closeness;
         parents++) {
        size_t one = root_of(*parents, a), other = root_of(*parents, b);

        (*parents)[ADR_MAX(one, other)] = ADR_MIN(one, other);
    }
}

/* Joins COPY to the first that had this clue. */
static void meet(struct grouping *grouping, size_t copy, enum clue clue, uint64_t hash,
                 enum closeness closeness)
{
    uint32_t *first = adr_map_at(&grouping->firsts, adr_hash_pair(clue, hash));

    if (!*first)
        *first = (uint32_t)copy + 1;
    join(grouping, copy, *first - 1, closeness);
}

static bool is_met(const struct grouping *grouping, enum clue clue, uint64_t hash)
{
    return adr_map_get(&grouping->firsts, adr_hash_pair(clue, hash));
}

/* An id alone joins posts only if another post names it, or if no network could use it twice. */
static void join_by_ids(struct grouping *grouping)
{
    for (size_t i = 0; i < grouping->count; i++) {
        const struct adr_fingerprint *print = &grouping->copies[i].print;

        meet(grouping, i, SAME_POST,
             adr_hash_pair(adr_hash_pair(print->id, print->text), print->drugs), VERSIONS);
        if (print->repost_of)
            meet(grouping, i, NAMED, print->repost_of, FAMILY);
        if (print->edit_of)
            meet(grouping, i, EDITED, print->edit_of, VERSIONS);
    }
    for (size_t i = 0; i < grouping->count; i++) {
        const struct adr_fingerprint *print = &grouping->copies[i].print;

        if (print->has_global_id || is_met(grouping, EDITED, print->id))
            meet(grouping, i, EDITED, print->id, VERSIONS);
        if (is_met(grouping, NAMED, print->id))
            meet(grouping, i, NAMED, print->id, FAMILY);
        if (print->edit_of && is_met(grouping, NAMED, print->edit_of))
            meet(grouping, i, NAMED, print->edit_of, FAMILY);
    }
}

/* A typed "RT @" names no original, so it goes to the first post with its words. */
static void join_typed_reposts(struct grouping *grouping)
{
    for (int reposts = 0; reposts < 2; reposts++) {
        for (size_t i = 0; i < grouping->count; i++) {
            const struct adr_fingerprint *print = &grouping->copies[i].print;
            bool is_typed = print->is_repost && !print->repost_of;

            if (is_typed != reposts)
                continue;
            if (print->gist && (is_typed || !is_met(grouping, SHORT_GIST, print->gist)))
                meet(grouping, i, SHORT_GIST, print->gist, FAMILY);
            if (print->start &&
                ((is_typed && print->is_cut) || !is_met(grouping, START, print->start)))
                meet(grouping, i, START, print->start, FAMILY);
        }
    }
}

static void join_by_words(struct grouping *grouping, struct adr_arena *arena)
{
    uint32_t *earlier = ADR_NEW(arena, uint32_t, grouping->count * ADR_MAX_BANDS); /* Plus one. */

    for (size_t i = 0; i < grouping->count; i++) {
        const struct adr_fingerprint *print = &grouping->copies[i].print;
        uint64_t gist = adr_hash_pair(print->gist, print->drugs);
        bool is_repeat = is_met(grouping, LONG_GIST, gist);

        if (print->is_long)
            meet(grouping, i, LONG_GIST, gist, GROUP);
        for (size_t band = 0; !is_repeat && band < print->band_count; band++) {
            uint32_t *latest = adr_map_at(
                &grouping->firsts,
                adr_hash_pair(adr_hash_pair(BAND + band, print->drugs), print->bands[band]));
            uint32_t other = earlier[i * ADR_MAX_BANDS + band] = *latest;

            *latest = (uint32_t)i + 1;
            for (size_t tried = 0; other && tried < MAX_COMPARISONS;
                 tried++, other = earlier[(other - 1) * ADR_MAX_BANDS + band])
                if (adr_fingerprints_near(print, &grouping->copies[other - 1].print))
                    join(grouping, i, other - 1, GROUP);
        }
    }
}

void adr_group_copies(struct adr_copies copies, struct adr_arena *arena)
{
    struct grouping grouping = {copies.items, copies.count, .firsts = {.arena = arena}};

    for (enum closeness closeness = GROUP; closeness <= VERSIONS; closeness++) {
        grouping.parents[closeness] = ADR_NEW(arena, size_t, copies.count);
        for (size_t i = 0; i < copies.count; i++)
            grouping.parents[closeness][i] = i;
    }
    join_by_ids(&grouping);
    join_typed_reposts(&grouping);
    join_by_words(&grouping, arena);
    for (size_t i = 0; i < copies.count; i++) {
        copies.items[i].version = root_of(grouping.parents[VERSIONS], i);
        copies.items[i].family = root_of(grouping.parents[FAMILY], i);
        copies.items[i].group = root_of(grouping.parents[GROUP], i);
    }
}

/* Twitter gives each edit a greater id. Other networks keep the id and the time. */
static bool is_later_edit(const struct adr_copy *copy, const struct adr_copy *than)
{
    int order = adr_str_compare(copy->created_at, than->created_at);

    if (copy->print.is_repost != than->print.is_repost)
        return than->print.is_repost;
    if (!copy->print.edit_of != !than->print.edit_of)
        return copy->print.edit_of;
    if (!order && !copy->print.is_keyed) /* Keyed ids have no order. */
        order = copy->id.size != than->id.size ? (copy->id.size > than->id.size ? 1 : -1)
                                               : adr_str_compare(copy->id, than->id);
    return order ? order > 0 : copy->print.text != than->print.text;
}

/* A post without a time counts as the latest. */
static bool is_more_original(const struct adr_copy *copy, const struct adr_copy *than)
{
    if (copy->print.is_repost != than->print.is_repost)
        return than->print.is_repost;
    return copy->created_at.size &&
           (!than->created_at.size || adr_str_compare(copy->created_at, than->created_at) < 0);
}

const size_t *adr_latest_versions(struct adr_copies copies, struct adr_arena *arena)
{
    size_t *latest = ADR_NEW(arena, size_t, copies.count);

    for (size_t i = 0; i < copies.count; i++) {
        const struct adr_copy *copy = &copies.items[i];

        if (copy->version == i || is_later_edit(copy, &copies.items[latest[copy->version]]))
            latest[copy->version] = i;
    }
    return latest;
}

const size_t *adr_choose_copies(struct adr_copies copies, struct adr_arena *arena)
{
    const size_t *latest = adr_latest_versions(copies, arena);
    size_t *chosen = ADR_NEW(arena, size_t, copies.count);

    for (size_t i = 0; i < copies.count; i++) {
        const struct adr_copy *copy = &copies.items[i];

        if (copy->group == i || is_more_original(copy, &copies.items[chosen[copy->group]]))
            chosen[copy->group] = i;
    }
    for (size_t i = 0; i < copies.count; i++)
        chosen[i] = latest[copies.items[chosen[i]].version];
    return chosen;
}
