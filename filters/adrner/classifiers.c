/* classifiers.c - one logistic regression for each frequent term, over a post's 1-3-grams
 * (Gattepaille et al. 2020). Their events have no offsets.
 */
#include "adrner/engine.h"
#include "base/progress.h"
#include "math/sigmoid.h"
#include "math/threshold.h"
#include "model/fit.h"
#include "record/ngrams.h"

#include <math.h>

/* All terms share one table, so a post costs one look-up for each n-gram. An entry's halves are
 * a term and its weight in steps of WEIGHT_STEP. */
enum { TERM, WEIGHT };
static const float WEIGHT_STEP = 1.0F / 256, LEAST_WEIGHT = 0.02F;

struct classifiers {
    struct adr_table weights;
    const struct adr_logistic_constants *constants;
    struct adr_str *terms;
    size_t count;
};

static struct adr_features features_of(struct adr_post *post, struct adr_arena *arena)
{
    struct adr_features features = {.arena = arena};

    adr_add_word_ngrams(&features, 0,
                        adr_words_without_drugs(adr_post_words(post), &post->found, arena), 3);
    return features;
}

static void find_in_post(const struct classifiers *classifiers, struct adr_post *post)
{
    struct adr_features features = features_of(post, post->arena);
    double *sums = ADR_NEW(post->arena, double, classifiers->count);

    for (size_t i = 0; i < features.count; i++)
        for (const struct adr_table_entry *entry =
                 adr_table_find(&classifiers->weights, features.items[i].key);
             entry; entry = adr_table_next(&classifiers->weights, entry))
            sums[entry->halves[TERM]] += (float)(int16_t)entry->halves[WEIGHT] * WEIGHT_STEP;
    for (size_t term = 0; term < classifiers->count; term++) {
        double score = adr_sigmoid(classifiers->constants[term].bias + sums[term]);

        if (score > classifiers->constants[term].threshold)
            ADR_APPEND(post->arena, post->found.events, post->found.event_count,
                       (struct adr_event){.term = classifiers->terms[term], .score = score});
    }
}

static void find(const void *classifiers, struct adr_scans scans)
{
    for (size_t i = 0; i < scans.count; i++)
        find_in_post(classifiers, scans.items[i].post);
}

static const void *load(const struct adr_setup *setup, const struct adr_lexicon *lexicon,
                        struct adr_error *err)
{
    const struct adr_model *file =
        adr_model_store_open(setup->store, "classifiers", "classifiers", err);
    struct classifiers *classifiers = ADR_NEW(setup->arena, struct classifiers, 1);
    size_t count = 0;

    (void)lexicon;
    if (!file ||
        !(classifiers->terms =
              adr_model_lines(file, "terms", &classifiers->count, setup->arena, err)) ||
        !(classifiers->constants =
              adr_model_array(file, "constants", sizeof *classifiers->constants, &count, err)) ||
        adr_table_load(&classifiers->weights, file, "weights", setup->arena, err) < 0)
        return NULL;
    bool sound = count == classifiers->count;
    for (size_t i = 0; i < classifiers->weights.count; i++)
        sound &= classifiers->weights.entries[i].halves[TERM] < count;
    if (!sound)
        (void)ADR_BAD_MODEL(file, "weights", err);
    return sound ? classifiers : NULL;
}

/* The posts whose events are annotated, with their features. */
struct annotated {
    struct adr_samples samples;
    const struct adr_findings **gold;
};

static struct annotated annotated_of(struct adr_scans corpus, struct adr_arena *arena)
{
    struct annotated all = {.gold = ADR_NEW(arena, const struct adr_findings *, corpus.count)};

    for (size_t i = 0; i < corpus.count; i++) {
        if (!corpus.items[i].gold->found.has_events)
            continue;
        all.gold[all.samples.count] = &corpus.items[i].gold->found;
        ADR_APPEND(arena, all.samples.items, all.samples.count,
                   (struct adr_sample){.features = features_of(corpus.items[i].post, arena)});
    }
    return all;
}

/* Makes the posts that have TERM as a reaction the positives, and counts them. */
static size_t label(struct annotated *posts, struct adr_str term)
{
    size_t positives = 0;

    for (size_t i = 0; i < posts->samples.count; i++) {
        bool has = false;

        for (size_t e = 0; e < posts->gold[i]->event_count; e++)
            has |= posts->gold[i]->events[e].role == ADR_REACTION &&
                   adr_str_same(posts->gold[i]->events[e].term, term);
        posts->samples.items[i].positive = has;
        positives += has;
    }
    return positives;
}

/* Sets the model's threshold, and returns its F1 there. */
static double validate(struct adr_logistic *model, struct adr_samples dev, struct adr_arena *arena)
{
    struct adr_outcomes outcomes = {ADR_NEW(arena, struct adr_outcome, dev.count),
                                    .count = dev.count};

    for (size_t i = 0; i < dev.count; i++)
        outcomes.items[i] = (struct adr_outcome){adr_logistic_score(model, &dev.items[i].features),
                                                 dev.items[i].positive};
    model->constants.threshold = adr_threshold_for_f1(outcomes);
    return adr_f_score(outcomes, model->constants.threshold, 1);
}

struct trainer {
    const struct adr_setup *setup;
    struct annotated train, dev;
    struct adr_buffer terms;
    struct adr_logistic_constants *constants;
    struct adr_table_entry *weights;
    size_t count, weight_count;
};

static void keep_model(struct trainer *trainer, struct adr_str term,
                       const struct adr_logistic *model)
{
    struct adr_arena *arena = trainer->setup->arena;

    for (size_t i = 0; i < model->weights.count; i++) {
        struct adr_table_entry entry = model->weights.entries[i];
        float steps = fmaxf(INT16_MIN, fminf(INT16_MAX, roundf(entry.weight / WEIGHT_STEP)));

        if (fabsf(entry.weight) >= LEAST_WEIGHT)
            ADR_APPEND(arena, trainer->weights, trainer->weight_count,
                       (struct adr_table_entry){entry.key, .halves = {(uint16_t)trainer->count,
                                                                      (uint16_t)(int16_t)steps}});
    }
    adr_buffer_add(&trainer->terms, term);
    adr_buffer_byte(&trainer->terms, '\n');
    ADR_APPEND(arena, trainer->constants, trainer->count, model->constants);
}

static int train_term(struct trainer *trainer, struct adr_str term, struct adr_error *err)
{
    const struct adr_config *config = trainer->setup->config;
    struct adr_fitting fitting = {adr_config_real(config, "adrner.classifiers.cost"), true};
    double least_f1 = adr_config_real(config, "adrner.classifiers.min_f1");
    struct adr_arena scratch = {0};
    struct adr_logistic model;

    if (label(&trainer->train, term) < adr_config_whole(config, "adrner.classifiers.min_examples"))
        return 0;
    int rc = adr_logistic_fit(&model, trainer->train.samples, fitting, &scratch, err);
    label(&trainer->dev, term);
    if (rc == 0 && trainer->count < UINT16_MAX &&
        (validate(&model, trainer->dev.samples, &scratch) > least_f1 || least_f1 == 0))
        keep_model(trainer, term, &model);
    adr_arena_release(&scratch);
    return rc;
}

static int train(const struct adr_training_set *set, struct adr_error *err)
{
    const struct adr_training *training = set->training;
    struct adr_arena *arena = training->setup.arena;
    struct trainer trainer = {&training->setup, annotated_of(set->train, arena),
                              annotated_of(set->dev, arena), .terms = {.arena = arena}};
    struct adr_progress progress = {.label = "classifiers"};
    struct adr_map seen = {.arena = arena};

    for (size_t i = 0; i < trainer.train.samples.count; i++) {
        for (size_t e = 0; e < trainer.train.gold[i]->event_count; e++) {
            struct adr_str term = trainer.train.gold[i]->events[e].term;

            if (term.size && !memchr(term.data, '\n', term.size) &&
                !(*adr_map_at(&seen, adr_term_key(term)))++ && train_term(&trainer, term, err) < 0)
                return -1;
        }
        adr_progress_show(&progress, i, trainer.train.samples.count);
    }
    adr_progress_clear(&progress);
    if (!seen.count)
        return ADR_FAIL(err,
                        "the classifiers need gold events with a \"term\", and there are none");

    struct adr_table table = adr_table_make(trainer.weights, trainer.weight_count, arena);
    struct adr_buffer model = adr_training_begin_model(training, "classifiers");
    adr_model_add(&model, "terms", trainer.terms.data, trainer.terms.size);
    adr_model_add(&model, "constants", trainer.constants,
                  trainer.count * sizeof *trainer.constants);
    adr_table_save(&table, &model, "weights");
    return adr_model_store_add(training->setup.store, "classifiers", "classifiers", &model, err);
}

const struct adr_event_engine adr_classifiers_engine = {"classifiers", load, find, .train = train};
