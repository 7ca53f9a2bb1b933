/* linear.c - logistic regression over word and character n-grams. */
#include "adrfilter/engine.h"
#include "math/threshold.h"
#include "model/fit.h"
#include "record/ngrams.h"

#include <math.h>

enum kind { WORDS = 1, LETTERS, GENERAL };

static struct adr_features features_of(struct adr_passage passage, struct adr_arena *arena)
{
    struct adr_features features = {.arena = arena};

    adr_add_word_ngrams(&features, WORDS, passage.words, 2);
    adr_features_normalise(&features, 0, 1);
    size_t first = features.count;
    adr_add_letter_ngrams(&features, LETTERS, passage.words, 3, 5);
    adr_features_normalise(&features, first, 1);
    /* "<drug> gave me <event>" carries over to events that training never showed. */
    first = features.count;
    adr_add_word_ngrams(&features, GENERAL, passage.general, 3);
    adr_features_normalise(&features, first, 1);
    return features;
}

static double score(const void *model, struct adr_passage passage, struct adr_arena *scratch)
{
    struct adr_features features = features_of(passage, scratch);

    return adr_logistic_score(model, &features);
}

static const void *load(const struct adr_setup *setup, const struct adr_model *file,
                        double *threshold, struct adr_error *err)
{
    struct adr_arena *arena = setup->arena;
    struct adr_logistic *model = ADR_NEW(arena, struct adr_logistic, 1);

    if (adr_logistic_load(model, file, arena, err) < 0)
        return NULL;
    *threshold = model->constants.threshold;
    return model;
}

static int train(const struct adr_setup *setup, struct adr_labelled_passages posts,
                 struct adr_labelled_passages dev, struct adr_buffer *out, struct adr_error *err)
{
    struct adr_arena *arena = setup->arena;
    struct adr_samples samples = {ADR_NEW(arena, struct adr_sample, posts.count), posts.count};
    struct adr_outcomes outcomes = {ADR_NEW(arena, struct adr_outcome, dev.count),
                                    .count = dev.count};
    struct adr_fitting fitting = {adr_config_real(setup->config, "adrfilter.linear.cost"), true};
    struct adr_logistic model;

    for (size_t i = 0; i < posts.count; i++)
        samples.items[i] = (struct adr_sample){features_of(posts.items[i].passage, arena),
                                               posts.items[i].positive};
    if (adr_logistic_fit(&model, samples, fitting, arena, err) < 0)
        return -1;
    for (size_t i = 0; i < dev.count; i++)
        outcomes.items[i] =
            (struct adr_outcome){score(&model, dev.items[i].passage, arena), dev.items[i].positive};
    model.constants.threshold =
        fmax(0, fmin(0.5, adr_threshold_for_recall(
                              outcomes, adr_config_real(setup->config, "adrfilter.recall"))));
    adr_logistic_save(&model, out);
    return 0;
}

const struct adr_relevance_engine adr_linear_engine = {"linear", load, .score = score,
                                                       .train = train};
