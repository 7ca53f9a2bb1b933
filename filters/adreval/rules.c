/* rules.c - how two published scorers count spans, faults and all. levels.h declares this. */
#include "adreval/levels.h"

/* Numbers the spans of ROLE from 1, token by token, as Cocos' scorer does: a span starts only
 * after an unlabelled token, so a run straight after the other role joins the span before. */
static size_t *number_spans(const struct adr_findings *found, const struct adr_post *post,
                            enum adr_role role, size_t *count, struct adr_arena *arena)
{
    enum adr_role *labels = ADR_NEW(arena, enum adr_role, post->tokens.count);
    size_t *numbers = ADR_NEW(arena, size_t, post->tokens.count);

    for (size_t e = found->event_count; e-- > 0;) { /* The first annotation wins a clash. */
        const struct adr_event *event = &found->events[e];

        if (!event->span.placed || event->role == ADR_OTHER)
            continue;
        struct adr_span span = adr_post_span(post, event->span.start, event->span.end);
        for (size_t i = span.first_word; i < span.end_word; i++)
            labels[i] = event->role;
    }
    for (size_t i = 0; i < post->tokens.count; i++) {
        *count += labels[i] == role && (!i || !labels[i - 1]);
        numbers[i] = labels[i] == role ? *count : 0;
    }
    return numbers;
}

/* Found spans that touch the gold serve for recall too, which can therefore exceed one. */
static struct adr_counts count_as_cocos(const struct adr_level *level,
                                        const struct adr_joined_post *joined,
                                        struct adr_arena *arena)
{
    const struct adr_post *post = joined->example->post;
    size_t gold_count = 0, found_count = 0, matched = 0, latest = 0;

    if (level == adr_level_find("span-term")) /* That scorer knows no terms. */
        return (struct adr_counts){0};
    const size_t *gold =
        number_spans(&joined->gold.found, post, level->spans_of, &gold_count, arena);
    const size_t *found =
        number_spans(&joined->found.found, post, level->spans_of, &found_count, arena);

    for (size_t i = 0; i < post->tokens.count; i++) {
        if (gold[i] && found[i] > latest) {
            latest = found[i];
            matched++;
        }
    }
    return (struct adr_counts){(double)gold_count, (double)found_count, (double)matched,
                               (double)matched, 1};
}

static bool touches(const struct adr_item *gold, const struct adr_item *found)
{
    return gold->span.start <= found->span.end && found->span.start <= gold->span.end &&
           adr_str_equal(gold->term, found->term);
}

/* Every matching pair is a true positive, and spans that only touch match. */
static struct adr_counts count_as_smm4h(const struct adr_level *level,
                                        const struct adr_joined_post *joined,
                                        struct adr_arena *arena)
{
    struct adr_comparison both =
        adr_match_any(level->collect(&joined->gold, arena), level->collect(&joined->found, arena),
                      touches, arena);
    double pairs = 0, missed = 0, spurious = 0;

    for (size_t g = 0; g < both.gold.count; g++) {
        missed += !both.recalled[g];
        for (size_t f = 0; f < both.found.count; f++)
            pairs += touches(&both.gold.items[g], &both.found.items[f]);
    }
    for (size_t f = 0; f < both.found.count; f++)
        spurious += !both.right[f];
    return (struct adr_counts){pairs + missed, pairs + spurious, pairs, pairs, 1};
}

adr_span_rule *adr_span_rule_find(const char *name)
{
    return !strcmp(name, "cocos") ? count_as_cocos : !strcmp(name, "smm4h") ? count_as_smm4h : NULL;
}
