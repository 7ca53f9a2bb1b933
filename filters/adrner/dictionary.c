/* dictionary.c - events by their names in the dictionaries. */
#include "adrner/engine.h"

static const void *load(const struct adr_setup *setup, const struct adr_lexicon *lexicon,
                        struct adr_error *err)
{
    (void)setup;
    (void)err;
    return lexicon->events;
}

static void find(const void *engine, struct adr_scans scans)
{
    const struct adr_events *events = engine;

    for (const struct adr_scan *scan = scans.items; scan < scans.items + scans.count; scan++) {
        struct adr_post *post = scan->post;

        for (size_t i = 0; i < scan->events.count; i++) {
            struct adr_match match = scan->events.items[i];

            ADR_APPEND(
                post->arena, post->found.events, post->found.event_count,
                (struct adr_event){.span = adr_post_span_of_words(post, match.first, match.end),
                                   .term = events->terms[match.entry].name,
                                   .score = 1});
        }
    }
}

const struct adr_event_engine adr_dictionary_engine = {"dictionary", load, .find = find};
