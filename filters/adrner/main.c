/* adrner - find drugs and events, and map them to substances and terms. */
#include "adrner/coder/coder.h"
#include "network/older_models.h"
#include "record/candidates.h"
#include "stage/stage.h"

/* The taggers come last, since they take account of what the others found. */
static const struct adr_event_engine *const ENGINES[] = {
    &adr_dictionary_engine, &adr_lexicon_engine, &adr_classifiers_engine, &adr_pos_engine,
    &adr_crf_engine,        &adr_blstm_engine,   &adr_encoder_engine,     &adr_network_engine};

struct recogniser {
    struct adr_lexicon lexicon;
    const void *engines[ADR_COUNT(ENGINES)]; /* NULL for those not configured. */
    struct adr_coder *coder;                 /* Optional. */
    bool given_events, report_special;
};

static void code_events(const struct recogniser *recogniser, struct adr_post *posts, size_t count)
{
    struct adr_event **uncoded = NULL;
    size_t uncoded_count = 0;

    for (struct adr_post *post = posts; post < posts + count; post++)
        for (size_t i = 0; i < post->found.event_count; i++) {
            struct adr_event *event = &post->found.events[i];

            if (event->span.text.size &&
                (recogniser->given_events || !(event->term.data || event->coded)))
                ADR_APPEND(posts->arena, uncoded, uncoded_count, event);
        }
    adr_coder_code(recogniser->coder, uncoded, uncoded_count);
}

static void complete_events(const struct recogniser *recogniser, struct adr_post *post)
{
    const struct adr_lexicon *lexicon = &recogniser->lexicon;
    struct adr_findings *found = &post->found;
    const uint8_t *cues = adr_cues_mark(lexicon->cues, post->words, found, post->arena);

    for (struct adr_event *event = found->events; event < found->events + found->event_count;
         event++) {
        const struct adr_term *term = adr_events_term(lexicon->events, event->term);
        struct adr_context context = adr_cues_around(cues, post->words, &event->span);

        if (term) {
            event->term = term->name;
            memcpy(event->codes, term->codes, sizeof event->codes);
        }
        if (!event->role)
            event->role = adr_context_role(&context);
        if (event->role == ADR_REACTION && !recogniser->report_special &&
            adr_term_set_has(&lexicon->special, event->term))
            event->role = ADR_OTHER;
    }
}

static void run_engine(const struct adr_event_engine *engine, const void *loaded,
                       struct adr_scans scans)
{
    engine->find(loaded, scans);
    for (size_t i = 0; i < scans.count; i++) {
        struct adr_findings *found = &scans.items[i].post->found;

        for (size_t e = 0; e < found->event_count; e++)
            if (!found->events[e].source.data)
                found->events[e].source = adr_str_of(engine->name);
    }
}

static void annotate(const void *stage, struct adr_post *posts, size_t count)
{
    const struct recogniser *recogniser = stage;

    if (!count)
        return;
    struct adr_scans scans = {ADR_NEW(posts->arena, struct adr_scan, count), count};

    for (size_t i = 0; i < count; i++) {
        struct adr_findings given = posts[i].found;

        /* adrrel's verdicts were about the old drugs and events. */
        for (enum adr_field field = ADR_RELATIONS; field <= ADR_FACTS; field++)
            posts[i].fields[field] = (struct adr_str){0};
        adr_clear_candidates(&posts[i]);
        adr_post_unmark(&posts[i], "adrrel");
        scans.items[i] = adr_scan_post(&recogniser->lexicon, &posts[i]);
        if (recogniser->given_events) {
            posts[i].found.events = given.events;
            posts[i].found.event_count = given.event_count;
        }
    }
    for (size_t i = 0; i < ADR_COUNT(ENGINES); i++) {
        if (recogniser->engines[i] && recogniser->given_events)
            ENGINES[i]->code(recogniser->engines[i], scans);
        else if (recogniser->engines[i])
            run_engine(ENGINES[i], recogniser->engines[i], scans);
    }
    if (recogniser->coder)
        code_events(recogniser, posts, count);
    for (struct adr_post *post = posts; post < posts + count; post++) {
        if (post->found.event_count)
            complete_events(recogniser, post);
        post->fields[ADR_DRUGS] = adr_drugs_json(&post->found, post->arena);
        post->fields[ADR_EVENTS] = adr_events_json(&post->found, post->arena);
    }
}

static bool is_configured(const struct adr_setup *setup, const struct adr_event_engine *engine)
{
    return adr_config_has(setup->config, "adrner.engines", engine->name);
}

static bool is_run(const struct adr_setup *setup, const struct adr_event_engine *engine)
{
    const struct adr_older_engines *older =
        is_configured(setup, &adr_network_engine) ? adr_older_engines(setup) : NULL;

    if (older && (engine == &adr_network_engine || !strcmp(engine->name, older->adrner)))
        return engine != &adr_network_engine;
    return is_configured(setup, engine);
}

static const void *load(const struct adr_setup *setup, struct adr_error *err)
{
    struct recogniser *recogniser = ADR_NEW(setup->arena, struct recogniser, 1);
    bool codes = recogniser->given_events = adr_config_flag(setup->config, "adrner.given_events");

    recogniser->report_special = adr_config_flag(setup->config, "terms.report_special");
    if (adr_config_flag(setup->config, "adrner.distil") &&
        (codes || !is_run(setup, &adr_network_engine))) {
        (void)ADR_MISUSE(err, "--distil needs the network engine to find the events");
        return NULL;
    }
    if (adr_lexicon_load(&recogniser->lexicon, setup, err) < 0)
        return NULL;
    for (size_t i = 0; i < ADR_COUNT(ENGINES); i++) {
        if ((recogniser->given_events && !ENGINES[i]->code) || !is_run(setup, ENGINES[i]))
            continue;
        if (!(recogniser->engines[i] = ENGINES[i]->load(setup, &recogniser->lexicon, err)))
            return NULL;
        if (recogniser->given_events)
            codes = false;
        else
            codes |=
                ENGINES[i]->needs_coder && adr_config_flag(setup->config, "adrner.coder.enabled");
    }
    if (codes && !(recogniser->coder = adr_coder_load(setup, &recogniser->lexicon, err)))
        return NULL;
    return recogniser;
}

static int train(const struct adr_training *training, struct adr_error *err)
{
    const struct adr_setup *setup = &training->setup;
    struct adr_lexicon lexicon = {0};
    bool terms_only = adr_config_flag(setup->config, "adrner.given_events"), trained = false;

    if (adr_lexicon_load(&lexicon, setup, err) < 0)
        return -1;
    struct adr_training_set set = adr_training_set_of(training, &lexicon);

    /* The network's terms rest on the coder's meanings, which must then stay as they are. */
    if (terms_only && !is_configured(setup, &adr_network_engine))
        return adr_coder_train(&set, err);
    for (size_t i = 0; i < ADR_COUNT(ENGINES); i++) {
        if (!is_configured(setup, ENGINES[i]) || !ENGINES[i]->train ||
            (terms_only && !ENGINES[i]->code))
            continue;
        if (ENGINES[i]->train(&set, err) < 0)
            return -1;
        trained = true;
    }
    return trained ? 0 : ADR_MISUSE(err, "none of adrner.engines learns from gold");
}

int main(int argc, char **argv)
{
    static const struct adr_option OPTIONS[] = {
        {"given-events", NULL, "code the events that records have, and find no others",
         "adrner.given_events"},
        {"distil", NULL, "write the network's probabilities as gold, to train another on",
         "adrner.distil"},
        {0},
    };
    static const struct adr_stage STAGE = {
        .name = "adrner",
        .summary = "Find drugs and medical events, and map them to substances and terms.",
        .options = OPTIONS,
        .load = load,
        .annotate = annotate,
        .train = train,
    };

    return adr_stage_main(&STAGE, argc, argv);
}
