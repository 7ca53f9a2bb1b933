/* encoder.c - events by the tuned encoder, with their pairs as candidates for adrrel. */
#include "adrner/engine.h"
#include "encoder/reader.h"

struct engine {
    struct adr_reader *reader;
    double threshold;
};

static const void *load(const struct adr_setup *setup, const struct adr_lexicon *lexicon,
                        struct adr_error *err)
{
    struct engine *engine = ADR_NEW(setup->arena, struct engine, 1);

    *engine = (struct engine){adr_reader_load(setup, lexicon, err),
                              adr_config_real(setup->config, "adrner.encoder.threshold")};
    return engine->reader ? engine : NULL;
}

/* A likely report gets its likeliest words as an event, however unsure the model is which they are.
 */
static double threshold_for(const struct engine *engine, const struct adr_reading *reading,
                            size_t words)
{
    double peak = 0;

    for (size_t i = 0; i < words; i++)
        peak = fmax(peak, reading->odds[i].of[ADR_IN_REACTION]);
    return reading->relevance > engine->threshold ? fmin(engine->threshold, 0.6 * peak)
                                                  : engine->threshold;
}

static void find(const void *loaded, struct adr_scans scans)
{
    const struct engine *engine = loaded;
    const struct adr_reading *readings = adr_reader_read(engine->reader, scans);

    for (size_t i = 0; i < scans.count; i++) {
        struct adr_post *post = scans.items[i].post;

        adr_add_tagged(post, readings[i].odds,
                       threshold_for(engine, &readings[i], post->words.count));
        post->fields[ADR_CANDIDATES] =
            adr_relations_json(adr_reading_pairs(&readings[i], post), post->arena);
        adr_post_set_member(post, ADR_SEAL, adr_reader_seal(engine->reader, post));
    }
}

const struct adr_event_engine adr_encoder_engine = {"encoder", load, find, adr_reader_train,
                                                    .needs_coder = true};
