/* word_training.c - tuning the vectors of the words in a schedule, by AdaGrad. meanings.h declares
 * this. */
#include "adrner/coder/schedule.h"
#include "math/simd.h"
#include "meanings/meanings.h"
#include "meanings/phrases.h"

#include <math.h>

enum { BATCH = 512, EPOCHS = 12 }; /* Phrases, counting their partners. */
static const float RATE = 0.3F, WORD_DROPOUT = 0.1F;

struct trainer {
    const struct adr_schedule *schedule;
    struct adr_map rows; /* From a word's hash to its row plus one. */
    struct adr_buffer words;
    struct adr_matrix vectors;
    float *squares; /* By row: the sum of its gradients' squared lengths. */
    uint64_t random;
};

/* A word of one phrase alone is left out, so that the model holds nothing of a single post. */
static void choose_words(struct trainer *trainer, const struct adr_vectors *start,
                         struct adr_arena *arena)
{
    const struct adr_schedule *schedule = trainer->schedule;
    struct adr_map seen = {.arena = arena};
    struct adr_str word;

    for (size_t i = 0; i < schedule->count; i++) {
        for (struct adr_str rest = schedule->phrases[i].words; adr_str_cut(&rest, ' ', &word);) {
            if (++*adr_map_at(&seen, adr_hash(word)) != 2)
                continue;
            *adr_map_at(&trainer->rows, adr_hash(word)) = (uint32_t)++trainer->vectors.rows;
            adr_buffer_add(&trainer->words, word);
            adr_buffer_byte(&trainer->words, '\n');
        }
    }
    trainer->vectors = adr_matrix_of(ADR_NEW(arena, float, trainer->vectors.rows * start->width),
                                     trainer->vectors.rows, start->width);
    trainer->squares = ADR_NEW(arena, float, trainer->vectors.rows);
    for (struct adr_str rest = adr_buffer_str(&trainer->words); adr_str_cut(&rest, '\n', &word);)
        adr_add_word_meaning(
            start, word,
            adr_row(trainer->vectors, adr_map_get(&trainer->rows, adr_hash(word)) - 1));
}

static void learn(struct trainer *trainer, const struct adr_vectors *start,
                  const struct adr_str *phrases, const uint32_t *terms, size_t count,
                  struct adr_arena *scratch)
{
    size_t width = start->width, use_count = 0;
    struct adr_matrix sums = adr_matrix_of(ADR_NEW(scratch, float, count *width), count, width);
    struct use {
        size_t phrase, row;
    } *uses = NULL;

    for (size_t i = 0; i < count; i++) {
        for (struct adr_str rest = phrases[i], word; adr_str_cut(&rest, ' ', &word);) {
            uint32_t row = adr_map_get(&trainer->rows, adr_hash(word));

            if (!row) {
                adr_add_word_meaning(start, word, adr_row(sums, i));
            } else if (word.size + 1 == phrases[i].size ||
                       adr_random_unit(&trainer->random) >= WORD_DROPOUT) {
                adr_add_scaled(adr_row(sums, i), adr_row(trainer->vectors, row - 1), 1, width);
                ADR_APPEND(scratch, uses, use_count, (struct use){i, row - 1});
            }
        }
    }
    struct adr_matrix gradients = adr_contrast(sums, terms, scratch);

    for (const struct use *use = uses; use < uses + use_count; use++) {
        const float *gradient = adr_row(gradients, use->phrase);

        trainer->squares[use->row] += adr_dot(gradient, gradient, width);
        adr_add_scaled(adr_row(trainer->vectors, use->row), gradient,
                       -RATE / sqrtf(trainer->squares[use->row] + 1), width);
    }
    adr_arena_reset(scratch);
}

static void run_epoch(struct trainer *trainer, const struct adr_vectors *start, size_t *order,
                      struct adr_arena *scratch)
{
    const struct adr_schedule *schedule = trainer->schedule;
    struct adr_str phrases[BATCH];
    uint32_t terms[BATCH];

    adr_random_order(order, schedule->count, &trainer->random);
    for (size_t i = 0, count = 0; i < schedule->count; i++) {
        struct adr_phrase phrase = schedule->phrases[order[i]];

        if (adr_random_unit(&trainer->random) < schedule->chances[order[i]]) {
            terms[count] = terms[count + 1] = phrase.term;
            phrases[count++] = phrase.words;
            phrases[count++] = adr_schedule_partner(schedule, phrase, &trainer->random);
        }
        if (count == BATCH || (count && i + 1 == schedule->count)) {
            learn(trainer, start, phrases, terms, count, scratch);
            count = 0;
        }
    }
}

int adr_word_meanings_train(const struct adr_training_set *set, struct adr_error *err)
{
    const struct adr_setup *setup = &set->training->setup;
    const struct adr_vectors *start = adr_vectors_open(setup->store, err);
    struct adr_schedule schedule;
    struct trainer trainer = {&schedule,
                              {.arena = setup->arena},
                              {.arena = setup->arena},
                              .random = adr_config_whole(setup->config, "training.seed")};
    struct adr_arena scratch = {0};

    if (!start || adr_schedule_make(&schedule, set, err) < 0)
        return -1;
    size_t *order = ADR_NEW(setup->arena, size_t, schedule.count);
    struct adr_buffer model = adr_training_begin_model(set->training, "meanings");

    choose_words(&trainer, start, setup->arena);
    if (!trainer.vectors.rows)
        return ADR_FAIL(err, "the coder finds no word that stands in two phrases");
    for (int epoch = 0; epoch < EPOCHS; epoch++)
        run_epoch(&trainer, start, order, &scratch);
    adr_arena_release(&scratch);
    adr_model_add(&model, "start", &start->checksum, sizeof start->checksum);
    adr_vectors_save(adr_buffer_str(&trainer.words), trainer.vectors, &model);
    return adr_model_store_add(setup->store, "meanings", "meanings", &model, err);
}
