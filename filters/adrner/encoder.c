/* encoder.c - events by the tuned encoder, with their pairs as candidates for adrrel. */
#include "adrner/engine.h"
#include "encoder/reader.h"
#include "record/candidates.h"
#include "text/english.h"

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
static double threshold_for(const struct engine *engine, const struct adr_encoding *reading,
                            size_t words)
{
    double peak = 0;

    for (size_t i = 0; i < words; i++)
        peak = fmax(peak, reading->probabilities[i].of[ADR_IN_REACTION]);
    return reading->relevance > engine->threshold ? fmin(engine->threshold, 0.6 * peak)
                                                  : engine->threshold;
}

static bool can_join(const struct adr_word *word)
{
    return word->kind <= ADR_NUMBER && !adr_str_among(word->text, ADR_ENGLISH_BETWEEN_REACTIONS);
}

/* The model is surest of one or two words of a reaction, but the coder needs them all. So a run
 * takes in its fairly likely neighbours, and two runs close together become one. */
static struct adr_probabilities *widened(struct adr_post *post,
                                         const struct adr_probabilities *narrow, float threshold)
{
    struct adr_words words = post->words;
    struct adr_probabilities *probabilities =
        memcpy(ADR_NEW(post->arena, struct adr_probabilities, words.count), narrow,
               words.count * sizeof *probabilities);
    enum { GAP = 2 }; /* Words. */
    float floor = threshold / 2, inside = nextafterf(threshold, 1);

    for (size_t i = 0, end = 0; i < words.count; i++) {
        if (probabilities[i].of[ADR_IN_REACTION] <= threshold)
            continue;
        size_t first = i;

        while (first > end && can_join(&words.items[first - 1]) &&
               ((end && i - end <= GAP) || probabilities[first - 1].of[ADR_IN_REACTION] > floor))
            first--;
        for (; first < i; first++)
            probabilities[first].of[ADR_IN_REACTION] = inside;
        for (end = i + 1; end < words.count && can_join(&words.items[end]) &&
                          probabilities[end].of[ADR_IN_REACTION] > floor;
             end++)
            probabilities[end].of[ADR_IN_REACTION] =
                fmaxf(inside, probabilities[end].of[ADR_IN_REACTION]);
        i = end - 1;
    }
    return probabilities;
}

static void find(const void *loaded, struct adr_scans scans)
{
    const struct engine *engine = loaded;
    const struct adr_encoding *readings = adr_reader_read(engine->reader, scans);

    for (size_t i = 0; i < scans.count; i++) {
        struct adr_post *post = scans.items[i].post;

        float threshold = (float)threshold_for(engine, &readings[i], post->words.count);

        adr_add_tagged(post, widened(post, readings[i].probabilities, threshold), threshold);
        post->fields[ADR_CANDIDATES] =
            adr_relations_json(adr_encoding_pairs(&readings[i], post), post->arena);
        adr_vouch_for_candidates(post, adr_reader_checksum(engine->reader));
    }
}

const struct adr_event_engine adr_encoder_engine = {"encoder", load, find, .needs_coder = true};
