#include "adrrel/calibrating.h"

#include "adrrel/calibration.h"
#include "adrrel/scoring.h"
#include "tagging/gold_pairs.h"
#include "terms/events.h"

struct survey {
    struct adr_arena *arena;
    struct adr_scoring scoring;
    const struct adr_drugs *drugs;
    struct adr_map special;
    struct adr_outcomes posts, pairs;
    size_t gold_pairs, right_pairs, reports, reports_without_pairs;
};

/* A pair that a post has several times counts once, with its best score. */
static void add_pairs(struct survey *survey, const struct adr_post *post,
                      struct adr_relations pairs, const struct adr_gold *gold)
{
    struct adr_map places = {.arena = survey->arena};

    survey->gold_pairs += adr_count_gold_pairs(&gold->found, survey->arena);
    for (size_t i = 0; i < pairs.count; i++) {
        struct adr_relation pair = pairs.items[i];
        uint32_t *place = adr_map_at(&places, adr_pair_key(&post->found, pair));

        if (!adr_gold_judges(gold, &survey->special, post->found.events[pair.event].term))
            continue;
        if (!*place) {
            bool is_right =
                adr_is_gold_pair(survey->drugs, &post->found, pair, &gold->found, survey->arena);

            ADR_APPEND(survey->arena, survey->pairs.items, survey->pairs.count,
                       (struct adr_outcome){0, is_right});
            *place = (uint32_t)survey->pairs.count;
            survey->right_pairs += is_right;
        }
        survey->pairs.items[*place - 1].score =
            ADR_MAX(survey->pairs.items[*place - 1].score, pair.score);
    }
}

/* A post that an earlier stage rejected counts as one with no pair. */
static void add_corpus(struct survey *survey, struct adr_corpus corpus)
{
    for (const struct adr_example *example = corpus.items; example < corpus.items + corpus.count;
         example++) {
        struct adr_post post = *example->post;
        struct adr_relations pairs = {0};
        struct adr_outcome outcome = {0};

        post.arena = survey->arena;
        if (!adr_gold_verdict(&example->gold, &outcome.positive))
            continue;
        adr_post_unmark(&post, "adrrel");
        if (!adr_post_is_marked(&post, NULL))
            pairs = *adr_scoring_run(&survey->scoring, &post, 1);
        for (size_t i = 0; i < pairs.count; i++)
            outcome.score = ADR_MAX(outcome.score, pairs.items[i].score);
        ADR_APPEND(survey->arena, survey->posts.items, survey->posts.count, outcome);
        survey->reports += outcome.positive;
        if (outcome.positive && !example->gold.found.has_relations)
            survey->reports_without_pairs++;
        else
            add_pairs(survey, &post, pairs, &example->gold);
    }
}

int adr_calibrate(const struct adr_training *training, bool on_all, bool is_needed,
                  struct adr_error *err)
{
    const struct adr_setup *setup = &training->setup;
    struct survey survey = {.arena = setup->arena};
    struct adr_buffer model = adr_training_begin_model(training, "calibration");

    if (adr_scoring_load(&survey.scoring, setup, err) < 0 ||
        !(survey.drugs = adr_drugs_load(setup->config, setup->store, err)) ||
        adr_term_set_load(&survey.special, setup->config, "terms.special", setup->arena, err) < 0)
        return -1;
    add_corpus(&survey, training->dev);
    if (on_all)
        add_corpus(&survey, training->train);
    survey.pairs.missed = survey.gold_pairs - ADR_MIN(survey.gold_pairs, survey.right_pairs);
    if (10 * survey.reports_without_pairs > survey.reports) /* Too many right pairs are missing. */
        survey.pairs.count = 0;
    if (!adr_calibration_fit(survey.posts, survey.pairs, survey.scoring.scorer, &model) &&
        is_needed)
        return ADR_FAIL(err,
                        "calibration needs gold from adrner with pairs in %d reports and in %d "
                        "other posts, and the reports must score higher",
                        ADR_FEWEST_CALIBRATED, ADR_FEWEST_CALIBRATED);
    return adr_model_store_add(setup->store,
                               adr_calibration_name(survey.scoring.scorer, setup->arena),
                               "calibration", &model, err);
}
