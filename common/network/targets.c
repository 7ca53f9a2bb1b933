#include "network/targets.h"

#include "network/soft_labels.h"
#include "network/term_head.h"
#include "tagging/gold_pairs.h"
#include "tagging/tagging.h"
#include "json/reader.h"

enum {
    OUTSIDE = 1 << ADR_TAG_OUTSIDE,
    BEGINS = 1 << ADR_BEGINS_REACTION | 1 << ADR_BEGINS_INDICATION,
    REACTION = 1 << ADR_BEGINS_REACTION | 1 << ADR_CONTINUES_REACTION,
    INDICATION = 1 << ADR_BEGINS_INDICATION | 1 << ADR_CONTINUES_INDICATION,
};

int adr_target_maker_load(struct adr_target_maker *maker, const struct adr_setup *setup,
                          const struct adr_lexicon *lexicon, struct adr_error *err)
{
    *maker = (struct adr_target_maker){
        lexicon, .partial_gold = adr_config_flag(setup->config, "adrner.partial_gold")};
    return adr_alarming_terms_load(&maker->alarming_terms, setup->config, setup->arena, err);
}

static bool is_target(const struct adr_event *event)
{
    return event->role != ADR_OTHER && event->span.first_word < event->span.end_word;
}

/* Gold with facts follows the labelling guide, which marks everything. */
static const uint8_t *allowed_tags(const struct adr_target_maker *maker,
                                   const struct adr_scan *scan, struct adr_arena *arena)
{
    const struct adr_findings *gold = &scan->gold->found;
    bool is_partial = maker->partial_gold && !scan->gold->facts.given;
    const uint32_t *labels = adr_allowed_labels(maker->lexicon, scan, is_partial, arena);
    size_t count = scan->post->words.count;

    if (!labels)
        return NULL;
    uint8_t *tags = ADR_NEW(arena, uint8_t, count);
    bool *begins = ADR_NEW(arena, bool, count), may_hide_indications = is_partial;

    for (size_t e = 0; e < gold->event_count; e++) {
        if (is_target(&gold->events[e]))
            begins[gold->events[e].span.first_word] = true;
        may_hide_indications &= gold->events[e].role == ADR_REACTION;
    }
    for (size_t i = 0; i < count; i++) {
        unsigned allowed = (labels[i] >> ADR_IN_REACTION & 1 ? REACTION : 0) |
                           (labels[i] >> ADR_IN_INDICATION & 1 ? INDICATION : 0);

        if (labels[i] >> ADR_OUTSIDE & 1)
            allowed |= may_hide_indications ? OUTSIDE | INDICATION : OUTSIDE;
        else
            allowed &= begins[i] ? BEGINS : ~(unsigned)BEGINS;
        tags[i] = (uint8_t)allowed;
    }
    return tags;
}

static void add_link(struct adr_event_target *target, const struct adr_target_maker *maker,
                     const struct adr_scan *scan, size_t gold_drug, struct adr_arena *arena)
{
    const struct adr_findings *found = &scan->post->found, *gold = &scan->gold->found;
    bool *fits = ADR_NEW(arena, bool, found->drug_count);

    for (size_t i = 0; gold_drug < gold->drug_count && i < found->drug_count; i++)
        fits[i] = adr_is_same_drug(maker->lexicon->drugs, &found->drugs[i], &gold->drugs[gold_drug],
                                   arena);
    ADR_APPEND(arena, target->links, target->link_count, (struct adr_link_target){fits, 1});
}

static void add_links(struct adr_event_target *target, const struct adr_target_maker *maker,
                      const struct adr_scan *scan, size_t event, struct adr_arena *arena)
{
    const struct adr_findings *gold = &scan->gold->found;

    for (size_t i = 0; i < gold->relations.count; i++)
        if (gold->relations.items[i].event == event)
            add_link(target, maker, scan, gold->relations.items[i].drug, arena);
    for (size_t i = 0; i < gold->events[event].treated_by.count; i++)
        add_link(target, maker, scan, gold->events[event].treated_by.items[i], arena);
    for (size_t i = 0; i < target->link_count; i++)
        target->links[i].share = 1 / (float)target->link_count;
    target->two_drugs = (float)(target->link_count > 1);
}

/* Gold events that follow each other with one span are one event with several terms. */
static void add_events(struct adr_targets *targets, const struct adr_target_maker *maker,
                       const struct adr_scan *scan, struct adr_arena *arena)
{
    const struct adr_findings *gold = &scan->gold->found;
    struct adr_event_target *target = NULL;

    for (size_t e = 0; e < gold->event_count; e++) {
        const struct adr_event *event = &gold->events[e];

        if (!is_target(event))
            continue;
        if (!target || target->first_word != event->span.first_word ||
            target->end_word != event->span.end_word) {
            ADR_APPEND(arena, targets->events, targets->event_count,
                       (struct adr_event_target){event->span.first_word, event->span.end_word,
                                                 .weight = 1});
            target = &targets->events[targets->event_count - 1];
            add_links(target, maker, scan, e, arena);
        }
        if (!event->term.size)
            continue;
        ADR_APPEND(arena, target->terms, target->term_count,
                   (struct adr_term_target){.choice = adr_term_choice(maker->lexicon->events,
                                                                      adr_term_key(event->term))});
        for (size_t i = 0; i < target->term_count; i++)
            target->terms[i].share = 1 / (float)target->term_count;
        target->two_terms = (float)(target->term_count > 1);
    }
}

static void ask(struct adr_targets *targets, size_t question, bool answer)
{
    targets->questions[question] = answer;
    targets->question_weights[question] = 1;
}

/* Only a report has facts. But a post that is none is also nothing serious. */
static void add_questions(struct adr_targets *targets, const struct adr_target_maker *maker,
                          const struct adr_gold *gold)
{
    bool is_report, is_alarming = adr_facts_are_serious(&gold->facts);

    if (!adr_gold_verdict(gold, &is_report))
        return;
    ask(targets, ADR_IS_REPORT, is_report);
    if (is_report && !gold->facts.given)
        return;
    for (size_t fact = is_report ? 0 : ADR_EMERGENCY; fact < ADR_FACT_COUNT; fact++)
        ask(targets, fact, gold->facts.holds[fact]);
    for (size_t e = 0; e < gold->found.event_count; e++)
        is_alarming |= gold->found.events[e].role == ADR_REACTION &&
                       adr_term_set_has(&maker->alarming_terms, gold->found.events[e].term);
    ask(targets, ADR_IS_ALARMING, is_alarming);
    targets->detail_weight = is_report;
    for (size_t detail = 0; detail < ADR_DETAIL_COUNT; detail++)
        for (size_t i = gold->facts.details[detail].first_word;
             i < gold->facts.details[detail].end_word; i++)
            targets->words[i][ADR_AT_DETAILS + detail] = 1;
}

const char *adr_targets_of(struct adr_targets *targets, const struct adr_target_maker *maker,
                           const struct adr_scan *scan, struct adr_arena *arena)
{
    struct adr_str soft_labels = adr_json_get(scan->post->fields[ADR_GOLD], ADR_SOFT_LABELS);

    *targets = (struct adr_targets){
        .words = adr_arena_zero(arena, scan->post->words.count, sizeof *targets->words)};
    if (soft_labels.data)
        return adr_soft_labels_parse(targets, soft_labels, maker->lexicon->events, scan->post,
                                     arena);
    targets->allowed_tags = allowed_tags(maker, scan, arena);
    add_events(targets, maker, scan, arena);
    add_questions(targets, maker, scan->gold);
    return NULL;
}
