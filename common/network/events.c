#include "network/events.h"

static const float LIKELY = 0.4F;
static const float LEAST_SECOND_TERM = 0.25F;
/* An event that is less likely than this has no pair that its term could save. */
static const float LEAST_TO_CODE = 0.05F;

/* The entry of the user's own name that covers the span, if there is one. */
static bool users_entry(const struct adr_reading *reading, struct adr_event_span span,
                        uint32_t *entry)
{
    const struct adr_scan *scan = reading->input->scan;
    struct adr_matches matches = adr_matches_over(scan->events, span.first_word, span.end_word);

    if (matches.count != 1 || matches.items->first > span.first_word ||
        matches.items->end < span.end_word)
        return false;
    *entry = matches.items->entry;
    return adr_events_is_users_name(reading->network->hinter.lexicon->events, scan->post->words,
                                    *matches.items);
}

static void choose_terms(const struct adr_reading *reading, struct adr_verdicts verdicts)
{
    adr_judge_terms(reading, verdicts);
    for (size_t i = 0; i < verdicts.count; i++) {
        struct adr_ranked_term *terms = verdicts.items[i].terms;
        uint32_t entry;

        if (users_entry(reading, verdicts.items[i].span, &entry)) {
            memset(terms, 0, ADR_RANKED_TERMS * sizeof *terms);
            terms[0] = (struct adr_ranked_term){entry, 1};
        }
    }
}

static void set_term(struct adr_event *event, const struct adr_reading *reading,
                     const struct adr_verdict *verdict, size_t rank)
{
    const struct adr_events *events = reading->network->hinter.lexicon->events;
    uint32_t choice = verdict->terms[rank].choice;

    event->coded = true;
    event->term = choice < events->count ? events->terms[choice].name : (struct adr_str){0};
    event->term_score = adr_term_probability(verdict, rank);
    memset(event->codes, 0, sizeof event->codes);
}

static void set_role(struct adr_event *event, const struct adr_verdict *verdict,
                     struct adr_arena *arena)
{
    event->score = verdict->reaction;
    event->role = ADR_MAX(verdict->reaction, verdict->indication) < LIKELY ? ADR_OTHER
                  : verdict->reaction >= verdict->indication               ? ADR_REACTION
                                                                           : ADR_INDICATION;
    for (size_t i = 0; event->role == ADR_INDICATION && i < verdict->blame_count; i++)
        if (adr_blame_probability(verdict, i) >= LIKELY)
            ADR_APPEND(arena, event->treated_by.items, event->treated_by.count,
                       verdict->blames[i].drug);
}

struct adr_verdicts adr_judge_events(const struct adr_reading *reading)
{
    const struct adr_findings *found = &reading->input->scan->post->found;
    struct adr_verdicts verdicts = {
        ADR_NEW(reading->scratch, struct adr_verdict, found->event_count), found->event_count};

    if (!reading->input->token_count)
        return verdicts;
    for (size_t i = 0; i < verdicts.count; i++)
        verdicts.items[i].span = adr_span_of_event(reading, &found->events[i]);
    adr_judge_spans(reading, verdicts);
    for (size_t i = 0; i < verdicts.count; i++)
        if (verdicts.items[i].reaction >= LEAST_TO_CODE)
            choose_terms(reading, (struct adr_verdicts){&verdicts.items[i], 1});
    return verdicts;
}

static void drop_overlapped(struct adr_post *post, struct adr_verdicts spans,
                            struct adr_arena *scratch)
{
    struct adr_findings *found = &post->found;
    bool *taken = ADR_NEW(scratch, bool, post->words.count);
    size_t kept = 0;

    for (size_t i = 0; i < spans.count; i++)
        memset(taken + spans.items[i].span.first_word, true,
               spans.items[i].span.end_word - spans.items[i].span.first_word);
    for (size_t i = 0; i < found->event_count; i++) {
        const struct adr_span *span = &found->events[i].span;

        if (!memchr(taken + span->first_word, true, span->end_word - span->first_word))
            found->events[kept++] = found->events[i];
    }
    found->event_count = kept;
}

struct judged_event {
    struct adr_event event;
    struct adr_verdict verdict;
    size_t order;
};

static int by_position(const void *left, const void *right)
{
    const struct judged_event *a = left, *b = right;

    if (a->event.span.start != b->event.span.start)
        return a->event.span.start < b->event.span.start ? -1 : 1;
    return a->order < b->order ? -1 : 1;
}

struct adr_verdicts adr_add_events(const struct adr_reading *reading)
{
    struct adr_post *post = reading->input->scan->post;
    struct adr_findings *found = &post->found;
    struct adr_verdicts spans = {0};

    adr_find_spans(reading, &spans);
    adr_judge_spans(reading, spans);
    choose_terms(reading, spans);
    drop_overlapped(post, spans, reading->scratch);
    struct adr_verdicts verdicts = adr_judge_events(reading);
    struct judged_event *all =
        ADR_NEW(reading->scratch, struct judged_event, verdicts.count + 2 * spans.count);
    size_t count = 0;

    for (; count < verdicts.count; count++)
        all[count] = (struct judged_event){found->events[count], verdicts.items[count], count};
    for (size_t i = 0; i < spans.count; i++) {
        const struct adr_verdict *verdict = &spans.items[i];
        size_t terms = adr_term_probability(verdict, 1) >= LEAST_SECOND_TERM ? 2 : 1;

        for (size_t rank = 0; rank < terms; rank++, count++) {
            all[count] =
                (struct judged_event){{.span = adr_post_span_of_words(
                                           post, verdict->span.first_word, verdict->span.end_word)},
                                      *verdict,
                                      count};
            set_term(&all[count].event, reading, verdict, rank);
        }
    }
    adr_sort(all, count, sizeof *all, by_position);
    verdicts = (struct adr_verdicts){ADR_NEW(reading->scratch, struct adr_verdict, count), count};
    found->events = NULL;
    found->event_count = 0;
    for (size_t i = 0; i < count; i++) {
        set_role(&all[i].event, &all[i].verdict, post->arena);
        ADR_APPEND(post->arena, found->events, found->event_count, all[i].event);
        verdicts.items[i] = all[i].verdict;
    }
    return verdicts;
}

void adr_code_events(const struct adr_reading *reading)
{
    struct adr_findings *found = &reading->input->scan->post->found;

    for (size_t i = 0; i < found->event_count; i++) {
        struct adr_event *event = &found->events[i];
        struct adr_verdict verdict = {
            .span = {reading->input, event->span.first_word, event->span.end_word}};

        if (event->span.first_word == event->span.end_word)
            continue;
        choose_terms(reading, (struct adr_verdicts){&verdict, 1});
        set_term(event, reading, &verdict, 0);
    }
}
