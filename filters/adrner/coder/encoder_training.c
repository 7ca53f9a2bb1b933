/* encoder_training.c - tuning the sentence encoder. meanings.h declares this. */
#include "adrner/coder/schedule.h"
#include "meanings/meanings.h"
#include "meanings/phrases.h"
#include "network/optimiser.h"

enum { SHARE = 128, SAMPLE = 128 };

struct trainer {
    struct adr_schedule schedule;
    struct adr_transformer transformer;
};

static void learn(const void *context, struct adr_share *share)
{
    const struct trainer *trainer = context;
    const struct adr_schedule *schedule = &trainer->schedule;
    const struct adr_transformer *transformer = &trainer->transformer;
    const struct adr_base *base = transformer->base;
    struct adr_arena *arena = &share->arena;
    uint32_t *terms = ADR_NEW(arena, uint32_t, 2 * share->count);
    struct adr_adapter gradients =
        adr_adapter_take(&(struct adr_parameters){.all = share->gradients}, base,
                         transformer->adapter->shape, arena);
    struct adr_tape tape = {share->dropout, .seed = share->seed};
    uint64_t random = share->seed;
    struct adr_pieces pieces = {0};

    for (size_t i = 0; i < share->count; i++) {
        struct adr_phrase phrase = schedule->phrases[share->examples[i]];

        terms[2 * i] = terms[2 * i + 1] = phrase.term;
        adr_pieces_add_phrase(&pieces, base, phrase.words, arena);
        adr_pieces_add_phrase(&pieces, base, adr_schedule_partner(schedule, phrase, &random),
                              arena);
    }
    struct adr_matrix states = adr_transformer_run(transformer, pieces, &tape, arena);

    adr_unpool(adr_contrast(adr_pool(states, pieces, arena), terms, arena), pieces, states);
    adr_transformer_backward(transformer, pieces, &tape, states, &gradients);
}

int adr_encoder_meanings_train(const struct adr_training_set *set, struct adr_error *err)
{
    const struct adr_setup *setup = &set->training->setup;
    const struct adr_base *base = adr_base_open(
        setup->config, adr_config_word(setup->config, "encoder.coder.base"), setup->arena, err);
    struct trainer trainer;
    const struct adr_schedule *schedule = &trainer.schedule;
    struct adr_pieces sample = {0};

    if (!base || adr_schedule_make(&trainer.schedule, set, err) < 0)
        return -1;
    struct adr_adapter adapter = adr_adapter_new(
        base, adr_adapter_shape_of(setup->config, "encoder.coder", base), setup->arena);
    struct adr_task task = {.name = "coder",
                            .kind = "coder",
                            .section = "encoder.coder",
                            .context = &trainer,
                            .count = schedule->count,
                            .share = SHARE,
                            .chances = schedule->chances,
                            .weights = adapter.all,
                            .weight_count = adapter.count,
                            .learn = learn};
    struct adr_buffer model = adr_training_begin_model(set->training, task.kind);

    for (size_t i = 0; i < SAMPLE; i++)
        adr_pieces_add_phrase(&sample, base, schedule->phrases[i * schedule->count / SAMPLE].words,
                              setup->arena);
    adr_adapter_randomise(&adapter, base, adr_config_whole(setup->config, "training.seed"));
    adr_transformer_calibrate(base, &adapter, sample);
    trainer.transformer =
        adr_transformer_make(base, &adapter, set->lexicon->kernel, true, setup->arena);
    if (adr_optimise(&task, set->training, err) < 0)
        return -1;
    adr_adapter_save(&adapter, base, &model);
    return adr_task_finish(&task, set->training, &model, err);
}
