#include "repeats/groups.h"

#include "base/hash.h"
#include "base/map.h"

/* A band that very many posts share is compared with only this many of them. */
enum { MAX_COMPARISONS = 16 };

enum clue { SAME_POST = 1, NAMED, EDITED, LONG_GIST, SHORT_GIST, START };
enum closeness { GROUP, FAMILY, VERSIONS };

struct grouping {
    struct adr_copy *copies;
    size_t count;
    struct adr_arena pass; /* Holds `firsts`, which is emptied often to save memory. */
    struct adr_map firsts; /* By clue, the copy that it leads to, plus one. */
    size_t *parents[VERSIONS + 1];
};

/* What a copy calls itself and others. Unlike hashes, these numbers are equal only for equal ids.
 */
struct names {
    uint64_t id, repost_of, edit_of;
};

static void begin_pass(struct grouping *grouping)
{
    adr_arena_reset(&grouping->pass);
    grouping->firsts = (struct adr_map){.arena = &grouping->pass};
    adr_map_reserve(&grouping->firsts, grouping->count);
}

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

/* HASH, unless another id has had it. A trace that has lost its ID takes the hash on trust. */
static uint64_t distinct(struct grouping *grouping, const struct adr_str ***ids, size_t *count,
                         uint64_t hash, const struct adr_str *id)
{
    for (; hash && id->data; hash = adr_hash_mix(hash)) {
        uint32_t *place = adr_map_at(&grouping->firsts, hash);

        if (!*place) {
            ADR_APPEND(&grouping->pass, *ids, *count, id);
            *place = (uint32_t)*count;
        }
        /* NOLINTNEXTLINE(clang-analyzer-core.NullDereference): each place has its id. */
        if (adr_str_equal(*(*ids)[*place - 1], *id))
            break;
    }
    return hash;
}

static const struct names *names_of(struct grouping *grouping, struct adr_arena *arena)
{
    struct names *names = ADR_NEW(arena, struct names, grouping->count);
    const struct adr_str **ids = NULL;
    size_t count = 0;

    begin_pass(grouping);
    for (size_t i = 0; i < grouping->count; i++) {
        const struct adr_copy *copy = &grouping->copies[i];

        names[i].id = distinct(grouping, &ids, &count, copy->print.id, &copy->id);
        names[i].repost_of =
            distinct(grouping, &ids, &count, copy->print.repost_of, &copy->repost_of);
        names[i].edit_of = distinct(grouping, &ids, &count, copy->print.edit_of, &copy->edit_of);
    }
    return names;
}

/* 0 unless the post's id and time could show that another text is a correction of it. */
static uint64_t correction_clue(const struct adr_copy *copy)
{
    if (!copy->print.word_count || (!copy->created_at.size && !adr_is_network_id(copy->id)))
        return 0;
    return adr_hash_pair(adr_hash_pair(copy->print.id, adr_hash(copy->created_at)),
                         adr_findings_hash(&copy->print));
}

static void join_copies(struct grouping *grouping, const struct names *names)
{
    begin_pass(grouping);
    for (size_t i = 0; i < grouping->count; i++) {
        const struct adr_fingerprint *print = &grouping->copies[i].print;

        meet(grouping, i, SAME_POST,
             adr_hash_pair(adr_hash_pair(names[i].id, print->text), print->drugs), VERSIONS);
    }
    begin_pass(grouping);
    for (size_t i = 0; i < grouping->count; i++) {
        uint64_t clue = correction_clue(&grouping->copies[i]);
        uint32_t *last = clue ? adr_map_at(&grouping->firsts, clue) : NULL;

        if (last && *last && names[*last - 1].id == names[i].id &&
            adr_could_be_correction(&grouping->copies[*last - 1].print, &grouping->copies[i].print))
            join(grouping, i, *last - 1, VERSIONS);
        if (last)
            *last = (uint32_t)i + 1;
    }
}

/* An id alone joins posts only if another record names it, or if no network could use it twice. */
static void join_by_ids(struct grouping *grouping, const struct names *names)
{
    bool names_keys = false; /* A deletion may. */

    begin_pass(grouping);
    for (size_t i = 0; i < grouping->count; i++) {
        if (names[i].repost_of)
            meet(grouping, i, NAMED, names[i].repost_of, FAMILY);
        if (names[i].edit_of)
            meet(grouping, i, EDITED, names[i].edit_of, VERSIONS);
        if (grouping->copies[i].form == ADR_DELETION) {
            meet(grouping, i, NAMED, names[i].id, FAMILY);
            names_keys |= adr_is_post_key(grouping->copies[i].id);
        }
    }
    for (size_t i = 0; i < grouping->count; i++) {
        const struct adr_fingerprint *print = &grouping->copies[i].print;
        const uint64_t known_as[] = {
            names[i].id, names[i].edit_of, print->status_id,
            names_keys ? adr_hash(adr_copy_key(&grouping->copies[i], &grouping->pass)) : 0};

        if (print->has_global_id || is_met(grouping, EDITED, names[i].id))
            meet(grouping, i, EDITED, names[i].id, VERSIONS);
        for (size_t k = 0; k < ADR_COUNT(known_as); k++)
            if (known_as[k] && is_met(grouping, NAMED, known_as[k]))
                meet(grouping, i, NAMED, known_as[k], FAMILY);
    }
}

/* A typed "RT @" names no original, so it goes to the first post with its words. */
static void join_typed_reposts(struct grouping *grouping, enum clue clue)
{
    begin_pass(grouping);
    for (int reposts = 0; reposts < 2; reposts++) {
        for (size_t i = 0; i < grouping->count; i++) {
            const struct adr_fingerprint *print = &grouping->copies[i].print;
            uint64_t words = clue == START ? print->start : print->gist;
            bool is_typed = adr_is_typed_repost(print);

            if (is_typed == reposts && words &&
                ((is_typed && (clue != START || print->is_cut)) || !is_met(grouping, clue, words)))
                meet(grouping, i, clue, words, FAMILY);
        }
    }
}

static void join_by_words(struct grouping *grouping, struct adr_arena *arena)
{
    uint32_t *earlier = ADR_NEW(arena, uint32_t, grouping->count); /* In its band, plus one. */
    bool *is_repeat = ADR_NEW(arena, bool, grouping->count);

    begin_pass(grouping);
    for (size_t i = 0; i < grouping->count; i++) {
        const struct adr_fingerprint *print = &grouping->copies[i].print;
        uint64_t gist = adr_hash_pair(print->gist, print->drugs);

        is_repeat[i] = is_met(grouping, LONG_GIST, gist);
        if (print->is_long)
            meet(grouping, i, LONG_GIST, gist, GROUP);
    }
    for (size_t band = 0; band < ADR_MAX_BANDS; band++) {
        begin_pass(grouping);
        for (size_t i = 0; i < grouping->count; i++) {
            const struct adr_fingerprint *print = &grouping->copies[i].print;

            if (is_repeat[i] || band >= print->band_count)
                continue;
            uint32_t *latest = adr_map_at(
                &grouping->firsts, adr_hash_pair(adr_findings_hash(print), print->bands[band]));
            uint32_t other = earlier[i] = *latest;

            *latest = (uint32_t)i + 1;
            for (size_t tried = 0; other && tried < MAX_COMPARISONS;
                 tried++, other = earlier[other - 1])
                if (root_of(grouping->parents[GROUP], i) !=
                        root_of(grouping->parents[GROUP], other - 1) &&
                    adr_fingerprints_near(print, &grouping->copies[other - 1].print))
                    join(grouping, i, other - 1, GROUP);
        }
    }
}

void adr_group_copies(struct adr_copies copies)
{
    struct grouping grouping = {copies.items, .count = copies.count};
    struct adr_arena arena = {0};
    const struct names *names = names_of(&grouping, &arena);

    for (enum closeness closeness = GROUP; closeness <= VERSIONS; closeness++) {
        grouping.parents[closeness] = ADR_NEW(&arena, size_t, copies.count);
        for (size_t i = 0; i < copies.count; i++)
            grouping.parents[closeness][i] = i;
    }
    join_copies(&grouping, names);
    join_by_ids(&grouping, names);
    join_typed_reposts(&grouping, SHORT_GIST);
    join_typed_reposts(&grouping, START);
    join_by_words(&grouping, &arena);
    for (size_t i = 0; i < copies.count; i++) {
        copies.items[i].version = (uint32_t)root_of(grouping.parents[VERSIONS], i);
        copies.items[i].family = (uint32_t)root_of(grouping.parents[FAMILY], i);
        copies.items[i].group = (uint32_t)root_of(grouping.parents[GROUP], i);
    }
    adr_arena_release(&grouping.pass);
    adr_arena_release(&arena);
}

struct adr_links adr_links_of(const struct adr_copy *copy, struct adr_arena *scratch)
{
    const struct adr_fingerprint *print = &copy->print;
    bool is_typed = adr_is_typed_repost(print);
    const struct adr_link all[ADR_MAX_LINKS] = {
        {adr_hash(adr_copy_key(copy, scratch)), true},
        {correction_clue(copy), true},
        {print->id, print->has_global_id || copy->form == ADR_DELETION},
        {print->status_id, false},
        {print->repost_of, true},
        {print->edit_of, true},
        {print->gist, is_typed || print->is_long},
        {print->start, is_typed && print->is_cut},
    };
    struct adr_links links = {0};

    for (size_t i = 0; i < ADR_MAX_LINKS; i++)
        if (all[i].hash)
            links.items[links.count++] = all[i];
    return links;
}
