#include "network/cascade.h"

#include "math/sigmoid.h"

/* A post this short is read whole, since the context is worth more than the time. */
enum { LONGEST_READ_WHOLE = 160 };

/* For a sentence to be read for its sake, an indication or a fact must be this many times likelier
 * than a reaction need be. */
static const float LESSER_FINDINGS = 4;

int adr_cascade_load(struct adr_cascade *cascade, const struct adr_setup *setup,
                     const struct adr_lexicon *lexicon, struct adr_error *err)
{
    const struct adr_trunk_kind *kind = adr_configured_trunk(setup->config);

    *cascade =
        (struct adr_cascade){adr_network_load(kind, setup, lexicon, err),
                             .threshold = (float)adr_config_real(setup->config, "network.gate")};
    if (!cascade->network)
        return -1;
    /* The shipped gate would hide from a user's network what only that one has learnt. */
    if (kind == &adr_blstm_trunk || cascade->threshold == 0 ||
        adr_model_store_has_own(setup->store, kind->model) !=
            adr_model_store_has_own(setup->store, adr_blstm_trunk.model))
        return 0;
    return (cascade->gate = adr_network_load(&adr_blstm_trunk, setup, lexicon, err)) ? 0 : -1;
}

struct sifting {
    const struct adr_cascade *cascade;
    struct adr_visitor visitor;
    struct adr_arena arena;
    struct adr_scans passed;
    const bool **wanted; /* For each that passed. */
};

static bool may_matter(const struct adr_reading *reading, size_t word, float threshold)
{
    const struct adr_post_input *input = reading->input;
    const float *answers = reading->words[word],
                *outputs = adr_row(reading->outputs, input->first_token + input->token_of[word]);
    float lesser = adr_in_indication(answers), logit = outputs[ADR_AT_QUESTIONS];

    for (size_t i = ADR_AT_DETAILS; i < ADR_WORD_ANSWERS; i++)
        lesser = ADR_MAX(lesser, answers[i]);
    for (size_t i = 1; i < ADR_QUESTIONS; i++)
        logit = ADR_MAX(logit, outputs[ADR_AT_QUESTIONS + i]);
    return adr_in_reaction(answers) >= threshold ||
           ADR_MAX(lesser, adr_sigmoid(logit)) >= LESSER_FINDINGS * threshold;
}

static const bool *choose_sentences(const struct adr_reading *reading, float threshold,
                                    struct adr_arena *arena)
{
    const struct adr_post *post = reading->input->scan->post;
    const uint32_t *sentence_of = reading->input->sentence_of;

    if (post->words.count <= LONGEST_READ_WHOLE)
        return NULL;
    bool *wanted = ADR_NEW(arena, bool, sentence_of[post->words.count - 1] + 1);

    for (size_t word = 0; word < post->words.count; word++) {
        wanted[sentence_of[word]] |= may_matter(reading, word, threshold);
        if (sentence_of[word] &&
            adr_in_reaction(reading->words[word]) >= LESSER_FINDINGS * threshold)
            wanted[sentence_of[word] - 1] = true; /* It often says what the reaction followed. */
    }
    for (size_t i = 0; i < post->found.drug_count; i++)
        wanted[sentence_of[ADR_MIN(post->found.drugs[i].span.first_word, post->words.count - 1)]] =
            true;
    return wanted;
}

/* The gate's own reading stands for a post that it passes nothing of. */
static void sift(void *context, const struct adr_reading *reading)
{
    struct sifting *sifting = context;
    float threshold = sifting->cascade->threshold;
    size_t count = sifting->passed.count;

    if (ADR_MAX(reading->questions[ADR_IS_REPORT], reading->questions[ADR_IS_ALARMING]) <
        threshold) {
        sifting->visitor.visit(sifting->visitor.context, reading);
        return;
    }
    ADR_APPEND(&sifting->arena, sifting->wanted, count,
               choose_sentences(reading, threshold, &sifting->arena));
    ADR_APPEND(&sifting->arena, sifting->passed.items, sifting->passed.count,
               *reading->input->scan);
}

void adr_cascade_read(const struct adr_cascade *cascade, struct adr_scans scans,
                      struct adr_visitor visitor)
{
    struct sifting sifting = {cascade, .visitor = visitor};

    if (cascade->gate)
        adr_network_read(cascade->gate, scans, NULL, (struct adr_visitor){sift, &sifting});
    adr_network_read(cascade->network, cascade->gate ? sifting.passed : scans, sifting.wanted,
                     visitor);
    adr_arena_release(&sifting.arena);
}
