/* dictionary.c - events by their names in the dictionaries. */
#include "adrner/engine.h"

static const void *load(const struct adr_setup *setup, const struct adr_lexicon *lexicon,
                        struct adr_error *err)
{
    (void)setup;
    (void)err;
    return lexicon->events;
}

static void find_in_post(const struct adr_events *events, struct adr_post *post)
{
    struct adr_findings *found = &post->found;
    struct adr_matches drugs = {0};

    for (size_t i = 0; i < found->drug_count; i++)
        if (found->drugs[i].span.placed)
            ADR_APPEND(post->arena, drugs.items, drugs.count,
                       (struct adr_match){.first = found->drugs[i].span.first_word,
                                          .end = found->drugs[i].span.end_word});
    struct adr_matches matches = adr_events_find(events, adr_post_words(post), drugs, post->arena);
    for (size_t i = 0; i < matches.count; i++) {
        struct adr_match match = matches.items[i];

        ADR_APPEND(post->arena, found->events, found->event_count,
                   (struct adr_event){.span = adr_post_span_of_words(post, match.first, match.end),
                                      .term = events->terms[match.entry].name,
                                      .score = 1});
    }
}

static void find(const void *events, struct adr_post *posts, size_t count)
{
    for (size_t i = 0; i < count; i++)
        find_in_post(events, &posts[i]);
}

const struct adr_event_engine adr_dictionary_engine = {"dictionary", load, find, NULL};
