#include "adrrel/logistic.h"

#include "adrrel/engine.h"

struct engine {
    struct adr_describer describer;
    struct adr_logistic logistic;
    size_t nearest;
};

static const void *load(const struct adr_setup *setup, struct adr_scorer *scorer,
                        struct adr_error *err)
{
    struct engine *engine = ADR_NEW(setup->arena, struct engine, 1);
    const struct adr_model *file = adr_model_store_open(
        setup->store, adr_config_word(setup->config, "adrrel.logistic.model"), "logistic", err);
    uint32_t checksum;

    if (!file || adr_describer_load(&engine->describer, setup, err) < 0 ||
        adr_logistic_load(&engine->logistic, file, setup->arena, err) < 0 ||
        adr_model_value(file, "clusters", &checksum, sizeof checksum, err) < 0 ||
        adr_model_value(file, "groups", &engine->describer.groups, sizeof(unsigned), err) < 0)
        return NULL;
    engine->nearest = adr_config_whole(setup->config, "adrrel.logistic.nearest_drugs");
    *scorer = (struct adr_scorer){file->name, file->checksum, engine->logistic.constants.threshold};
    if (checksum == engine->describer.clusters_checksum)
        return engine;
    adr_error_set(err, ADR_FAILURE, "%s was trained with another clusters.model; train it again",
                  file->path);
    return NULL;
}

static struct adr_relations score_post(const struct engine *engine, struct adr_post *post,
                                       struct adr_arena *scratch)
{
    struct adr_pairs pairs = adr_pairs_of(post, engine->nearest, post->arena);
    struct adr_relations scored = {ADR_NEW(post->arena, struct adr_relation, pairs.count),
                                   pairs.count};

    if (!pairs.count)
        return scored;
    struct adr_pair_context context = adr_pair_context_of(&engine->describer, post, post->arena);

    for (size_t i = 0; i < pairs.count; i++) {
        struct adr_features features = adr_pair_features(&context, pairs.items[i], scratch);

        scored.items[i] = (struct adr_relation){pairs.items[i].drug, pairs.items[i].event,
                                                adr_logistic_score(&engine->logistic, &features)};
        adr_arena_reset(scratch);
    }
    return scored;
}

static void score(const void *engine, struct adr_post *posts, size_t count,
                  struct adr_relations *pairs)
{
    struct adr_arena scratch = {0};

    for (size_t i = 0; i < count; i++)
        pairs[i] = score_post(engine, &posts[i], &scratch);
    adr_arena_release(&scratch);
}

const struct adr_relation_engine adr_logistic_engine = {"logistic", load, score,
                                                        .train = adr_relation_model_train};
