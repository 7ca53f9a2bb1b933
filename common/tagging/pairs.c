#include "tagging/pairs.h"

#include "base/hash.h"
#include "base/map.h"
#include "terms/events.h"

/* Bounds the search for further substances in a post that repeats one name over and over. */
enum { MENTIONS_FOR_EACH_WANTED = 16 };

struct mention {
    size_t drug;
    struct adr_span span;
    size_t *paired_event; /* Shared by the mentions of a substance: its latest event, plus one. */
};

struct mentions {
    struct mention *items; /* Those from metadata, then by position. */
    size_t count, unplaced;
};

static int by_position(const void *left, const void *right)
{
    const struct mention *a = left, *b = right;

    if (a->span.end != b->span.end)
        return a->span.end < b->span.end ? -1 : 1;
    return a->drug < b->drug ? -1 : 1;
}

static struct mentions mentions_of(const struct adr_findings *found, struct adr_arena *arena)
{
    struct mentions mentions = {ADR_NEW(arena, struct mention, found->drug_count),
                                found->drug_count, 0};
    size_t *paired_events = ADR_NEW(arena, size_t, found->drug_count);
    struct adr_map first_mention = {.arena = arena};

    for (size_t i = 0; i < found->drug_count; i++) {
        uint32_t *first = adr_map_at(&first_mention, adr_hash(found->drugs[i].substance));

        if (!*first)
            *first = (uint32_t)i + 1;
        mentions.items[i] = (struct mention){i, found->drugs[i].span, &paired_events[*first - 1]};
        mentions.unplaced += !found->drugs[i].span.placed;
    }
    adr_sort(mentions.items, mentions.count, sizeof *mentions.items, by_position);
    return mentions;
}

/* The first mention in the text that ends after POSITION. */
static size_t mention_after(const struct mentions *mentions, uint32_t position)
{
    size_t low = mentions->unplaced, high = mentions->count;

    while (low < high) {
        size_t middle = (low + high) / 2;

        if (mentions->items[middle].span.end > position)
            high = middle;
        else
            low = middle + 1;
    }
    return low;
}

static void pair_event(const struct mentions *mentions, size_t event, const struct adr_span *span,
                       size_t nearest, struct adr_pairs *pairs, struct adr_arena *arena)
{
    const struct mention *items = mentions->items;
    size_t after = mention_after(mentions, span->start), before = after, rank = 0;

    for (size_t tried = 0;
         tried < mentions->count && rank < nearest && tried / MENTIONS_FOR_EACH_WANTED < nearest;
         tried++) {
        const struct mention *mention = &items[tried];

        if (tried >= mentions->unplaced) {
            bool goes_back = after == mentions->count ||
                             (before > mentions->unplaced &&
                              (int64_t)span->first_word - items[before - 1].span.end_word <=
                                  (int64_t)items[after].span.first_word - span->end_word);

            mention = goes_back ? &items[--before] : &items[after++];
        }
        if (*mention->paired_event == event + 1)
            continue;
        *mention->paired_event = event + 1;
        ADR_APPEND(arena, pairs->items, pairs->count,
                   (struct adr_pair){mention->drug, event, rank++});
    }
}

struct adr_pairs adr_pairs_of(const struct adr_post *post, size_t nearest, struct adr_arena *arena)
{
    const struct adr_findings *found = &post->found;
    struct adr_map placed_terms = {.arena = arena};
    struct adr_pairs pairs = {0};

    if (!found->drug_count || !found->event_count)
        return pairs;
    struct mentions mentions = mentions_of(found, arena);
    for (size_t i = 0; i < found->event_count; i++)
        if (found->events[i].span.placed && found->events[i].term.data)
            *adr_map_at(&placed_terms, adr_term_key(found->events[i].term)) = 1;
    for (size_t i = 0; i < found->event_count; i++)
        if (found->events[i].span.placed || !adr_term_set_has(&placed_terms, found->events[i].term))
            pair_event(&mentions, i, &found->events[i].span, nearest, &pairs, arena);
    return pairs;
}
