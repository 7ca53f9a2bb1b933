/* training.c - fitting the BLSTM by RMSprop, with early stopping. model.h declares this. */
#include "adrner/blstm/gradient.h"
#include "adrner/blstm/model.h"
#include "adrner/blstm/tagger.h"
#include "base/hash.h"
#include "base/progress.h"
#include "math/simd.h"
#include "trunk/letter_grams.h"

#include <math.h>

static const float HINT_DROPOUT = 0.25F;

struct trainer {
    const struct adr_setup *setup;
    const struct adr_kernel *kernel;
    struct adr_labelled_posts train, dev;
    struct adr_training_post *exercises; /* One for each of `train`. */
    struct adr_buffer words;
    struct adr_blstm current, average, best;
    struct adr_gradient gradient;
    float *squares, *word_squares; /* RMSprop's running means. */
    struct pace {
        float rate, epsilon;
    } pace;
    uint64_t random;
};

static double setting(const struct trainer *trainer, const char *name)
{
    return adr_config_real(trainer->setup->config,
                           adr_arena_printf(trainer->setup->arena, "adrner.blstm.%s", name));
}

static size_t learnt_size(const struct adr_blstm *blstm)
{
    return blstm->vocabulary.learnt_words.count * blstm->vocabulary.width;
}

/* Each word of the training posts starts from its pretrained vector, or else at random. */
static void learn_words(struct trainer *trainer)
{
    struct adr_vocabulary *vocabulary = &trainer->current.vocabulary;
    struct adr_arena *arena = trainer->setup->arena;
    const struct adr_vectors *fixed = vocabulary->fixed;
    size_t width = vocabulary->width;
    struct adr_str word;

    for (size_t i = 0; i < trainer->train.count; i++) {
        struct adr_words words = trainer->train.items[i].scan->post->words;

        for (const struct adr_word *at = words.items; at < words.items + words.count; at++) {
            if (memchr(at->text.data, '\n', at->text.size) ||
                adr_map_get(&vocabulary->learnt_words, at->hash))
                continue;
            uint32_t number = (uint32_t)vocabulary->learnt_words.count + 1;

            *adr_map_at(&vocabulary->learnt_words, at->hash) = number;
            adr_buffer_add(&trainer->words, at->text);
            adr_buffer_byte(&trainer->words, '\n');
        }
    }
    float *vector = vocabulary->learnt = ADR_NEW(arena, float, learnt_size(&trainer->current));
    for (struct adr_str rest = adr_buffer_str(&trainer->words); adr_str_cut(&rest, '\n', &word);
         vector += width) {
        uint32_t row = fixed ? adr_map_get(&fixed->rows, adr_hash(word)) : 0;

        if (row)
            adr_vectors_add(fixed, row - 1, ADR_VECTOR_SCALE * sqrtf((float)width), vector);
        for (size_t i = 0; !row && i < width; i++)
            vector[i] =
                (float)((2 * adr_random_unit(&trainer->random) - 1) * sqrt(3.0 / (double)width));
    }
}

static struct adr_blstm blank_copy(const struct adr_blstm *blstm, struct adr_arena *arena)
{
    struct adr_blstm copy = *blstm;

    copy.network = adr_blstm_weights_new(blstm->network.width, blstm->network.units,
                                         blstm->network.has_post_head, arena);
    copy.vocabulary.learnt = ADR_NEW(arena, float, learnt_size(blstm));
    return copy;
}

/* Moves each weight of INTO towards FROM, keeping this share of its own. */
static void blend(const struct adr_blstm *into, const struct adr_blstm *from, float kept)
{
    for (size_t i = 0; i < into->network.count; i++)
        into->network.all[i] = kept * into->network.all[i] + (1 - kept) * from->network.all[i];
    for (size_t i = 0; i < learnt_size(into); i++)
        into->vocabulary.learnt[i] =
            kept * into->vocabulary.learnt[i] + (1 - kept) * from->vocabulary.learnt[i];
}

static int prepare(struct trainer *trainer, const struct adr_training_set *set,
                   struct adr_error *err)
{
    const struct adr_config *config = trainer->setup->config;
    struct adr_arena *arena = trainer->setup->arena;
    struct adr_blstm *blstm = &trainer->current;
    struct adr_vocabulary *vocabulary = &blstm->vocabulary;

    if (adr_label_training_set(set, &trainer->train, &trainer->dev, err) < 0 ||
        (!adr_config_has(config, "adrner.blstm.variant", "M1") &&
         !(vocabulary->fixed = adr_vectors_open(trainer->setup->store, err))))
        return -1;
    vocabulary->width =
        vocabulary->fixed ? vocabulary->fixed->width : (size_t)setting(trainer, "width");
    vocabulary->hints = adr_config_flag(config, "adrner.blstm.hints") ? set->lexicon : NULL;
    if (vocabulary->fixed && adr_config_flag(config, "adrner.blstm.subwords"))
        vocabulary->subwords = adr_letter_grams_fit(vocabulary->fixed, arena);
    vocabulary->learnt_words.arena = trainer->words.arena = arena;
    if (!adr_config_has(config, "adrner.blstm.variant", "M3"))
        learn_words(trainer);
    blstm->network =
        adr_blstm_weights_new(vocabulary->width, (size_t)setting(trainer, "units"),
                              adr_config_flag(config, "adrner.blstm.post_head"), arena);
    adr_blstm_weights_randomise(&blstm->network, &trainer->random);
    trainer->average = blank_copy(blstm, arena);
    trainer->best = blank_copy(blstm, arena);

    struct adr_blstm gradients = blank_copy(blstm, arena), squares = blank_copy(blstm, arena);
    struct adr_dropout dropout = {(float)setting(trainer, "input_dropout"),
                                  (float)setting(trainer, "output_dropout"), HINT_DROPOUT,
                                  adr_random(&trainer->random)};

    trainer->gradient = (struct adr_gradient){&blstm->network, vocabulary, dropout,
                                              gradients.network, gradients.vocabulary.learnt};
    trainer->squares = squares.network.all;
    trainer->word_squares = squares.vocabulary.learnt;
    trainer->pace =
        (struct pace){(float)setting(trainer, "rate"), (float)setting(trainer, "epsilon")};
    trainer->exercises = ADR_NEW(arena, struct adr_training_post, trainer->train.count);
    for (size_t i = 0; i < trainer->train.count; i++)
        trainer->exercises[i] = (struct adr_training_post){
            adr_sequence_of(vocabulary, trainer->train.items[i].scan, arena),
            trainer->train.items[i].allowed};
    return 0;
}

/* The floor keeps an idle weight's mean from becoming a slow denormal. */
ADR_VECTORISED static void rmsprop(float *restrict weights, const float *restrict gradients,
                                   float *restrict squares, size_t count, struct pace pace)
{
    for (size_t i = 0; i < count; i++) {
        squares[i] = 0.9F * squares[i] + 0.1F * gradients[i] * gradients[i] + 1e-20F;
        weights[i] -= pace.rate * gradients[i] / sqrtf(squares[i] + pace.epsilon);
    }
}

/* Of the word vectors, only the batch's own are touched. */
static void learn_from(struct trainer *trainer, struct adr_training_post *batch, size_t count,
                       struct adr_arena *scratch)
{
    const struct adr_blstm *blstm = &trainer->current;
    struct adr_gradient *gradient = &trainer->gradient;
    struct adr_map updated = {.arena = scratch};
    size_t width = blstm->network.width;

    adr_gradient_compute(gradient, batch, count, scratch);
    rmsprop(blstm->network.all, gradient->gradients.all, trainer->squares, blstm->network.count,
            trainer->pace);
    for (size_t i = 0; i < count; i++) {
        for (size_t at = 0; at < batch[i].sequence.length; at++) {
            size_t word = batch[i].sequence.tokens[at].word, first = (word - 1) * width;

            if (!word || word > blstm->vocabulary.learnt_words.count ||
                (*adr_map_at(&updated, word))++)
                continue;
            rmsprop(blstm->vocabulary.learnt + first, gradient->word_gradients + first,
                    trainer->word_squares + first, width, trainer->pace);
            memset(gradient->word_gradients + first, 0, width * sizeof(float));
        }
    }
    adr_arena_reset(scratch);
}

static void run_epoch(struct trainer *trainer, struct adr_progress *progress)
{
    size_t total = trainer->train.count, size = (size_t)setting(trainer, "batch"), count = 0;
    double negatives = setting(trainer, "negatives");
    struct adr_arena arena = {0}, scratch = {0};
    struct adr_training_post *batch = ADR_NEW(&arena, struct adr_training_post, size);
    size_t *order = ADR_NEW(&arena, size_t, total);

    adr_random_order(order, total, &trainer->random);
    for (size_t i = 0; i < total; i++) {
        if (trainer->train.items[order[i]].marked || adr_random_unit(&trainer->random) < negatives)
            batch[count++] = trainer->exercises[order[i]];
        if (count == size || (count && i + 1 == total)) {
            learn_from(trainer, batch, count, &scratch);
            adr_progress_show(progress, i + 1, total);
            count = 0;
        }
    }
    adr_arena_release(&scratch);
    adr_arena_release(&arena);
}

static struct adr_cutoff validate(const struct trainer *trainer, const struct adr_blstm *blstm)
{
    struct adr_labelled_posts dev = trainer->dev;
    struct adr_arena arena = {0};
    struct adr_sequence *sequences = ADR_NEW(&arena, struct adr_sequence, dev.count);
    struct adr_probabilities **probabilities =
        ADR_NEW(&arena, struct adr_probabilities *, dev.count);

    for (size_t i = 0; i < dev.count; i++) {
        sequences[i] = adr_sequence_of(&blstm->vocabulary, dev.items[i].scan, &arena);
        probabilities[i] = sequences[i].probabilities;
    }
    if (dev.count)
        adr_tagger_run(
            adr_tagger_make(&blstm->network, &blstm->vocabulary, trainer->kernel, 0, &arena),
            sequences, dev.count);
    struct adr_cutoff cutoff = adr_choose_cutoff(dev, probabilities);
    adr_arena_release(&arena);
    return cutoff;
}

int adr_blstm_train(const struct adr_training_set *set, struct adr_error *err)
{
    const struct adr_setup *setup = &set->training->setup;
    struct trainer trainer = {setup, set->lexicon->kernel,
                              .random = adr_config_whole(setup->config, "training.seed")};
    size_t epochs = (size_t)setting(&trainer, "epochs"),
           patience = (size_t)setting(&trainer, "patience");
    struct adr_progress progress = {0};
    double peak = 0;

    if (prepare(&trainer, set, err) < 0)
        return -1;
    /* While dev shows no merit at all, as when it is empty, the latest epoch counts as the best. */
    for (size_t epoch = 1, best_epoch = 0; epoch <= epochs && epoch <= best_epoch + patience;
         epoch++) {
        progress.label = adr_arena_printf(setup->arena, "blstm epoch %zu of %zu", epoch, epochs);
        run_epoch(&trainer, &progress);
        blend(&trainer.average, &trainer.current,
              (float)fmin(setting(&trainer, "averaging"), 1 - 1 / (double)epoch));
        struct adr_cutoff cutoff = validate(&trainer, &trainer.average);

        if (cutoff.merit > peak || peak == 0) {
            blend(&trainer.best, &trainer.average, 0);
            trainer.best.threshold = cutoff.threshold;
            peak = cutoff.merit;
            best_epoch = epoch;
        }
    }
    adr_progress_clear(&progress);
    return adr_blstm_save(&trainer.best, adr_buffer_str(&trainer.words), set->training, err);
}
