/* adrrel - decide which drug-event pairs are adverse reactions. */
#include "adrrel/logistic.h"
#include "adrrel/priors.h"
#include "terms/events.h"

struct relater {
    const struct adr_relation_model *model; /* NULL for all-pairs, which scores every pair 1. */
    size_t nearest;
    struct adr_priors priors;
    double threshold;
    struct adr_map unreported; /* Terms that never count as reactions. */
    bool keep_all;
};

static struct adr_relations score_pairs(const struct relater *relater, struct adr_post *post,
                                        struct adr_arena *scratch)
{
    struct adr_pairs pairs = adr_pairs_of(post, relater->nearest, post->arena);
    struct adr_relations scored = {0};
    struct adr_scene scene = {0};

    if (pairs.count && relater->model)
        scene = adr_scene_of(&relater->model->describer, post, post->arena);
    for (size_t i = 0; i < pairs.count; i++) {
        struct adr_relation relation = {pairs.items[i].drug, pairs.items[i].event, 1};

        if (adr_term_set_has(&relater->unreported, post->found.events[relation.event].term))
            continue;
        if (relater->model) {
            struct adr_features features = adr_pair_features(&scene, pairs.items[i], scratch);

            relation.score = adr_logistic_score(&relater->model->logistic, &features);
            adr_arena_reset(scratch);
        }
        ADR_APPEND(post->arena, scored.items, scored.count, relation);
    }
    if (scored.count && relater->model)
        adr_priors_apply(&relater->priors, &scene, post, scored);
    return scored;
}

static void relate(const struct relater *relater, struct adr_post *post, struct adr_arena *scratch)
{
    struct adr_findings *found = &post->found;
    struct adr_relations candidates = score_pairs(relater, post, scratch), accepted = {0};

    for (size_t i = 0; i < found->event_count; i++)
        if (found->events[i].role != ADR_INDICATION)
            found->events[i].role = ADR_OTHER;
    for (size_t i = 0; i < candidates.count; i++) {
        if (candidates.items[i].score <= relater->threshold)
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
}

static void annotate(const void *relater, struct adr_post *posts, size_t count)
{
    struct adr_arena scratch = {0};

    for (size_t i = 0; i < count; i++)
        relate(relater, &posts[i], &scratch);
    adr_arena_release(&scratch);
}

static const void *load(const struct adr_setup *setup, struct adr_error *err)
{
    const struct adr_config *config = setup->config;
    struct relater *relater = ADR_NEW(setup->arena, struct relater, 1);

    relater->keep_all = adr_config_flag(config, "keep_all");
    relater->nearest = SIZE_MAX;
    if (!adr_config_flag(config, "terms.report_special") &&
        adr_term_set_load(&relater->unreported, config, "terms.special", setup->arena, err) < 0)
        return NULL;
    if (adr_config_has(config, "adrrel.engine", "all-pairs"))
        return relater;
    if (!(relater->model = adr_relation_model_load(setup, err)) ||
        adr_priors_load(&relater->priors, setup, err) < 0)
        return NULL;

    relater->nearest = adr_config_whole(config, "adrrel.logistic.nearest_drugs");
    relater->threshold = adr_config_real_or(config, "adrrel.threshold",
                                            relater->model->logistic.constants.threshold);
    return relater;
}

static int train(const struct adr_training *training, struct adr_error *err)
{
    if (adr_config_has(training->setup.config, "adrrel.engine", "all-pairs"))
        return ADR_MISUSE(err, "the all-pairs engine learns nothing from gold");
    return adr_relation_model_train(training, err);
}

int main(int argc, char **argv)
{
    static const struct adr_stage STAGE = {
        .name = "adrrel",
        .summary = "Decide which pairs of a drug and an event are adverse reactions.",
        .load = load,
        .annotate = annotate,
        .train = train,
    };

    return adr_stage_main(&STAGE, argc, argv);
}
