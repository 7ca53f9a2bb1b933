/* adrfilter - drop other languages, posts with no drug, and posts unlike a report. */
#include "adrfilter/engine.h"
#include "adrfilter/language.h"
#include "adrfilter/passages.h"

struct filter {
    const struct adr_drugs *drugs;
    const struct adr_events *events;
    struct adr_map bypass; /* Terms that matter too much to leave to the score. */
    struct adr_language_gate language;
    bool require_drug, keep_all;

    const struct adr_relevance_engine *engine;
    const void *model;
    double threshold;
    size_t window;
};

/* Windows overlap by half, so a report buried in other talk is scored on its own. */
static double best_window(const struct filter *filter, struct adr_passage whole,
                          struct adr_arena *scratch)
{
    size_t count = whole.words.count;
    double best = 0;

    for (size_t first = 0;; first += filter->window / 2) {
        double score = filter->engine->score(
            filter->model, adr_passage_window(whole, first, filter->window), scratch);

        adr_arena_reset(scratch);
        best = ADR_MAX(best, score);
        if (first + filter->window >= count)
            return best;
    }
}

/* The filter trusts only its own matchers for what it scores, so that its verdict is the same
 * before and after adrner. */
static const char *judge(const struct filter *filter, struct adr_post *post,
                         struct adr_arena *scratch)
{
    const char *rejection = adr_language_passes(&filter->language, post) ? NULL : "language";

    if (rejection && !filter->keep_all)
        return rejection;
    struct adr_matches drugs = adr_drugs_find(filter->drugs, adr_post_words(post), post->arena);
    bool has_drug = drugs.count || post->found.drug_count;
    if (!rejection && filter->require_drug && !has_drug)
        rejection = "drug";
    if (rejection && !filter->keep_all)
        return rejection;

    struct adr_matches events = adr_events_find(filter->events, post->words, drugs, post->arena);
    double relevance = filter->engine->score_post
                           ? filter->engine->score_post(filter->model, post)
                           : best_window(filter, adr_passage_of(post, drugs, events), scratch);
    bool passes = relevance > filter->threshold || filter->threshold == 0;
    adr_post_set_score(post, ADR_RELEVANCE, relevance);
    for (size_t i = 0; has_drug && i < events.count; i++)
        passes |=
            adr_term_set_has(&filter->bypass, filter->events->terms[events.items[i].entry].name);
    return rejection || passes ? rejection : "relevance";
}

static void annotate(const void *filter, struct adr_post *posts, size_t count)
{
    struct adr_arena scratch = {0};

    for (size_t i = 0; i < count; i++)
        posts[i].rejection = judge(filter, &posts[i], &scratch);
    adr_arena_release(&scratch);
}

static const struct adr_relevance_engine *find_engine(const char *name, struct adr_error *err)
{
    static const struct adr_relevance_engine *const ENGINES[] = {
        &adr_indicator_engine, &adr_linear_engine, &adr_encoder_relevance_engine};

    for (size_t i = 0; i < ADR_COUNT(ENGINES); i++)
        if (!strcmp(ENGINES[i]->name, name))
            return ENGINES[i];
    adr_error_set(err, ADR_USAGE, "adrfilter.engine: this adrfilter has no engine called %s", name);
    return NULL;
}

static struct filter *load_matchers(const struct adr_setup *setup, struct adr_error *err)
{
    struct filter *filter = ADR_NEW(setup->arena, struct filter, 1);

    if (!(filter->engine = find_engine(adr_config_word(setup->config, "adrfilter.engine"), err)) ||
        !(filter->drugs = adr_drugs_load(setup->config, setup->store, err)) ||
        !(filter->events = adr_events_load(setup->config, setup->arena, err)))
        return NULL;
    filter->window = adr_config_whole(setup->config, "adrfilter.window");
    return filter;
}

static int load_bypass(struct adr_map *bypass, const struct adr_setup *setup, struct adr_error *err)
{
    if (!adr_config_flag(setup->config, "adrfilter.bypass"))
        return 0;
    if (adr_config_flag(setup->config, "terms.report_special") &&
        adr_term_set_load(bypass, setup->config, "terms.special", setup->arena, err) < 0)
        return -1;
    return adr_term_set_load(bypass, setup->config, "terms.serious", setup->arena, err);
}

static const void *load(const struct adr_setup *setup, struct adr_error *err)
{
    const struct adr_config *config = setup->config;
    struct filter *filter = load_matchers(setup, err);
    const struct adr_model *file;

    if (!filter || load_bypass(&filter->bypass, setup, err) < 0 ||
        adr_language_gate_load(&filter->language, config, filter->drugs, setup->arena, err) < 0 ||
        !(file = adr_model_store_open(setup->store, filter->engine->name, filter->engine->name,
                                      err)) ||
        !(filter->model = filter->engine->load(setup, file, &filter->threshold, err)))
        return NULL;
    filter->threshold = adr_config_real_or(config, "adrfilter.threshold", filter->threshold);
    filter->require_drug = adr_config_flag(config, "adrfilter.require_drug");
    filter->keep_all = adr_config_flag(config, "keep_all");
    return filter;
}

static int train(const struct adr_training *training, struct adr_error *err)
{
    const struct adr_setup *setup = &training->setup;
    const struct filter *filter = load_matchers(setup, err);
    size_t positives = 0;

    if (!filter)
        return -1;
    if (!filter->engine->train)
        return ADR_MISUSE(err, "the %s engine cannot be trained", filter->engine->name);
    struct adr_labelled_passages posts = adr_label_passages(
        filter->drugs, filter->events, filter->window, training->train, setup->arena);
    for (size_t i = 0; i < posts.count; i++)
        positives += posts.items[i].positive;
    if (!positives || positives == posts.count)
        return ADR_FAIL(err,
                        "training needs gold with \"ae\" both true and false; it has %zu and %zu",
                        positives, posts.count - positives);
    struct adr_buffer model = adr_training_begin_model(training, filter->engine->name);
    if (filter->engine->train(setup, posts,
                              adr_label_passages(filter->drugs, filter->events, filter->window,
                                                 training->dev, setup->arena),
                              &model, err) < 0)
        return -1;
    return adr_model_store_add(setup->store, filter->engine->name, filter->engine->name, &model,
                               err);
}

int main(int argc, char **argv)
{
    static const struct adr_stage STAGE = {
        .name = "adrfilter",
        .summary = "Drop posts in other languages, with no drug, or unlike a report of a reaction.",
        .load = load,
        .annotate = annotate,
        .train = train,
    };

    return adr_stage_main(&STAGE, argc, argv);
}
