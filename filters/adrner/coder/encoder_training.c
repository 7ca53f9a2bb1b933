/* encoder_training.c - tuning the sentence encoder. meanings.h declares this. */
#include "adrner/coder/meanings.h"
#include "adrner/coder/schedule.h"
#include "encoder/phrases.h"
#include "encoder/tuning.h"

enum { SHARE = 128, SAMPLE = 128 };

static void learn(const void *context, struct adr_share *share)
{
    const struct adr_schedule *schedule = context;
    const struct adr_base *base = share->transformer->base;
    struct adr_arena *arena = &share->arena;
    uint32_t *terms = ADR_NEW(arena, uint32_t, 2 * share->count);
    uint64_t random = share->tape.seed;
    struct adr_pieces pieces = {0};

    for (size_t i = 0; i < share->count; i++) {
        struct adr_phrase phrase = schedule->phrases[share->examples[i]];

        terms[2 * i] = terms[2 * i + 1] = phrase.term;
        adr_pieces_add_phrase(&pieces, base, phrase.words, arena);
        adr_pieces_add_phrase(&pieces, base, adr_schedule_partner(schedule, phrase, &random),
                              arena);
    }
    struct adr_matrix states = adr_transformer_run(share->transformer, pieces, &share->tape, arena);

    adr_unpool(adr_contrast(adr_pool(states, pieces, arena), terms, arena), pieces, states);
    adr_transformer_backward(share->transformer, pieces, &share->tape, states, &share->gradients);
}

int adr_encoder_meanings_train(const struct adr_training_set *set, struct adr_error *err)
{
    const struct adr_setup *setup = &set->training->setup;
    const struct adr_base *base =
        adr_base_open(setup->config, "encoder.coder.base", setup->arena, err);
    struct adr_schedule schedule;

    if (!base || adr_schedule_make(&schedule, set, err) < 0)
        return -1;
    struct adr_task task = {"coder",        "encoder.coder",  &schedule,     schedule.count,
                            .share = SHARE, schedule.chances, .learn = learn};

    for (size_t i = 0; i < SAMPLE; i++)
        adr_pieces_add_phrase(&task.sample, base,
                              schedule.phrases[i * schedule.count / SAMPLE].words, setup->arena);
    return adr_tune(&task, base, set->lexicon->kernel, set->training, err);
}
