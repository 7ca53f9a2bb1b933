/* adrrel - decide which drug-event pairs are adverse reactions. */
#include "adrrel/calibrating.h"
#include "adrrel/calibration.h"
#include "adrrel/leads.h"
#include "adrrel/scoring.h"
#include "record/candidates.h"

struct relater {
    struct adr_scoring scoring;
    struct adr_calibration calibration;
    struct adr_lead_finder lead_finder;
    bool keep_all;
};

/* Calibrates the CANDIDATES, and gives the role of a reaction to just the events of those it
 * returns. */
static struct adr_relations accept(const struct adr_calibration *calibration, struct adr_post *post,
                                   struct adr_relations candidates)
{
    struct adr_event *events = post->found.events;
    struct adr_relations accepted = {0};

    for (size_t i = 0; i < post->found.event_count; i++)
        if (events[i].role != ADR_INDICATION)
            events[i].role = ADR_OTHER;
    for (size_t i = 0; i < candidates.count; i++) {
        struct adr_relation *pair = &candidates.items[i];

        pair->score = adr_calibrated(calibration->curve, pair->score);
        if (pair->score <= calibration->threshold)
            continue;
        ADR_APPEND(post->arena, accepted.items, accepted.count, *pair);
        events[pair->event].role = ADR_REACTION;
        events[pair->event].treated_by.count = 0;
    }
    return accepted;
}

static void relate(const struct relater *relater, struct adr_post *post,
                   struct adr_relations candidates)
{
    struct adr_relations accepted = accept(&relater->calibration, post, candidates), leads = {0};
    bool has_leads = adr_find_leads(&relater->lead_finder, post, candidates, accepted, &leads);

    if (!accepted.count && !has_leads)
        post->rejection = candidates.count ? "score" : post->found.drug_count ? "event" : "drug";
    if (post->rejection && !relater->keep_all)
        return;
    if (post->found.has_events)
        post->fields[ADR_EVENTS] = adr_events_json(&post->found, post->arena);
    post->fields[ADR_RELATIONS] = adr_relations_json(accepted, post->arena);
    post->fields[ADR_LEADS] =
        has_leads ? adr_relations_json(leads, post->arena) : (struct adr_str){0};
    post->fields[ADR_FACTS] =
        post->rejection ? (struct adr_str){0} : post->fields[ADR_CANDIDATE_FACTS];
    adr_clear_candidates(post);
    if (relater->keep_all)
        post->fields[ADR_CANDIDATES] = adr_relations_json(candidates, post->arena);
}

static void annotate(const void *stage, struct adr_post *posts, size_t count)
{
    const struct relater *relater = stage;
    const struct adr_relations *pairs =
        count ? adr_scoring_run(&relater->scoring, posts, count) : NULL;

    for (size_t i = 0; i < count; i++)
        relate(relater, &posts[i], pairs[i]);
}

static const void *load(const struct adr_setup *setup, struct adr_error *err)
{
    struct relater *relater = ADR_NEW(setup->arena, struct relater, 1);

    relater->keep_all = adr_config_flag(setup->config, "keep_all");
    if (adr_scoring_load(&relater->scoring, setup, err) < 0 ||
        adr_calibration_load(&relater->calibration, relater->scoring.scorer, setup, err) < 0 ||
        adr_lead_finder_load(&relater->lead_finder, setup, err) < 0)
        return NULL;
    return relater;
}

static int train(const struct adr_training *training, struct adr_error *err)
{
    const struct adr_config *config = training->setup.config;
    const struct adr_relation_engine *engine = adr_relation_engine_of(&training->setup, err);
    bool only_calibrates = adr_config_flag(config, "adrrel.calibrate_only");

    if (!engine)
        return -1;
    if (engine == &adr_all_pairs_engine || (!engine->train && !only_calibrates))
        return ADR_MISUSE(err, "the %s engine learns nothing from gold", engine->name);
    if (!only_calibrates && engine->train(training, err) < 0)
        return -1;
    if (!adr_config_flag(config, "adrrel.calibrated"))
        return only_calibrates ? ADR_MISUSE(err, "adrrel.calibrated is off in this profile") : 0;
    return adr_calibrate(training, only_calibrates || engine->is_trained_by_adrner, only_calibrates,
                         err);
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
