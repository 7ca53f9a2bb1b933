/* adrner - find drugs and events, and map them to substances and terms. */
#include "adrner/engine.h"
#include "terms/cues.h"

static const struct adr_event_engine *const ENGINES[] = {&adr_dictionary_engine,
                                                         &adr_classifiers_engine};

struct recogniser {
    struct adr_lexicon lexicon;
    const struct adr_phrases *cues;
    struct adr_map unreported;               /* Terms that never count as reactions. */
    const void *engines[ADR_COUNT(ENGINES)]; /* NULL for those not configured. */
};

/* A drug without offsets came from metadata, not from an earlier run, and stays. */
static void find_drugs(const struct adr_drugs *drugs, struct adr_post *post)
{
    struct adr_matches matches = adr_drugs_find(drugs, adr_post_words(post), post->arena);
    struct adr_findings earlier = post->found, *found = &post->found;

    *found = (struct adr_findings){0};
    for (size_t i = 0; i < earlier.drug_count; i++)
        if (!earlier.drugs[i].span.placed)
            ADR_APPEND(post->arena, found->drugs, found->drug_count, earlier.drugs[i]);
    for (size_t i = 0; i < matches.count; i++) {
        struct adr_match match = matches.items[i];

        ADR_APPEND(post->arena, found->drugs, found->drug_count,
                   (struct adr_drug){.span = adr_post_span_of_words(post, match.first, match.end),
                                     .substance = drugs->substances[match.entry]});
    }
}

static void complete_events(const struct recogniser *recogniser, struct adr_post *post)
{
    struct adr_findings *found = &post->found;
    const uint8_t *cues = adr_cues_mark(recogniser->cues, post->words, found, post->arena);

    for (struct adr_event *event = found->events; event < found->events + found->event_count;
         event++) {
        const struct adr_term *term = adr_events_term(recogniser->lexicon.events, event->term);
        struct adr_context context = adr_cues_around(cues, post->words, &event->span);

        if (term) {
            event->term = term->name;
            event->pt = term->pt;
            event->hlt = term->hlt;
            event->soc = term->soc;
        }
        if (!event->role)
            event->role = adr_context_role(&context);
        if (event->role == ADR_REACTION && adr_term_set_has(&recogniser->unreported, event->term))
            event->role = ADR_OTHER;
    }
}

static void run_engine(const struct adr_event_engine *engine, const void *loaded,
                       struct adr_post *posts, size_t count)
{
    engine->find(loaded, posts, count);
    for (size_t i = 0; i < count; i++)
        for (size_t e = 0; e < posts[i].found.event_count; e++)
            if (!posts[i].found.events[e].source.data)
                posts[i].found.events[e].source = adr_str_of(engine->name);
}

static void annotate(const void *stage, struct adr_post *posts, size_t count)
{
    const struct recogniser *recogniser = stage;

    for (size_t i = 0; i < count; i++)
        find_drugs(recogniser->lexicon.drugs, &posts[i]);
    for (size_t i = 0; i < ADR_COUNT(ENGINES); i++)
        if (recogniser->engines[i])
            run_engine(ENGINES[i], recogniser->engines[i], posts, count);
    for (struct adr_post *post = posts; post < posts + count; post++) {
        if (post->found.event_count)
            complete_events(recogniser, post);
        post->fields[ADR_DRUGS] = adr_drugs_json(&post->found, post->arena);
        post->fields[ADR_EVENTS] = adr_events_json(&post->found, post->arena);
        /* adrrel's verdicts were about the old drugs and events. */
        post->fields[ADR_RELATIONS] = post->fields[ADR_CANDIDATES] = (struct adr_str){0};
        adr_post_unmark(post, "adrrel");
    }
}

static int load_lexicon(struct adr_lexicon *lexicon, const struct adr_setup *setup,
                        struct adr_error *err)
{
    if (!(lexicon->drugs = adr_drugs_load(setup->config, setup->shelf, err)) ||
        !(lexicon->events = adr_events_load(setup->config, setup->arena, err)))
        return -1;
    return 0;
}

static bool is_configured(const struct adr_setup *setup, const struct adr_event_engine *engine)
{
    return adr_config_has(setup->config, "adrner.engines", engine->name);
}

static const void *load(const struct adr_setup *setup, struct adr_error *err)
{
    struct recogniser *recogniser = ADR_NEW(setup->arena, struct recogniser, 1);

    if (load_lexicon(&recogniser->lexicon, setup, err) < 0 ||
        !(recogniser->cues = adr_cues_load(setup->config, setup->arena, err)) ||
        (!adr_config_flag(setup->config, "terms.report_special") &&
         adr_term_set_load(&recogniser->unreported, setup->config, "terms.special", setup->arena,
                           err) < 0))
        return NULL;
    for (size_t i = 0; i < ADR_COUNT(ENGINES); i++)
        if (is_configured(setup, ENGINES[i]) &&
            !(recogniser->engines[i] = ENGINES[i]->load(setup, &recogniser->lexicon, err)))
            return NULL;
    return recogniser;
}

static struct adr_corpus with_drugs(const struct adr_drugs *drugs, struct adr_corpus corpus,
                                    struct adr_arena *arena)
{
    struct adr_example *copies = ADR_NEW(arena, struct adr_example, corpus.count);
    struct adr_post *posts = ADR_NEW(arena, struct adr_post, corpus.count);

    for (size_t i = 0; i < corpus.count; i++) {
        posts[i] = *corpus.items[i].post;
        posts[i].arena = arena;
        find_drugs(drugs, &posts[i]);
        copies[i] = corpus.items[i];
        copies[i].post = &posts[i];
    }
    return (struct adr_corpus){copies, corpus.count};
}

static int train(const struct adr_training *given, struct adr_error *err)
{
    struct adr_training training = *given;
    struct adr_lexicon lexicon;
    bool trained = false;

    if (load_lexicon(&lexicon, &training.setup, err) < 0)
        return -1;
    training.train = with_drugs(lexicon.drugs, given->train, training.setup.arena);
    training.dev = with_drugs(lexicon.drugs, given->dev, training.setup.arena);
    for (size_t i = 0; i < ADR_COUNT(ENGINES); i++) {
        if (!is_configured(&training.setup, ENGINES[i]) || !ENGINES[i]->train)
            continue;
        if (ENGINES[i]->train(&training, &lexicon, err) < 0)
            return -1;
        trained = true;
    }
    return trained ? 0 : ADR_MISUSE(err, "none of adrner.engines learns from gold");
}

int main(int argc, char **argv)
{
    static const struct adr_stage STAGE = {
        .name = "adrner",
        .summary = "Find drugs and medical events, and map them to substances and terms.",
        .load = load,
        .annotate = annotate,
        .train = train,
    };

    return adr_stage_main(&STAGE, argc, argv);
}
