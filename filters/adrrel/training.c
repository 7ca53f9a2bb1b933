/* training.c - fitting the relation classifier. logistic.h declares this. */
#include "adrrel/logistic.h"

#include "math/threshold.h"
#include "model/fit.h"
#include "tagging/gold_pairs.h"
#include "terms/events.h"

/* Pairs that share one label. A post marked only as a report makes a bag of all its pairs, of
 * which at least one is right; every other pair is a bag of its own. */
struct bag {
    struct adr_features *pairs;
    size_t count;
    bool positive;
};

struct bags {
    struct bag *items;
    size_t count;
    size_t missed; /* Gold pairs that no candidate matches. */
};

struct trainer {
    struct adr_arena *arena;
    struct adr_describer describer;
    const struct adr_drugs *drugs;
    struct adr_map special;
    size_t nearest;
};

static bool same_event(const struct adr_event *found, const struct adr_event *gold)
{
    if (found->span.placed && gold->span.placed)
        return adr_spans_overlap(&found->span, &gold->span);
    return found->term.size && adr_str_same(found->term, gold->term);
}

/* Marks in MATCHED the gold relations that PAIR matches. */
static bool is_gold(const struct trainer *trainer, const struct adr_example *example,
                    struct adr_pair pair, bool *matched)
{
    const struct adr_findings *found = &example->post->found, *gold = &example->gold.found;
    bool any = false;

    for (size_t i = 0; i < gold->relations.count; i++) {
        struct adr_relation relation = gold->relations.items[i];

        if (same_event(&found->events[pair.event], &gold->events[relation.event]) &&
            adr_is_same_drug(trainer->drugs, &found->drugs[pair.drug], &gold->drugs[relation.drug],
                             trainer->arena))
            any = matched[i] = true;
    }
    return any;
}

/* Whether the gold's silence about EVENT is no evidence. Corpora often leave out lack of effect
 * and its like, and mark a reaction only once however often the post names it. */
static bool is_unjudged(const struct trainer *trainer, const struct adr_event *event,
                        const struct adr_findings *gold)
{
    bool elsewhere = adr_term_set_has(&trainer->special, event->term);

    for (size_t i = 0; i < gold->event_count; i++) {
        if (same_event(event, &gold->events[i]))
            return false;
        elsewhere |= gold->events[i].role == ADR_REACTION && event->term.size &&
                     adr_str_same(event->term, gold->events[i].term);
    }
    return elsewhere;
}

static void add_bags(const struct trainer *trainer, const struct adr_example *example,
                     struct bags *bags)
{
    struct adr_arena *arena = trainer->arena;
    const struct adr_findings *gold = &example->gold.found;
    struct adr_pairs pairs = adr_pairs_of(example->post, trainer->nearest, arena);
    struct adr_features *features = ADR_NEW(arena, struct adr_features, pairs.count);
    bool *matched = ADR_NEW(arena, bool, gold->relations.count), is_report;

    if (!adr_gold_verdict(&example->gold, &is_report) && !gold->has_relations)
        return;
    if (pairs.count) {
        struct adr_pair_context context =
            adr_pair_context_of(&trainer->describer, example->post, arena);

        for (size_t i = 0; i < pairs.count; i++)
            features[i] = adr_pair_features(&context, pairs.items[i], arena);
    }
    if (is_report && !gold->has_relations) {
        if (pairs.count)
            ADR_APPEND(arena, bags->items, bags->count, (struct bag){features, pairs.count, true});
        bags->missed += !pairs.count;
        return;
    }
    for (size_t i = 0; i < pairs.count; i++) {
        bool positive = is_gold(trainer, example, pairs.items[i], matched);

        if (positive ||
            !is_unjudged(trainer, &example->post->found.events[pairs.items[i].event], gold))
            ADR_APPEND(arena, bags->items, bags->count, (struct bag){&features[i], 1, positive});
    }
    for (size_t i = 0; i < gold->relations.count; i++)
        bags->missed += !matched[i];
}

static struct bags bags_of(const struct trainer *trainer, struct adr_corpus corpus)
{
    struct bags bags = {0};

    for (size_t i = 0; i < corpus.count; i++)
        add_bags(trainer, &corpus.items[i], &bags);
    return bags;
}

static const struct adr_features *best_of(const struct bag *bag, const struct adr_logistic *model)
{
    const struct adr_features *best = &bag->pairs[0];

    for (size_t i = 1; i < bag->count; i++)
        if (adr_logistic_score(model, &bag->pairs[i]) > adr_logistic_score(model, best))
            best = &bag->pairs[i];
    return best;
}

/* First from the bags of one pair; then again, with that model's choice from each larger bag. */
static int fit(struct adr_logistic *model, struct bags bags, const struct adr_setup *setup,
               struct adr_error *err)
{
    struct adr_fitting fitting = {.cost = adr_config_real(setup->config, "adrrel.logistic.cost"),
                                  .by_ratio = true};
    struct adr_samples samples = {0};

    bool has_lone_positive = false;

    for (size_t i = 0; i < bags.count; i++)
        has_lone_positive |= bags.items[i].positive && bags.items[i].count == 1;
    /* Without one, the first model takes each larger bag's first pair for right. */
    for (size_t i = 0; !has_lone_positive && i < bags.count; i++)
        if (bags.items[i].positive)
            ADR_APPEND(setup->arena, samples.items, samples.count,
                       (struct adr_sample){bags.items[i].pairs[0], true});
    for (int round = 0; round < 2; round++) {
        for (const struct bag *bag = bags.items; bag < bags.items + bags.count; bag++)
            if ((bag->count > 1) == round)
                ADR_APPEND(setup->arena, samples.items, samples.count,
                           (struct adr_sample){*best_of(bag, model), bag->positive});
        if (adr_logistic_fit(model, samples, fitting, setup->arena, err) < 0)
            return -1;
    }
    return 0;
}

static double choose_threshold(const struct adr_logistic *model, struct bags dev,
                               struct adr_arena *arena)
{
    struct adr_outcomes outcomes = {ADR_NEW(arena, struct adr_outcome, dev.count), dev.count,
                                    .missed = dev.missed};

    for (size_t i = 0; i < dev.count; i++)
        outcomes.items[i] = (struct adr_outcome){
            adr_logistic_score(model, best_of(&dev.items[i], model)), dev.items[i].positive};
    return adr_threshold_for_f1(outcomes);
}

static bool has_been_through_adrner(struct adr_corpus corpus)
{
    for (size_t i = 0; i < corpus.count; i++)
        if (corpus.items[i].post->found.has_events)
            return true;
    return !corpus.count;
}

int adr_relation_model_train(const struct adr_training *training, struct adr_error *err)
{
    const struct adr_setup *setup = &training->setup;
    struct trainer trainer = {.arena = setup->arena,
                              .nearest =
                                  adr_config_whole(setup->config, "adrrel.logistic.nearest_drugs")};
    struct adr_logistic model;

    if (!has_been_through_adrner(training->train) || !has_been_through_adrner(training->dev))
        return ADR_FAIL(err, "the gold, and any --dev file, must first go through adrner");
    if (adr_describer_load(&trainer.describer, setup, err) < 0 ||
        !(trainer.drugs = adr_drugs_load(setup->config, setup->store, err)) ||
        adr_term_set_load(&trainer.special, setup->config, "terms.special", setup->arena, err) < 0)
        return -1;
    struct bags bags = bags_of(&trainer, training->train);
    if (!bags.count)
        return ADR_FAIL(err, "no usable gold: no labelled post has both a drug and an event");
    if (fit(&model, bags, setup, err) < 0)
        return -1;
    model.constants.threshold =
        choose_threshold(&model, bags_of(&trainer, training->dev), setup->arena);

    struct adr_buffer file = adr_training_begin_model(training, "logistic");
    adr_model_add(&file, "clusters", &trainer.describer.clusters_checksum, sizeof(uint32_t));
    adr_model_add(&file, "groups", &trainer.describer.groups, sizeof(unsigned));
    adr_logistic_save(&model, &file);
    return adr_model_store_add(setup->store,
                               adr_config_word(setup->config, "adrrel.logistic.model"), "logistic",
                               &file, err);
}
