/* training.c - tuning the sentence encoder to bring a term's phrases together, against the rest of
 * their share (Khosla et al. 2020; Liu et al. 2021). coder.h declares this. */
#include "adrner/coder/coder.h"
#include "encoder/phrases.h"
#include "encoder/tuning.h"

enum { SHARE = 128, SAMPLE = 128 };

/* About this many of a term's dictionary names are drawn in an epoch. Braces make some have
 * hundreds. */
static const float NAMES_DRAWN = 8;

struct course {
    const struct adr_base *base;
    struct adr_arena *arena;
    struct adr_map by_term;
    struct term {
        struct adr_str *names; /* The first is its own. */
        size_t count;
    } * terms;
    size_t term_count;
    struct phrase {
        struct adr_str words;
        uint32_t term;
    } * phrases;
    size_t count;
};

static struct adr_str words_of(struct adr_str text, struct adr_arena *arena)
{
    return adr_words_join(adr_words_of(text, arena), arena);
}

static struct term *add_phrase(struct course *course, struct adr_str words, struct adr_str term)
{
    uint32_t *place = adr_map_at(&course->by_term, adr_term_key(term));

    if (!*place) {
        struct term added = {0};

        ADR_APPEND(course->arena, added.names, added.count, words_of(term, course->arena));
        ADR_APPEND(course->arena, course->terms, course->term_count, added);
        *place = (uint32_t)course->term_count;
    }
    ADR_APPEND(course->arena, course->phrases, course->count, (struct phrase){words, *place - 1});
    return &course->terms[*place - 1];
}

/* Each phrase comes with a name of its term: half the time the term's own, which is all that a
 * licensed terminology may have. */
static void learn(const void *context, struct adr_share *share)
{
    const struct course *course = context;
    struct adr_arena *arena = &share->arena;
    uint32_t *terms = ADR_NEW(arena, uint32_t, 2 * share->count);
    uint64_t random = share->tape.seed;
    struct adr_pieces pieces = {0};

    for (size_t i = 0; i < share->count; i++) {
        struct phrase phrase = course->phrases[share->examples[i]];
        const struct term *term = &course->terms[terms[2 * i] = terms[2 * i + 1] = phrase.term];

        adr_pieces_add_phrase(&pieces, course->base, phrase.words, arena);
        adr_pieces_add_phrase(
            &pieces, course->base,
            term->names[adr_random(&random) % 2 ? 0 : adr_random(&random) % term->count], arena);
    }
    struct adr_matrix states = adr_transformer_run(share->transformer, pieces, &share->tape, arena);
    adr_unpool(adr_contrast(adr_pool(states, pieces, arena), terms, arena), pieces, states);
    adr_transformer_backward(share->transformer, pieces, &share->tape, states, &share->slopes);
}

int adr_coder_train(const struct adr_lesson *lesson, struct adr_error *err)
{
    const struct adr_setup *setup = &lesson->training->setup;
    const struct adr_events *events = lesson->lexicon->events;
    struct course course = {adr_base_open(setup->config, "encoder.coder.base", setup->arena, err),
                            setup->arena, .by_term = {.arena = setup->arena}};
    struct adr_task task = {"coder", "encoder.coder", &course, .share = SHARE, .learn = learn};

    if (!course.base)
        return -1;
    for (const struct adr_event_name *name = events->listed;
         name < events->listed + events->listed_count; name++) {
        struct term *term = add_phrase(&course, name->words, events->terms[name->entry].name);

        ADR_APPEND(setup->arena, term->names, term->count, name->words);
    }
    for (const struct adr_scan *scan = lesson->train.items;
         scan < lesson->train.items + lesson->train.count; scan++)
        for (const struct adr_event *event = scan->gold->found.events;
             event < scan->gold->found.events + scan->gold->found.event_count; event++)
            if (event->term.size && event->span.text.size)
                add_phrase(&course, words_of(event->span.text, setup->arena), event->term);
    if (!course.count)
        return ADR_FAIL(err, "the coder needs a dictionary of events, or gold events with terms");
    float *chances = ADR_NEW(setup->arena, float, course.count);

    for (size_t i = 0; i < course.count; i++)
        chances[i] = i < events->listed_count
                         ? NAMES_DRAWN / (float)course.terms[course.phrases[i].term].count
                         : 1;
    for (size_t i = 0; i < SAMPLE; i++)
        adr_pieces_add_phrase(&task.sample, course.base,
                              course.phrases[i * course.count / SAMPLE].words, setup->arena);
    task.count = course.count;
    task.chances = chances;
    return adr_tune(&task, course.base, lesson->lexicon->kernel, lesson->training, err);
}
