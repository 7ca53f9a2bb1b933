/* model.c - the blstm engine, and its model file. */
#include "adrner/blstm/model.h"
#include "adrner/blstm/tagger.h"
#include "adrner/engine.h"
#include "text/passages.h"
#include "trunk/letter_grams.h"

enum { MAX_SIZE = 8192 };

struct header {
    uint32_t width, units;
    uint32_t has_hints, has_learnt_words, has_fixed_words;
    uint32_t vectors_checksum;
    double threshold;
};

struct engine {
    struct adr_blstm blstm;
    struct adr_tagger *tagger;
};

int adr_blstm_save(const struct adr_blstm *blstm, struct adr_str words,
                   const struct adr_training *training, struct adr_error *err)
{
    const struct adr_vocabulary *vocabulary = &blstm->vocabulary;
    struct adr_buffer file = adr_training_begin_model(training, "blstm");
    struct header header = {
        .width = (uint32_t)blstm->network.width,
        .units = (uint32_t)blstm->network.units,
        .has_hints = vocabulary->hints != NULL,
        .has_learnt_words = words.size > 0,
        .has_fixed_words = vocabulary->fixed != NULL,
        .vectors_checksum = vocabulary->fixed ? vocabulary->fixed->checksum : 0,
        .threshold = blstm->threshold,
    };

    adr_model_add(&file, "header", &header, sizeof header);
    adr_model_add(&file, "weights", blstm->network.all, blstm->network.count * sizeof(float));
    if (vocabulary->subwords)
        adr_model_add(&file, "subwords", vocabulary->subwords,
                      ADR_LETTER_GRAM_ROWS * vocabulary->width);
    if (words.size)
        adr_vectors_save(
            words,
            adr_matrix_of(vocabulary->learnt, vocabulary->learnt_words.count, vocabulary->width),
            &file);
    return adr_model_store_add(training->setup.store,
                               adr_config_word(training->setup.config, "adrner.blstm.model"),
                               "blstm", &file, err);
}

static int load_learnt_words(struct adr_vocabulary *vocabulary, const struct adr_model *file,
                             struct adr_arena *arena, struct adr_error *err)
{
    struct adr_vectors learnt;

    if (adr_vectors_load(&learnt, file, arena, err) < 0)
        return -1;
    if (learnt.width != vocabulary->width || learnt.rows.count != learnt.count)
        return ADR_BAD_MODEL(file, "words", err);
    vocabulary->learnt_words = learnt.rows;
    vocabulary->learnt = ADR_NEW(arena, float, learnt.count *learnt.width);
    for (size_t row = 0; row < learnt.count; row++)
        adr_vectors_row(&learnt, row, vocabulary->learnt + row * learnt.width);
    return 0;
}

static int read_model(struct adr_blstm *blstm, const struct adr_model *file,
                      const struct adr_setup *setup, const struct adr_lexicon *lexicon,
                      struct adr_error *err)
{
    struct adr_vocabulary *vocabulary = &blstm->vocabulary;
    struct header header;

    if (adr_model_value(file, "header", &header, sizeof header, err) < 0)
        return -1;
    if (!header.width || !header.units || header.width > MAX_SIZE || header.units > MAX_SIZE)
        return ADR_BAD_MODEL(file, "header", err);
    size_t count = 0;
    const float *weights = adr_model_array(file, "weights", sizeof(float), &count, err);

    *vocabulary = (struct adr_vocabulary){header.width, .hints = header.has_hints ? lexicon : NULL};
    if (!weights ||
        (header.has_learnt_words && load_learnt_words(vocabulary, file, setup->arena, err) < 0) ||
        (header.has_fixed_words && !(vocabulary->fixed = adr_vectors_open(setup->store, err))))
        return -1;
    if (vocabulary->fixed && (vocabulary->fixed->checksum != header.vectors_checksum ||
                              vocabulary->fixed->width != header.width))
        return ADR_FAIL(err, "%s was trained with another vectors.model; train it again",
                        file->path);
    vocabulary->subwords =
        adr_model_array(file, "subwords", 1, &(size_t){(size_t)ADR_LETTER_GRAM_ROWS * header.width},
                        &(struct adr_error){0});
    bool has_post_head =
        count > adr_blstm_weights_over(NULL, header.width, header.units, false).count;

    if (count != adr_blstm_weights_over(NULL, header.width, header.units, has_post_head).count)
        return ADR_BAD_MODEL(file, "weights", err);
    blstm->network = adr_blstm_weights_over(weights, header.width, header.units, has_post_head);
    blstm->threshold =
        adr_config_real_or(setup->config, "adrner.blstm.threshold", header.threshold);
    return 0;
}

static const void *load(const struct adr_setup *setup, const struct adr_lexicon *lexicon,
                        struct adr_error *err)
{
    const struct adr_model *file = adr_model_store_open(
        setup->store, adr_config_word(setup->config, "adrner.blstm.model"), "blstm", err);
    struct engine *engine = ADR_NEW(setup->arena, struct engine, 1);

    if (!file || read_model(&engine->blstm, file, setup, lexicon, err) < 0)
        return NULL;
    engine->tagger =
        adr_tagger_make(&engine->blstm.network, &engine->blstm.vocabulary, lexicon->kernel,
                        adr_config_whole(setup->config, "adrner.blstm.cache"), setup->arena);
    return engine;
}

/* Over a long post the network's state would drift far from anything that it learnt. */
static void find(const void *loaded, struct adr_scans scans)
{
    const struct engine *engine = loaded;
    struct adr_arena *arena = scans.items->post->arena;
    struct adr_probabilities **probabilities =
        ADR_NEW(arena, struct adr_probabilities *, scans.count);
    struct adr_sequence *sequences = NULL;
    size_t count = 0;

    for (size_t i = 0; i < scans.count; i++) {
        struct adr_sequence post =
            adr_sequence_of(&engine->blstm.vocabulary, &scans.items[i], arena);
        struct adr_passages passages = adr_passages_of(scans.items[i].post->words, arena);

        probabilities[i] = post.probabilities;
        for (const struct adr_passage_bounds *part = passages.items;
             part < passages.items + passages.count; part++)
            ADR_APPEND(arena, sequences, count,
                       (struct adr_sequence){post.tokens + part->first, part->end - part->first,
                                             post.probabilities + part->first});
    }
    adr_tagger_run(engine->tagger, sequences, count);
    for (size_t i = 0; i < scans.count; i++)
        adr_add_tagged(scans.items[i].post, probabilities[i], engine->blstm.threshold);
}

const struct adr_event_engine adr_blstm_engine = {"blstm", load, find, adr_blstm_train,
                                                  .needs_coder = true};
