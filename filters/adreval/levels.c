#include "adreval/levels.h"

enum need {
    VERDICT = 1 << 0,
    EVENTS = 1 << 1,
    RELATIONS = 1 << 2,
    EVENT_OFFSETS = 1 << 3,
    DRUG_OFFSETS = 1 << 4,
    TERMS = 1 << 5,
    HIERARCHY = 1 << 6,
    INDICATIONS = 1 << 7,
    FACTS = 1 << 8,
};

static struct adr_items the_post(const struct adr_answer *answer, struct adr_arena *arena)
{
    return (struct adr_items){ADR_NEW(arena, struct adr_item, 1), answer->flagged};
}

static struct adr_items spans_of(const struct adr_answer *answer, enum adr_role role,
                                 bool with_terms, struct adr_arena *arena)
{
    struct adr_items set = {0};

    for (size_t i = 0; i < answer->found.event_count; i++) {
        const struct adr_item *event = &answer->events[i];

        if (answer->found.events[i].role == role && event->span.placed)
            adr_items_add(&set, with_terms ? *event : (struct adr_item){.span = event->span},
                          arena);
    }
    return set;
}

static struct adr_items reaction_spans(const struct adr_answer *answer, struct adr_arena *arena)
{
    return spans_of(answer, ADR_REACTION, false, arena);
}

static struct adr_items coded_spans(const struct adr_answer *answer, struct adr_arena *arena)
{
    return spans_of(answer, ADR_REACTION, true, arena);
}

static struct adr_items indication_spans(const struct adr_answer *answer, struct adr_arena *arena)
{
    return spans_of(answer, ADR_INDICATION, false, arena);
}

static struct adr_items reaction_terms(const struct adr_answer *answer, struct adr_arena *arena)
{
    struct adr_items set = {0};

    for (size_t i = 0; i < answer->found.event_count; i++)
        if (answer->found.events[i].role == ADR_REACTION)
            adr_items_add(
                &set,
                (struct adr_item){.term = answer->events[i].term, .hlt = answer->events[i].hlt},
                arena);
    return set;
}

static struct adr_items pairs_of(const struct adr_answer *answer, bool serious_only,
                                 struct adr_arena *arena)
{
    struct adr_items set = {0};

    for (size_t i = 0; i < answer->found.relations.count; i++) {
        struct adr_relation relation = answer->found.relations.items[i];

        if (serious_only && !answer->events[relation.event].is_serious)
            continue;
        adr_items_add(&set,
                      (struct adr_item){.term = answer->events[relation.event].term,
                                        .hlt = answer->events[relation.event].hlt,
                                        .substances = answer->drugs[relation.drug].substances},
                      arena);
    }
    return set;
}

static struct adr_items named_pairs(const struct adr_answer *answer, struct adr_arena *arena)
{
    return pairs_of(answer, false, arena);
}

static struct adr_items serious_pairs(const struct adr_answer *answer, struct adr_arena *arena)
{
    return pairs_of(answer, true, arena);
}

static struct adr_items the_post_if_serious(const struct adr_answer *answer,
                                            struct adr_arena *arena)
{
    return (struct adr_items){ADR_NEW(arena, struct adr_item, 1),
                              adr_facts_are_serious(&answer->facts)};
}

static struct adr_items named_facts(const struct adr_answer *answer, struct adr_arena *arena)
{
    struct adr_items set = {0};

    for (enum adr_fact fact = 0; fact < ADR_FACT_COUNT; fact++) {
        const struct adr_fact_name *name = &adr_fact_names[fact];

        if (answer->facts.holds[fact])
            adr_items_add(
                &set, (struct adr_item){.term = adr_str_of(name->value ? name->value : name->key)},
                arena);
    }
    return set;
}

static struct adr_items detail_spans(const struct adr_answer *answer, struct adr_arena *arena)
{
    struct adr_items set = {0};

    for (enum adr_detail detail = 0; detail < ADR_DETAIL_COUNT; detail++)
        if (answer->facts.details[detail].placed)
            adr_items_add(&set,
                          (struct adr_item){.span = answer->facts.details[detail],
                                            .term = adr_str_of(adr_detail_names[detail])},
                          arena);
    return set;
}

static struct adr_items placed_pairs(const struct adr_answer *answer, struct adr_arena *arena)
{
    struct adr_items set = {0};

    for (size_t i = 0; i < answer->found.relations.count; i++) {
        struct adr_relation relation = answer->found.relations.items[i];
        struct adr_item link = {.span = answer->events[relation.event].span,
                                .drug_span = answer->drugs[relation.drug].drug_span};

        if (link.span.placed && link.drug_span.placed)
            adr_items_add(&set, link, arena);
    }
    return set;
}

static struct adr_items drug_spans(const struct adr_answer *answer, struct adr_arena *arena)
{
    struct adr_items set = {0};

    for (size_t i = 0; i < answer->found.drug_count; i++)
        if (answer->drugs[i].drug_span.placed)
            adr_items_add(&set, (struct adr_item){.drug_span = answer->drugs[i].drug_span}, arena);
    return set;
}

static bool drugs_and_spans_fit(const struct adr_item *gold, const struct adr_item *found)
{
    return (!gold->span.placed || adr_spans_overlap(&gold->span, &found->span)) &&
           (!gold->drug_span.placed || adr_spans_overlap(&gold->drug_span, &found->drug_span)) &&
           (!(gold->substances.count + found->substances.count) ||
            adr_substances_share(gold->substances, found->substances));
}

/* Compares whichever fields the items have. */
static bool fits(const struct adr_item *gold, const struct adr_item *found)
{
    return adr_str_equal(gold->term, found->term) && drugs_and_spans_fit(gold, found);
}

static bool fits_at_hlt(const struct adr_item *gold, const struct adr_item *found)
{
    return (adr_str_equal(gold->hlt, found->hlt) || adr_str_equal(gold->term, found->term)) &&
           drugs_and_spans_fit(gold, found);
}

static bool fits_exactly(const struct adr_item *gold, const struct adr_item *found)
{
    return adr_spans_equal(&gold->span, &found->span);
}

static bool *marked_characters(const struct adr_answer *answer, size_t length,
                               struct adr_arena *arena)
{
    struct adr_items spans = reaction_spans(answer, arena);
    bool *marked = ADR_NEW(arena, bool, length);

    for (size_t i = 0; i < spans.count; i++)
        memset(marked + spans.items[i].span.start, true,
               spans.items[i].span.end - spans.items[i].span.start);
    return marked;
}

static struct adr_counts count_characters(const struct adr_joined_post *joined,
                                          struct adr_arena *arena)
{
    size_t length = joined->example->post->length;
    const bool *wanted = marked_characters(&joined->gold, length, arena);
    const bool *marked = marked_characters(&joined->found, length, arena);
    struct adr_counts counts = {.posts = 1};

    for (size_t i = 0; i < length; i++) {
        counts.gold += wanted[i];
        counts.found += marked[i];
        counts.right += wanted[i] && marked[i];
    }
    counts.recalled = counts.right;
    return counts;
}

/* The event that overlaps SPAN most; the shorter on a tie. */
static const struct adr_item *closest_event(const struct adr_answer *answer,
                                            const struct adr_span *span)
{
    const struct adr_item *closest = NULL;
    uint32_t most = 0;

    for (size_t i = 0; i < answer->found.event_count; i++) {
        const struct adr_span *other = &answer->events[i].span;

        if (!adr_spans_overlap(span, other))
            continue;
        uint32_t shared = ADR_MIN(span->end, other->end) - ADR_MAX(span->start, other->start);
        if (!closest || shared > most ||
            (shared == most &&
             other->end - other->start < closest->span.end - closest->span.start)) {
            closest = &answer->events[i];
            most = shared;
        }
    }
    return closest;
}

static struct adr_counts count_codes(const struct adr_joined_post *joined, struct adr_arena *arena)
{
    struct adr_counts counts = {0};

    (void)arena;
    for (size_t i = 0; i < joined->gold.found.event_count; i++) {
        const struct adr_item *gold = &joined->gold.events[i];

        if (!joined->gold.found.events[i].term.data || !gold->span.placed)
            continue;
        const struct adr_item *answer = closest_event(&joined->found, &gold->span);
        counts.found += answer != NULL;
        counts.right += answer && adr_str_equal(answer->term, gold->term);
        counts.gold++;
    }
    counts.recalled = counts.right;
    counts.posts = counts.gold;
    return counts;
}

#define ONE_TO_ONE .match = adr_match_one_to_one
enum { SPANS = EVENTS | EVENT_OFFSETS };

const struct adr_level adr_levels[] = {
    {"post", VERDICT, .collect = the_post, fits, ONE_TO_ONE},
    {"span", SPANS, .collect = reaction_spans, fits, ONE_TO_ONE, .spans_of = ADR_REACTION},
    {"span-strict", SPANS, .collect = reaction_spans, fits_exactly, ONE_TO_ONE},
    {"span-term", SPANS | TERMS, .collect = coded_spans, fits, ONE_TO_ONE,
     .spans_of = ADR_REACTION},
    {"chars", SPANS, .count = count_characters},
    {"indication", SPANS | INDICATIONS, .collect = indication_spans, fits, ONE_TO_ONE,
     .spans_of = ADR_INDICATION},
    {"term", EVENTS | TERMS, .collect = reaction_terms, fits, ONE_TO_ONE},
    {"term-hlt", EVENTS | TERMS | HIERARCHY, .collect = reaction_terms, fits_at_hlt,
     .match = adr_match_any},
    {"code", EVENTS | TERMS, .count = count_codes},
    {"pair", RELATIONS | TERMS, .collect = named_pairs, fits, ONE_TO_ONE},
    {"pair-hlt", RELATIONS | TERMS | HIERARCHY, .collect = named_pairs, fits_at_hlt,
     .match = adr_match_any},
    {"link", RELATIONS | DRUG_OFFSETS, .collect = placed_pairs, fits, ONE_TO_ONE},
    {"drug", DRUG_OFFSETS, .collect = drug_spans, fits, ONE_TO_ONE},
    {"grave", FACTS | RELATIONS, .collect = serious_pairs, fits, ONE_TO_ONE},
    {"serious", FACTS, .collect = the_post_if_serious, fits, ONE_TO_ONE},
    {"fact", FACTS, .collect = named_facts, fits, ONE_TO_ONE},
    {"detail", FACTS, .collect = detail_spans, fits, ONE_TO_ONE},
};

const size_t adr_level_count = ADR_COUNT(adr_levels);

const struct adr_level *adr_level_find(const char *name)
{
    for (size_t i = 0; i < adr_level_count; i++)
        if (!strcmp(adr_levels[i].name, name))
            return &adr_levels[i];
    return NULL;
}

bool adr_level_applies(const struct adr_level *level, const struct adr_study *study,
                       const struct adr_joined_post *joined)
{
    const struct adr_gold *gold = &joined->example->gold;
    bool drugs_placed = gold->found.has_drugs;

    for (size_t i = 0; i < gold->found.drug_count; i++)
        drugs_placed &= gold->found.drugs[i].span.placed;
    unsigned has = (gold->has_ae ? VERDICT : 0U) | (gold->found.has_events ? EVENTS : 0U) |
                   (gold->found.has_relations ? RELATIONS : 0U) |
                   (study->placed ? EVENT_OFFSETS : 0U) | (drugs_placed ? DRUG_OFFSETS : 0U) |
                   (study->coded ? TERMS : 0U) | (study->has_indications ? INDICATIONS : 0U) |
                   (study->convention.events->has_hierarchy ? HIERARCHY : 0U) |
                   (study->has_facts ? FACTS : 0U);
    return !(level->needs & ~has);
}

struct adr_comparison adr_level_compare(const struct adr_level *level,
                                        const struct adr_joined_post *joined,
                                        struct adr_arena *arena)
{
    return level->match(level->collect(&joined->gold, arena), level->collect(&joined->found, arena),
                        level->fits, arena);
}

struct adr_counts adr_level_count_case(const struct adr_level *level, const struct adr_study *study,
                                       const struct adr_joined_post *joined,
                                       struct adr_arena *arena)
{
    if (!adr_level_applies(level, study, joined))
        return (struct adr_counts){0};
    if (study->rule && level->spans_of)
        return study->rule(level, joined, arena);
    if (level->count)
        return level->count(joined, arena);

    struct adr_comparison comparison = adr_level_compare(level, joined, arena);
    struct adr_counts counts = {(double)comparison.gold.count, (double)comparison.found.count,
                                .posts = 1};
    for (size_t i = 0; i < comparison.gold.count; i++)
        counts.recalled += comparison.recalled[i];
    for (size_t i = 0; i < comparison.found.count; i++)
        counts.right += comparison.right[i];
    return counts;
}

uint64_t adr_counts_hash(struct adr_counts counts)
{
    const double parts[] = {counts.gold, counts.found, counts.recalled, counts.right, counts.posts};
    uint64_t hash = 0;

    for (size_t i = 0; i < ADR_COUNT(parts); i++)
        hash = adr_hash_pair(hash, (uint64_t)(int64_t)parts[i]);
    return hash;
}

double adr_precision(struct adr_counts counts)
{
    return counts.found > 0 ? counts.right / counts.found : 0;
}

double adr_recall(struct adr_counts counts)
{
    return counts.gold > 0 ? counts.recalled / counts.gold : 0;
}

double adr_f1(struct adr_counts counts)
{
    double weighted = counts.right * counts.gold + counts.recalled * counts.found;

    return weighted > 0 ? 2 * counts.right * counts.recalled / weighted : 0;
}
