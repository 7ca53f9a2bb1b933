#include "adrrel/calibration.h"

#include "math/regression.h"
#include "math/sigmoid.h"

#include <math.h>

static const double ROUNDING = 1 - 1e-5; /* The stored scores are floats. */

struct header {
    struct adr_curve curve;
    uint64_t checksum;        /* Of the engine's model. */
    uint64_t reports, others; /* All the posts. Only those with a pair have their scores stored. */
};

const char *adr_calibration_name(struct adr_scorer scorer, struct adr_arena *arena)
{
    return adr_arena_printf(arena, "%s-calibration", scorer.name);
}

double adr_calibrated(struct adr_curve curve, double score)
{
    return curve.slope > 0 && score > 0
               ? adr_sigmoid(curve.slope * adr_log_odds(score) + curve.intercept)
               : score;
}

/* Its slope is 0 if the outcomes are too few. Those with a score of 0 are left out. */
static struct adr_curve fit_curve(struct adr_outcomes outcomes, struct adr_arena *arena)
{
    struct adr_matrix features = adr_new_rows(outcomes.count, 2, arena);
    bool *positives = ADR_NEW(arena, bool, outcomes.count);
    double coefficients[] = {1, 0};
    size_t count = 0, right = 0;

    for (size_t i = 0; i < outcomes.count; i++) {
        if (outcomes.items[i].score <= 0)
            continue;
        adr_row(features, count)[0] = (float)adr_log_odds(outcomes.items[i].score);
        adr_row(features, count)[1] = 1;
        right += positives[count++] = outcomes.items[i].positive;
    }
    if (right < ADR_FEWEST_CALIBRATED || count - right < ADR_FEWEST_CALIBRATED)
        return (struct adr_curve){0};
    adr_regress(adr_rows(features, 0, count), positives, coefficients);
    return (struct adr_curve){coefficients[0], coefficients[1]};
}

bool adr_calibration_fit(struct adr_outcomes posts, struct adr_outcomes pairs,
                         struct adr_scorer scorer, struct adr_buffer *model)
{
    struct header header = {fit_curve(pairs, model->arena), .checksum = scorer.checksum};
    float *scores = NULL; /* Negative for a post that is no report. */
    size_t count = 0;

    for (const struct adr_outcome *post = posts.items; post < posts.items + posts.count; post++) {
        ++*(post->positive ? &header.reports : &header.others);
        if (post->score > 0)
            ADR_APPEND(model->arena, scores, count,
                       (float)(post->positive ? post->score : -post->score));
    }
    if (header.curve.slope > 0) {
        for (size_t i = 0; i < pairs.count; i++)
            pairs.items[i].score = adr_calibrated(header.curve, pairs.items[i].score);
        adr_model_add(model, "threshold", &(double){adr_threshold_for_f1(pairs)}, sizeof(double));
    } else {
        header.curve = fit_curve(posts, model->arena);
    }
    adr_model_add(model, "header", &header, sizeof header);
    adr_model_add(model, "scores", scores, count * sizeof *scores);
    return header.curve.slope > 0;
}

/* A case also needs the right drug and term, so pairs do best at a higher threshold than posts. */
static double threshold_for_pairs(struct adr_outcomes posts)
{
    const double false_alarm = 1.5;

    posts.surplus = (1 + posts.surplus) * false_alarm - 1;
    return adr_threshold_for_f1(posts);
}

static int choose_threshold(struct adr_calibration *calibration, struct adr_outcomes posts,
                            const struct adr_config *config, struct adr_error *err)
{
    double recall = adr_config_real_or(config, "adrrel.recall", -1),
           precision = adr_config_real_or(config, "adrrel.precision", -1);

    if (recall < 0 && precision < 0)
        return 0;
    double threshold = recall >= 0 ? adr_threshold_for_recall(posts, recall)
                                   : adr_threshold_for_precision(posts, precision);

    if (threshold < 0)
        return ADR_MISUSE(err, "no threshold gives that %s on the posts of the calibration",
                          recall >= 0 ? "recall" : "precision");
    calibration->threshold = threshold * ROUNDING;
    return 0;
}

static int load_curve(struct adr_calibration *calibration, struct adr_scorer scorer,
                      const struct adr_setup *setup, struct adr_error *err)
{
    const struct adr_model *file = adr_model_store_open(
        setup->store, adr_calibration_name(scorer, setup->arena), "calibration", err);
    struct adr_outcomes posts = {0};
    struct header header;
    const float *scores;

    if (!file || adr_model_value(file, "header", &header, sizeof header, err) < 0 ||
        !(scores = adr_model_array(file, "scores", sizeof *scores, &posts.count, err)))
        return -1;
    if (header.checksum != scorer.checksum && !adr_model_store_is_shipped(setup->store, file))
        return ADR_FAIL(err, "%s was made for another %s.model; run adrrel --calibrate again",
                        file->path, scorer.name);
    if (header.checksum != scorer.checksum || !(header.curve.slope > 0))
        return 0;
    double prevalence = adr_config_real_or(setup->config, "adrrel.prevalence", 0);
    double factor =
        prevalence > 0 && header.others
            ? prevalence / (1 - prevalence) * (double)header.others / (double)header.reports
            : 1;

    calibration->curve =
        (struct adr_curve){header.curve.slope, header.curve.intercept + log(factor)};
    posts = (struct adr_outcomes){ADR_NEW(setup->arena, struct adr_outcome, posts.count),
                                  posts.count, header.reports, 1 / factor - 1};
    for (size_t i = 0; i < posts.count; i++) {
        posts.items[i] = (struct adr_outcome){adr_calibrated(calibration->curve, fabsf(scores[i])),
                                              scores[i] > 0};
        posts.missed -= scores[i] > 0;
    }
    /* Only a curve that was fitted to pairs has a threshold for them. */
    if (adr_model_value(file, "threshold", &calibration->threshold, sizeof(double),
                        &(struct adr_error){0}) < 0)
        calibration->threshold = threshold_for_pairs(posts) * ROUNDING;
    return choose_threshold(calibration, posts, setup->config, err);
}

int adr_calibration_load(struct adr_calibration *calibration, struct adr_scorer scorer,
                         const struct adr_setup *setup, struct adr_error *err)
{
    const struct adr_config *config = setup->config;
    int goals = !adr_config_has(config, "adrrel.recall", "auto") +
                !adr_config_has(config, "adrrel.precision", "auto");

    *calibration = (struct adr_calibration){.threshold = scorer.threshold};
    if (!scorer.name)
        return 0;
    if (goals + !adr_config_has(config, "adrrel.threshold", "auto") > 1)
        return ADR_MISUSE(err,
                          "give only one of adrrel.threshold, adrrel.recall and adrrel.precision");
    if (adr_config_flag(config, "adrrel.calibrated") &&
        load_curve(calibration, scorer, setup, err) < 0)
        return -1;
    if (!(calibration->curve.slope > 0) &&
        (goals || !adr_config_has(config, "adrrel.prevalence", "auto")))
        return ADR_MISUSE(
            err,
            "a prevalence, recall or precision needs calibrated scores; see adrpipe-tuning(7)");
    calibration->threshold = adr_config_real_or(config, "adrrel.threshold", calibration->threshold);
    return 0;
}
