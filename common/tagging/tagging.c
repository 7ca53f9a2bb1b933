#include "tagging/tagging.h"

enum { ANY_LABEL = (1 << ADR_LABELS) - 1, REACTION = 1 << ADR_IN_REACTION };

static void allow(uint32_t *allowed, size_t first, size_t end, uint32_t labels)
{
    for (size_t i = first; i < end; i++)
        allowed[i] = labels;
}

/* Many corpora mark reactions alone, each of them once, and leave out lack of effect. */
static void allow_unmarked(const struct adr_lexicon *lexicon, const struct adr_scan *scan,
                           uint32_t *allowed)
{
    const struct adr_findings *gold = &scan->gold->found;

    for (size_t i = 0; i < scan->events.count; i++) {
        struct adr_match match = scan->events.items[i];
        struct adr_str term = lexicon->events->terms[match.entry].name;
        struct adr_span span = adr_post_span_of_words(scan->post, match.first, match.end);
        bool unjudged = adr_term_set_has(&lexicon->special, term), marked = false;

        for (size_t e = 0; e < gold->event_count; e++) {
            unjudged |=
                gold->events[e].role == ADR_REACTION && adr_str_same(gold->events[e].term, term);
            marked |= adr_spans_overlap(&span, &gold->events[e].span);
        }
        if (!marked)
            allow(allowed, match.first, match.end, unjudged ? ANY_LABEL : ANY_LABEL - REACTION);
    }
}

static bool is_placed(const struct adr_gold *gold)
{
    bool placed = gold->found.has_events || (gold->has_ae && !gold->ae);

    for (size_t i = 0; i < gold->found.event_count; i++)
        placed &= gold->found.events[i].span.placed || gold->found.events[i].role != ADR_REACTION;
    return placed;
}

uint32_t *adr_allowed_labels(const struct adr_lexicon *lexicon, const struct adr_scan *scan,
                             bool is_partial, struct adr_arena *arena)
{
    static const uint32_t BY_ROLE[] = {[ADR_REACTION] = REACTION,
                                       [ADR_INDICATION] = 1 << ADR_IN_INDICATION,
                                       [ADR_OTHER] = 1 << ADR_OUTSIDE};
    const struct adr_findings *gold = &scan->gold->found;
    size_t length = scan->post->words.count;

    if (!length || !is_placed(scan->gold))
        return NULL;
    uint32_t *allowed = ADR_NEW(arena, uint32_t, length);

    allow(allowed, 0, length, 1 << ADR_OUTSIDE);
    if (is_partial)
        allow_unmarked(lexicon, scan, allowed);
    for (enum adr_role role = ADR_OTHER; role >= ADR_REACTION; role--) /* Reactions win. */
        for (size_t e = 0; e < gold->event_count; e++)
            if (gold->events[e].role == role)
                allow(allowed, gold->events[e].span.first_word, gold->events[e].span.end_word,
                      BY_ROLE[role]);
    return allowed;
}

static struct adr_labelled_posts label(const struct adr_training_set *set, struct adr_scans scans)
{
    const struct adr_setup *setup = &set->training->setup;
    bool is_partial = adr_config_flag(setup->config, "adrner.partial_gold");
    struct adr_labelled_posts posts = {0};

    for (const struct adr_scan *scan = scans.items; scan < scans.items + scans.count; scan++) {
        const uint32_t *allowed = adr_allowed_labels(set->lexicon, scan, is_partial, setup->arena);
        bool marked = false;

        if (!allowed)
            continue;
        for (size_t i = 0; i < scan->post->words.count; i++)
            marked |= !(allowed[i] & 1 << ADR_OUTSIDE);
        ADR_APPEND(setup->arena, posts.items, posts.count,
                   (struct adr_labelled){scan, allowed, marked});
    }
    return posts;
}

int adr_label_training_set(const struct adr_training_set *set, struct adr_labelled_posts *train,
                           struct adr_labelled_posts *dev, struct adr_error *err)
{
    *train = label(set, set->train);
    *dev = label(set, set->dev);
    for (size_t i = 0; i < train->count; i++)
        if (train->items[i].marked)
            return 0;
    return ADR_FAIL(err, "a tagger needs gold events with offsets, and there are none");
}

static enum adr_label label_of(struct adr_probabilities probabilities, double threshold)
{
    enum adr_label likelier =
        probabilities.of[ADR_IN_INDICATION] > probabilities.of[ADR_IN_REACTION] ? ADR_IN_INDICATION
                                                                                : ADR_IN_REACTION;

    return probabilities.of[likelier] > threshold ? likelier : ADR_OUTSIDE;
}

/* The score is always the probabilities of a reaction, which is what adrrel wants to know. */
static void judge(struct adr_event *event, const struct adr_probabilities *probabilities,
                  double threshold)
{
    static const enum adr_role ROLES[] = {ADR_OTHER, ADR_REACTION, ADR_INDICATION};
    struct adr_probabilities peak = {{0}};

    for (size_t i = event->span.first_word; i < event->span.end_word; i++)
        for (size_t label = 0; label <= ADR_REPORT; label++)
            peak.of[label] = ADR_MAX(peak.of[label], probabilities[i].of[label]);
    event->score = peak.of[ADR_REPORT] > 0 ? sqrtf(peak.of[ADR_IN_REACTION] * peak.of[ADR_REPORT])
                                           : peak.of[ADR_IN_REACTION];
    event->role = ROLES[label_of(peak, threshold)];
}

void adr_add_tagged(struct adr_post *post, const struct adr_probabilities *probabilities,
                    double threshold)
{
    struct adr_findings *found = &post->found;
    size_t length = post->words.count;
    bool *taken = ADR_NEW(post->arena, bool, length);

    for (size_t e = 0; e < found->event_count; e++) {
        struct adr_event *event = &found->events[e];

        memset(taken + event->span.first_word, true, event->span.end_word - event->span.first_word);
        if (event->span.placed)
            judge(event, probabilities, threshold);
    }
    for (size_t first = 0, end; first < length; first = end) {
        enum adr_label label = label_of(probabilities[first], threshold);

        for (end = first + 1; end < length && label_of(probabilities[end], threshold) == label;)
            end++;
        if (label == ADR_OUTSIDE || memchr(taken + first, true, end - first))
            continue;
        struct adr_event event = {.span = adr_post_span_of_words(post, first, end)};

        judge(&event, probabilities, threshold);
        ADR_APPEND(post->arena, found->events, found->event_count, event);
    }
}

struct tally {
    double items, right; /* Gold and found together; F1 is their ratio. */
};

static void count_post(const struct adr_labelled *post,
                       const struct adr_probabilities *probabilities, double threshold,
                       struct tally *spans, struct tally *tokens)
{
    bool was_gold = false, was_found = false, gold_is_free = false, found_is_free = false;

    for (size_t i = 0; i < post->scan->post->words.count; i++) {
        bool gold = post->allowed[i] == REACTION;
        bool found = post->allowed[i] != ANY_LABEL &&
                     label_of(probabilities[i], threshold) == ADR_IN_REACTION;

        gold_is_free = gold && (!was_gold || gold_is_free);
        found_is_free = found && (!was_found || found_is_free);
        spans->items += (gold && !was_gold) + (found && !was_found);
        if (gold_is_free && found_is_free) {
            spans->right += 2;
            gold_is_free = found_is_free = false;
        }
        tokens->items += gold + found;
        tokens->right += 2 * (gold && found);
        was_gold = gold;
        was_found = found;
    }
}

struct adr_cutoff adr_choose_cutoff(struct adr_labelled_posts posts,
                                    struct adr_probabilities *const *probabilities)
{
    enum { STEPS = 20 };
    struct adr_cutoff best = {0.5, 0};
    double merits[STEPS] = {0};

    for (size_t step = 1; step < STEPS; step++) {
        struct tally spans = {0}, tokens = {0};

        for (size_t i = 0; i < posts.count; i++)
            count_post(&posts.items[i], probabilities[i], (double)step / STEPS, &spans, &tokens);
        if (spans.right > 0)
            merits[step] = (spans.right / spans.items + tokens.right / tokens.items) / 2;
    }
    for (size_t step = 2; step < STEPS - 1; step++) { /* Smoothed, since dev sets are small. */
        struct adr_cutoff here = {(double)step / STEPS,
                                  (merits[step - 1] + merits[step] + merits[step + 1]) / 3};

        if (here.merit > best.merit || (here.merit == best.merit && step <= STEPS / 2))
            best = here;
    }
    return best;
}
