#include "network/pair_scores.h"

#include "math/regression.h"
#include "math/sigmoid.h"
#include "math/threshold.h"
#include "network/events.h"
#include "tagging/gold_pairs.h"

#include <math.h>

enum feature {
    CONSTANT,
    PRODUCT, /* In log odds. The next four are logarithms. */
    SPAN,
    TERM,
    BLAME,
    REPORT,
    REPEATED, /* The product of the next best mention of the same pair. */
    UNDER_HEADING,
    LENGTH,
    SERIOUS,
    SPECIAL,
    UNCODED,
    FEATURES
};
_Static_assert((int)FEATURES == ADR_PAIR_FEATURES, "a model has a coefficient for each feature");

enum { FEWEST_TO_FIT = 50 }; /* Right pairs, and wrong ones. */

static const float LEAST_BLAME = 0.05F, LEAST_TO_FIT = 0.01F, LEAST_PROBABILITY = 1e-4F;

struct pair {
    struct adr_relation relation;
    float features[FEATURES];
    float product;
    size_t best; /* The likeliest of the pairs with its substance and term. */
};

struct pairs {
    struct pair *items;
    size_t count;
};

/* Another stage's term may be of another terminology, so it is not held against the pair. */
static float probability_of_term(const struct adr_reading *reading,
                                 const struct adr_verdict *verdict, const struct adr_event *event)
{
    const struct adr_events *events = reading->network->hinter.lexicon->events;
    uint32_t choice = adr_term_choice(events, adr_term_key(event->term));

    if (verdict->terms[0].probability == 0)
        return 1;
    return adr_term_probability(verdict, verdict->terms[1].probability > 0 &&
                                             choice == verdict->terms[1].choice);
}

static float logarithm(float probability)
{
    return logf(ADR_MAX(probability, LEAST_PROBABILITY));
}

static struct pair describe(const struct adr_reading *reading, const struct adr_verdict *verdict,
                            size_t event, size_t rank)
{
    const struct adr_network *network = reading->network;
    const struct adr_post *post = reading->input->scan->post;
    struct adr_str term = post->found.events[event].term;
    float of_term = probability_of_term(reading, verdict, &post->found.events[event]),
          of_blame = adr_blame_probability(verdict, rank),
          product = verdict->reaction * of_term * of_blame;

    return (struct pair){{verdict->blames[rank].drug, event, 0},
                         {
                             [CONSTANT] = 1,
                             [PRODUCT] = logarithm(product) - logarithm(1.005F - product),
                             [SPAN] = logarithm(verdict->reaction),
                             [TERM] = logarithm(of_term),
                             [BLAME] = logarithm(of_blame),
                             [REPORT] = logarithm(reading->questions[ADR_IS_REPORT]),
                             [UNDER_HEADING] = reading->input->has_heading,
                             [LENGTH] = logf(ADR_MIN((float)post->words.count, 1000) / 100),
                             [SERIOUS] = adr_term_set_has(&network->serious_terms, term),
                             [SPECIAL] = adr_term_set_has(&network->hinter.lexicon->special, term),
                             [UNCODED] = (float)!term.size,
                         },
                         .product = product};
}

static void find_repeats(struct pairs pairs, const struct adr_findings *found,
                         struct adr_arena *arena)
{
    struct adr_map best_by_key = {.arena = arena};

    for (size_t i = 0; i < pairs.count; i++) {
        uint32_t *best = adr_map_at(&best_by_key, adr_pair_key(found, pairs.items[i].relation));

        if (!*best || pairs.items[i].product > pairs.items[*best - 1].product)
            *best = (uint32_t)i + 1;
    }
    for (size_t i = 0; i < pairs.count; i++) {
        struct pair *pair = &pairs.items[i];

        pair->best = adr_map_get(&best_by_key, adr_pair_key(found, pair->relation)) - 1;
        float *repeated = &pairs.items[pair->best].features[REPEATED];

        if (pair->best != i)
            *repeated = ADR_MAX(*repeated, pair->product);
    }
}

static struct pairs pairs_of(const struct adr_reading *reading, struct adr_verdicts verdicts)
{
    struct pairs pairs = {0};

    for (size_t event = 0; event < verdicts.count; event++) {
        const struct adr_verdict *verdict = &verdicts.items[event];

        for (size_t rank = 0; rank < verdict->blame_count; rank++)
            if (!rank || adr_blame_probability(verdict, rank) >= LEAST_BLAME)
                ADR_APPEND(reading->scratch, pairs.items, pairs.count,
                           describe(reading, verdict, event, rank));
    }
    find_repeats(pairs, &reading->input->scan->post->found, reading->scratch);
    return pairs;
}

/* The best mention of a pair gets the pair's score, and the others their share of it. */
struct adr_relations adr_score_pairs(const struct adr_reading *reading,
                                     struct adr_verdicts verdicts)
{
    struct pairs pairs = pairs_of(reading, verdicts);
    struct adr_relations scored = {
        ADR_NEW(reading->input->scan->post->arena, struct adr_relation, pairs.count), pairs.count};

    for (size_t i = 0; i < pairs.count; i++) {
        const struct pair *pair = &pairs.items[i], *best = &pairs.items[pair->best];
        double score =
            adr_regression_predict(reading->network->scorer.coefficients, best->features, FEATURES);

        /* The fit saw no pair below LEAST_TO_FIT. */
        score *= pair->product / ADR_MAX(best->product, LEAST_TO_FIT);
        scored.items[i] = pair->relation;
        /* As a record holds it, so that adrrel decides the same with and without adrner's scores.
         */
        scored.items[i].score = round(score * 1e4) / 1e4;
    }
    return scored;
}

struct adr_pair_scorer adr_plain_pair_scorer(void)
{
    return (struct adr_pair_scorer){{[PRODUCT] = 1}, .threshold = 0.35};
}

struct examples {
    struct adr_arena arena;
    struct features {
        float of[FEATURES];
    } * rows;
    bool *outcomes;
    size_t count, right, gold;
};

static void add_examples(void *context, const struct adr_reading *reading)
{
    struct examples *examples = context;
    const struct adr_scan *scan = reading->input->scan;
    struct pairs pairs = pairs_of(reading, adr_add_events(reading));

    examples->gold += adr_count_gold_pairs(&scan->gold->found, reading->scratch);
    for (size_t i = 0; i < pairs.count; i++) {
        struct features row;
        size_t count = examples->count;

        if (pairs.items[i].best != i || pairs.items[i].product < LEAST_TO_FIT ||
            !adr_gold_judges(scan->gold, &reading->network->hinter.lexicon->special,
                             scan->post->found.events[pairs.items[i].relation.event].term))
            continue;
        bool is_right =
            adr_is_gold_pair(reading->network->hinter.lexicon->drugs, &scan->post->found,
                             pairs.items[i].relation, &scan->gold->found, reading->scratch);

        memcpy(row.of, pairs.items[i].features, sizeof row.of);
        ADR_APPEND(&examples->arena, examples->rows, count, row);
        ADR_APPEND(&examples->arena, examples->outcomes, examples->count, is_right);
        examples->right += is_right;
    }
}

static void fit(struct adr_pair_scorer *scorer, struct examples *examples)
{
    struct adr_outcomes outcomes = {
        ADR_NEW(&examples->arena, struct adr_outcome, examples->count), examples->count,
        .missed = examples->gold - ADR_MIN(examples->gold, examples->right)};

    *scorer = adr_plain_pair_scorer();
    adr_regress(adr_matrix_of(examples->rows->of, examples->count, FEATURES), examples->outcomes,
                scorer->coefficients);
    for (size_t i = 0; i < examples->count; i++)
        outcomes.items[i] = (struct adr_outcome){
            adr_regression_predict(scorer->coefficients, examples->rows[i].of, FEATURES),
            examples->outcomes[i]};
    scorer->threshold = adr_threshold_for_f1(outcomes);
}

void adr_pair_scorer_fit(struct adr_pair_scorer *scorer, struct adr_network *network,
                         struct adr_scans dev)
{
    struct examples examples = {0};
    struct adr_scans related = {0};

    for (size_t i = 0; i < dev.count; i++) {
        struct adr_scan scan = dev.items[i];

        if (!scan.gold->found.has_relations)
            continue;
        scan.post =
            memcpy(ADR_NEW(&examples.arena, struct adr_post, 1), scan.post, sizeof *scan.post);
        scan.post->arena = &examples.arena;
        ADR_APPEND(&examples.arena, related.items, related.count, scan);
    }
    adr_network_read(network, related, NULL, (struct adr_visitor){add_examples, &examples});
    if (examples.right >= FEWEST_TO_FIT && examples.count - examples.right >= FEWEST_TO_FIT)
        fit(scorer, &examples);
    adr_arena_release(&examples.arena);
}
