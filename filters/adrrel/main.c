/* adrrel - decide which drug-event pairs are adverse reactions. */
#include "adrrel/engine.h"
#include "terms/events.h"

struct relater {
    const struct adr_relation_engine *engine;
    const void *model;
    double threshold;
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
    adr_post_set_member(post, ADR_SEAL, (struct adr_str){0});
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

static const void *load(const struct adr_setup *setup, struct adr_error *err)
{
    const struct adr_config *config = setup->config;
    struct relater *relater = ADR_NEW(setup->arena, struct relater, 1);

    relater->engine = engine_of(config);
    relater->keep_all = adr_config_flag(config, "keep_all");
    if (!adr_config_flag(config, "terms.report_special") &&
        adr_term_set_load(&relater->unreported, config, "terms.special", setup->arena, err) < 0)
        return NULL;
    if (!(relater->model = relater->engine->load(setup, &relater->threshold, err)))
        return NULL;
    if (relater->engine->train)
        relater->threshold = adr_config_real_or(config, "adrrel.threshold", relater->threshold);
    return relater;
}

static int train(const struct adr_training *training, struct adr_error *err)
{
    const struct adr_relation_engine *engine = engine_of(training->setup.config);

    return engine->train ? engine->train(training, err)
                         : ADR_MISUSE(err, "the %s engine learns nothing from gold", engine->name);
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
