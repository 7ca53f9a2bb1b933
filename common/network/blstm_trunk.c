/* blstm_trunk.c - the project's own trunk: word vectors and hints, read by stacked BLSTMs. */
#include "network/trunk.h"

#include "math/simd.h"
#include "trunk/blstm.h"
#include "trunk/letter_grams.h"

#include <math.h>

enum { HINT_WIDTH = 32, MOST_TUNED_WORDS = 16384, MOST_UNITS = 2048 };
enum { WINDOW_SIZE = 160, BATCH_SIZE = 4096 };

/* The words that have no vector to start from share a row for each kind. */
enum { WORD_KINDS = ADR_MASK + 1, FIRST_WORD_ROW = ADR_TOKEN_KINDS + WORD_KINDS };

static const float SPREAD = 0.5F; /* The root mean square of a word vector's numbers. */

struct shape {
    uint32_t vectors; /* The checksum of their model. */
    uint32_t units, depth;
};

struct weights {
    struct adr_matrix words; /* Added to the vectors of the commonest words. */
    struct adr_matrix hints; /* ADR_HINT_ROWS x HINT_WIDTH. */
    struct adr_blstm_stack stack;
};

struct blstm_trunk {
    struct adr_trunk trunk;
    struct shape shape;
    const struct adr_vectors *vectors;
    const int8_t *letter_grams;
    const struct adr_kernel *kernel;
    struct weights weights;
    struct adr_fast_blstm fast;
};

static struct weights take_weights(const struct blstm_trunk *self, struct adr_parameters *from)
{
    size_t width = self->vectors->width;
    struct weights weights;

    weights.words =
        adr_take(from, FIRST_WORD_ROW + ADR_MIN(self->vectors->count, MOST_TUNED_WORDS), width);
    weights.hints = adr_take(from, ADR_HINT_ROWS, HINT_WIDTH);
    weights.stack = adr_blstm_stack_take(from, width + HINT_WIDTH, self->shape.units,
                                         self->shape.depth, self->kernel);
    return weights;
}

static int load_shape(struct blstm_trunk *self, const struct adr_model *file, struct adr_error *err)
{
    struct shape *shape = &self->shape;

    if (adr_model_value(file, "shape", shape, sizeof *shape, err) < 0)
        return -1;
    if (shape->vectors != self->vectors->checksum)
        return ADR_FAIL(err, "%s was trained with another vectors.model; train it again",
                        file->path);
    if (!shape->units || shape->units > MOST_UNITS || !shape->depth ||
        shape->depth > ADR_MOST_LAYERS)
        return ADR_BAD_MODEL(file, "shape", err);
    self->letter_grams = adr_model_array(file, "letter_grams", self->vectors->width,
                                         &(size_t){ADR_LETTER_GRAM_ROWS}, err);
    return self->letter_grams ? 0 : -1;
}

static struct adr_trunk *open_trunk(const struct adr_setup *setup, const struct adr_model *file,
                                    struct adr_error *err)
{
    struct blstm_trunk *self = ADR_NEW(setup->arena, struct blstm_trunk, 1);
    struct adr_parameters counted = {0};

    if (!(self->vectors = adr_vectors_open(setup->store, err)))
        return NULL;
    self->shape = (struct shape){self->vectors->checksum,
                                 (uint32_t)adr_config_whole(setup->config, "network.units"),
                                 (uint32_t)adr_config_whole(setup->config, "network.layers")};
    if (file && load_shape(self, file, err) < 0)
        return NULL;
    take_weights(self, &counted);
    self->trunk = (struct adr_trunk){&adr_blstm_trunk, 2 * (size_t)self->shape.units, counted.count,
                                     WINDOW_SIZE, BATCH_SIZE};
    return &self->trunk;
}

__attribute__((nonnull)) static void start(struct adr_trunk *trunk, float *all,
                                           struct adr_windows sample, uint64_t seed,
                                           struct adr_arena *arena)
{
    struct blstm_trunk *self = (struct blstm_trunk *)trunk;
    struct weights weights = take_weights(self, &(struct adr_parameters){.all = all});

    (void)sample;
    self->letter_grams = adr_letter_grams_fit(self->vectors, arena);
    adr_fill_uniform(adr_rows(weights.words, ADR_DRUG_TOKEN, ADR_TOKEN_KINDS - ADR_DRUG_TOKEN),
                     SPREAD, &seed);
    adr_fill_uniform(adr_rows(weights.hints, 1, ADR_HINT_ROWS - 1), SPREAD, &seed);
    adr_blstm_stack_randomise(&weights.stack, &seed);
}

static void prepare(struct adr_trunk *trunk, float *all, const struct adr_kernel *kernel,
                    bool is_training, struct adr_arena *arena)
{
    struct blstm_trunk *self = (struct blstm_trunk *)trunk;

    self->kernel = kernel;
    self->weights = take_weights(self, &(struct adr_parameters){.all = all});
    if (!is_training)
        self->fast = adr_fast_blstm_make(&self->weights.stack, arena);
}

static void save(const struct adr_trunk *trunk, struct adr_buffer *model)
{
    const struct blstm_trunk *self = (const struct blstm_trunk *)trunk;

    adr_model_add(model, "shape", &self->shape, sizeof self->shape);
    adr_model_add(model, "letter_grams", self->letter_grams,
                  ADR_LETTER_GRAM_ROWS * self->vectors->width);
}

/* Fills a VECTOR of zeros with the token's fixed part, and returns the row of its tuned one. */
static size_t fixed_vector(const struct blstm_trunk *self, const struct adr_post *post,
                           struct adr_input_token token, float *vector)
{
    if (token.kind != ADR_WORD_TOKEN)
        return token.kind;
    const struct adr_word *word = &post->words.items[token.word];
    size_t rank = adr_map_get(&self->vectors->rows, word->hash);
    float length = SPREAD * sqrtf((float)self->vectors->width);

    if (!rank && word->stretched)
        rank = adr_map_get(&self->vectors->rows, adr_vectors_undoubled(self->vectors, word->text));
    if (rank)
        adr_vectors_add(self->vectors, rank - 1, length, vector);
    else if (word->kind <= ADR_NUMBER)
        adr_letter_grams_vector(self->letter_grams, self->vectors->width, word->text, length,
                                vector);
    return rank && rank <= MOST_TUNED_WORDS ? FIRST_WORD_ROW + rank - 1
                                            : (size_t)ADR_TOKEN_KINDS + word->kind;
}

struct kept {
    struct adr_blstm_tape blstm;
    size_t *word_rows; /* By token. */
};

static struct adr_matrix run(const struct adr_trunk *trunk, struct adr_windows windows,
                             struct adr_trunk_tape *tape, struct adr_arena *arena)
{
    const struct blstm_trunk *self = (const struct blstm_trunk *)trunk;
    size_t width = self->vectors->width, row = 0;
    struct adr_matrix inputs = adr_zero_rows(windows.token_count, width + HINT_WIDTH, arena);
    struct adr_stretch *sequences = ADR_NEW(arena, struct adr_stretch, windows.count);
    size_t *word_rows = ADR_NEW(arena, size_t, windows.token_count);

    for (size_t w = 0; w < windows.count; w++) {
        struct adr_window window = windows.items[w];

        sequences[w] = (struct adr_stretch){row, window.count};
        for (size_t i = 0; i < window.count; i++, row++) {
            float *input = adr_row(inputs, row);

            word_rows[row] = fixed_vector(self, window.post, window.tokens[i], input);
            adr_add_to_rows(adr_matrix_of(input, 1, width),
                            adr_row(self->weights.words, word_rows[row]));
            for (enum adr_hint hint = 0; hint < ADR_TOKEN_HINTS; hint++)
                adr_add_scaled(input + width,
                               adr_row(self->weights.hints, window.tokens[i].hints[hint]), 1,
                               HINT_WIDTH);
        }
    }
    struct adr_lockstep batch = adr_lockstep_of(sequences, windows.count);

    if (!tape)
        return adr_fast_blstm_run(&self->fast, batch, inputs, arena);
    struct kept *kept = tape->kept = ADR_NEW(arena, struct kept, 1);

    *kept = (struct kept){{batch, tape->dropout, .seed = tape->seed}, word_rows};
    return adr_blstm_forward(&self->weights.stack, inputs, &kept->blstm, arena);
}

static void backward(const struct adr_trunk *trunk, struct adr_windows windows,
                     const struct adr_trunk_tape *tape, struct adr_matrix state_gradients,
                     float *all, struct adr_arena *arena)
{
    const struct blstm_trunk *self = (const struct blstm_trunk *)trunk;
    const struct kept *kept = tape->kept;
    struct weights gradients = take_weights(self, &(struct adr_parameters){.all = all});
    struct adr_matrix inputs = adr_blstm_backward(&self->weights.stack, &kept->blstm,
                                                  state_gradients, &gradients.stack, arena);

    for (size_t w = 0, row = 0; w < windows.count; w++) {
        for (size_t i = 0; i < windows.items[w].count; i++, row++) {
            adr_add_to_rows(adr_rows(gradients.words, kept->word_rows[row], 1),
                            adr_row(inputs, row));
            for (enum adr_hint hint = 0; hint < ADR_TOKEN_HINTS; hint++)
                adr_add_to_rows(
                    adr_rows(gradients.hints, windows.items[w].tokens[i].hints[hint], 1),
                    adr_row(inputs, row) + self->vectors->width);
        }
    }
}

const struct adr_trunk_kind adr_blstm_trunk = {
    .name = "blstm",
    .model = "network-blstm",
    .section = "network",
    .share = 32,
    .load_meanings = adr_word_meanings_load,
    .open = open_trunk,
    .start = start,
    .prepare = prepare,
    .save = save,
    .run = run,
    .backward = backward,
};
