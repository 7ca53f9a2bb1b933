#include "adrner/coder/schedule.h"

#include <math.h>

/* About this many of a term's dictionary names are drawn in an epoch. Braces make some have
 * hundreds. */
static const float NAMES_DRAWN = 8;

static struct adr_str words_of(struct adr_str text, struct adr_arena *arena)
{
    return adr_words_join(adr_words_of(text, arena), arena);
}

static struct adr_schedule_term *add_phrase(struct adr_schedule *schedule, struct adr_map *by_term,
                                            struct adr_str words, struct adr_str term)
{
    struct adr_arena *arena = by_term->arena;
    uint32_t *place = adr_map_at(by_term, adr_term_key(term));

    if (!*place || !schedule->terms) {
        struct adr_schedule_term added = {0};

        ADR_APPEND(arena, added.names, added.count, words_of(term, arena));
        ADR_APPEND(arena, schedule->terms, schedule->term_count, added);
        *place = (uint32_t)schedule->term_count;
    }
    ADR_APPEND(arena, schedule->phrases, schedule->count, (struct adr_phrase){words, *place - 1});
    return &schedule->terms[*place - 1];
}

static uint64_t key_of(struct adr_phrase phrase)
{
    return adr_hash_pair(phrase.term, adr_hash(phrase.words));
}

int adr_schedule_make(struct adr_schedule *schedule, const struct adr_training_set *set,
                      struct adr_error *err)
{
    struct adr_arena *arena = set->training->setup.arena;
    const struct adr_events *events = set->lexicon->events;
    struct adr_map by_term = {.arena = arena}, repeats = {.arena = arena};

    *schedule = (struct adr_schedule){0};
    for (const struct adr_event_name *name = events->listed;
         name < events->listed + events->listed_count; name++) {
        struct adr_schedule_term *term =
            add_phrase(schedule, &by_term, name->words, events->terms[name->entry].name);

        ADR_APPEND(arena, term->names, term->count, name->words);
    }
    for (const struct adr_scan *scan = set->train.items; scan < set->train.items + set->train.count;
         scan++)
        for (const struct adr_event *event = scan->gold->found.events;
             event < scan->gold->found.events + scan->gold->found.event_count; event++)
            if (event->term.size && event->span.text.size)
                add_phrase(schedule, &by_term, words_of(event->span.text, arena), event->term);
    if (!schedule->count)
        return ADR_FAIL(err, "the coder needs a dictionary of events, or gold events with terms");
    schedule->chances = ADR_NEW(arena, float, schedule->count);
    for (size_t i = events->listed_count; i < schedule->count; i++)
        ++*adr_map_at(&repeats, key_of(schedule->phrases[i]));
    for (size_t i = 0; i < schedule->count;
         i++) /* Drawing "nausea" thousands of times teaches little. */
        schedule->chances[i] =
            i < events->listed_count
                ? NAMES_DRAWN / (float)schedule->terms[schedule->phrases[i].term].count
                : 1 / sqrtf((float)adr_map_get(&repeats, key_of(schedule->phrases[i])));
    return 0;
}

struct adr_str adr_schedule_partner(const struct adr_schedule *schedule, struct adr_phrase phrase,
                                    uint64_t *random)
{
    const struct adr_schedule_term *term = &schedule->terms[phrase.term];

    return term->names[adr_random(random) % 2 ? 0 : adr_random(random) % term->count];
}
