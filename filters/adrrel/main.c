/* adrrel - decide which drug-event pairs are adverse reactions. */
#include "adrrel/calibration.h"
#include "terms/events.h"

struct relater {
    const struct adr_relation_engine *engine;
    const void *model;
    struct adr_scorer scorer;
    struct adr_calibration calibration;
    struct adr_map unreported; /* Terms that never count as reactions. */
    bool keep_all;
};

static struct adr_relations reportable(const struct relater *relater, const struct adr_post *post,
                                       struct adr_relations pairs)
{
    size_t count = 0;

    for (size_t i = 0; i < pairs.count; i++)
        if (!adr_term_set_has(&relater->unreported, post->found.events[pairs.items[i].event].term))
            pairs.items[count++] = pairs.items[i];
    return (struct adr_relations){pairs.items, count};
}

static void relate(const struct relater *relater, struct adr_post *post,
                   struct adr_relations candidates)
{
    struct adr_findings *found = &post->found;
    struct adr_relations accepted = {0};

    for (size_t i = 0; i < found->event_count; i++)
        if (found->events[i].role != ADR_INDICATION)
            found->events[i].role = ADR_OTHER;
    for (size_t i = 0; i < candidates.count; i++) {
        candidates.items[i].score =
            adr_calibrated(relater->calibration.curve, candidates.items[i].score);
        if (candidates.items[i].score <= relater->calibration.threshold)
            continue;
        ADR_APPEND(post->arena, accepted.items, accepted.count, candidates.items[i]);
        found->events[candidates.items[i].event].role = ADR_REACTION;
    }
    if (!accepted.count)
        post->rejection = candidates.count ? "score" : found->drug_count ? "event" : "drug";
    if (post->rejection && !relater->keep_all)
        return;
    if (found->has_events)
        post->fields[ADR_EVENTS] = adr_events_json(found, post->arena);
    post->fields[ADR_RELATIONS] = adr_relations_json(accepted, post->arena);
    post->fields[ADR_CANDIDATES] =
        relater->keep_all ? adr_relations_json(candidates, post->arena) : (struct adr_str){0};
    adr_post_set_member(post, ADR_CANDIDATES_DIGEST, (struct adr_str){0});
}

static void annotate(const void *stage, struct adr_post *posts, size_t count)
{
    const struct relater *relater = stage;

    if (!count)
        return;
    struct adr_relations *pairs = ADR_NEW(posts->arena, struct adr_relations, count);

    relater->engine->score(relater->model, posts, count, pairs);
    for (size_t i = 0; i < count; i++)
        relate(relater, &posts[i], reportable(relater, &posts[i], pairs[i]));
}

static const struct adr_relation_engine *engine_of(const struct adr_config *config)
{
    return adr_config_has(config, "adrrel.engine", "logistic")  ? &adr_logistic_engine
           : adr_config_has(config, "adrrel.engine", "encoder") ? &adr_encoder_pair_engine
                                                                : &adr_all_pairs_engine;
}

static struct relater *load_engine(const struct adr_setup *setup, struct adr_error *err)
{
    const struct adr_config *config = setup->config;
    struct relater *relater = ADR_NEW(setup->arena, struct relater, 1);

    relater->engine = engine_of(config);
    relater->keep_all = adr_config_flag(config, "keep_all");
    if (!adr_config_flag(config, "terms.report_special") &&
        adr_term_set_load(&relater->unreported, config, "terms.special", setup->arena, err) < 0)
        return NULL;
    relater->model = relater->engine->load(setup, &relater->scorer, err);
    return relater->model ? relater : NULL;
}

static const void *load(const struct adr_setup *setup, struct adr_error *err)
{
    struct relater *relater = load_engine(setup, err);

    return relater && adr_calibration_load(&relater->calibration, relater->scorer, setup, err) == 0
               ? relater
               : NULL;
}

/* A post that an earlier stage rejected counts as one with no pair. */
static void add_outcomes(const struct relater *relater, struct adr_corpus gold,
                         struct adr_outcomes *outcomes, struct adr_arena *arena)
{
    for (const struct adr_example *example = gold.items; example < gold.items + gold.count;
         example++) {
        struct adr_post post = *example->post;
        struct adr_relations pairs = {0};
        struct adr_outcome outcome = {0};

        post.arena = arena;
        if (!adr_gold_verdict(&example->gold, &outcome.positive))
            continue;
        adr_post_unmark(&post, "adrrel");
        if (!adr_post_is_marked(&post, NULL))
            relater->engine->score(relater->model, &post, 1, &pairs);
        pairs = reportable(relater, &post, pairs);
        for (size_t i = 0; i < pairs.count; i++)
            outcome.score = ADR_MAX(outcome.score, pairs.items[i].score);
        ADR_APPEND(arena, outcomes->items, outcomes->count, outcome);
    }
}

static int train(const struct adr_training *training, struct adr_error *err)
{
    const struct adr_setup *setup = &training->setup;
    const struct adr_relation_engine *engine = engine_of(setup->config);
    bool only_calibrates = adr_config_flag(setup->config, "adrrel.calibrate_only");
    struct adr_outcomes outcomes = {0};
    const struct relater *relater;

    if (!engine->train)
        return ADR_MISUSE(err, "the %s engine learns nothing from gold", engine->name);
    if ((!only_calibrates && engine->train(training, err) < 0) ||
        !(relater = load_engine(setup, err)))
        return -1;
    if (!adr_config_flag(setup->config, "adrrel.calibrated"))
        return only_calibrates ? ADR_MISUSE(err, "adrrel.calibrated is off in this profile") : 0;
    struct adr_buffer model = adr_training_begin_model(training, "calibration");

    add_outcomes(relater, training->dev, &outcomes, setup->arena);
    if (only_calibrates)
        add_outcomes(relater, training->train, &outcomes, setup->arena);
    if (!adr_calibration_fit(outcomes, relater->scorer, &model) && only_calibrates)
        return ADR_FAIL(err,
                        "calibration needs gold from adrner with pairs in %d reports and in %d "
                        "other posts, and the reports must score higher",
                        ADR_FEWEST_CALIBRATED, ADR_FEWEST_CALIBRATED);
    return adr_model_store_add(setup->store, adr_calibration_name(relater->scorer, setup->arena),
                               "calibration", &model, err);
}

int main(int argc, char **argv)
{
    static const struct adr_option OPTIONS[] = {
        {"prevalence", "SHARE", "of reports among your posts", "adrrel.prevalence"},
        {"recall", "SHARE", "choose the threshold that finds this share of the reports",
         "adrrel.recall"},
        {"precision", "SHARE", "choose the threshold at which this share of cases are reports",
         "adrrel.precision"},
        {"calibrate", NULL, "with --train, keep the model and only calibrate its scores",
         "adrrel.calibrate_only"},
        {0},
    };
    static const struct adr_stage STAGE = {
        .name = "adrrel",
        .summary = "Decide which pairs of a drug and an event are adverse reactions.",
        .options = OPTIONS,
        .load = load,
        .annotate = annotate,
        .train = train,
    };

    return adr_stage_main(&STAGE, argc, argv);
}
