/* encoder_trunk.c - a pretrained encoder with adapters as the trunk. A token's state is that of its
 * first piece. */
#include "network/trunk.h"

#include "math/simd.h"
#include "tagging/plain_words.h"
#include "trunk/transformer.h"

enum { WINDOW_SIZE = 160, BATCH_SIZE = 160, MOST_PIECES = 8 }; /* The last is for one token. */

/* Hints are learnt at the adapter's rate, and must grow far larger than its weights. */
static const float HINT_GAIN = 2;

struct encoder_trunk {
    struct adr_trunk trunk;
    const char *base_name;
    const struct adr_base *base;
    struct adr_adapter_shape shape;
    float *balances;
    struct weights {
        struct adr_adapter adapter;
        struct adr_matrix hints; /* ADR_HINT_ROWS x width. */
    } weights;
    struct adr_transformer transformer;
};

static struct weights take_weights(const struct encoder_trunk *self, struct adr_parameters *from,
                                   struct adr_arena *arena)
{
    struct weights weights = {.adapter = adr_adapter_take(from, self->base, self->shape, arena)};

    weights.hints = adr_take(from, ADR_HINT_ROWS, self->base->width);
    weights.adapter.balances = self->balances;
    return weights;
}

/* NULL on failure. */
static const char *name_of_base(const struct adr_setup *setup, const struct adr_model *file,
                                struct adr_error *err)
{
    const char *name = adr_config_word(setup->config, "encoder.base");
    size_t size = 0;

    if (strcmp(name, "auto") != 0)
        return name;
    if (!file)
        return "FacebookAI/roberta-base";
    name = adr_model_array(file, "base", 1, &size, err);
    return name ? adr_arena_copy(setup->arena, (struct adr_str){name, size}).data : NULL;
}

static struct adr_trunk *open_trunk(const struct adr_setup *setup, const struct adr_model *file,
                                    struct adr_error *err)
{
    struct encoder_trunk *self = ADR_NEW(setup->arena, struct encoder_trunk, 1);
    struct adr_parameters counted = {0};

    if (!(self->base_name = name_of_base(setup, file, err)) ||
        !(self->base = adr_base_open(setup->config, self->base_name, setup->arena, err)))
        return NULL;
    self->shape = adr_adapter_shape_of(setup->config, "encoder", self->base);
    self->balances = ADR_NEW(setup->arena, float, adr_balance_count(self->base));
    if (file && (adr_adapter_shape_load(&self->shape, self->base, file, 0, err) < 0 ||
                 adr_model_value(file, "balances", self->balances,
                                 adr_balance_count(self->base) * sizeof(float), err) < 0))
        return NULL;
    take_weights(self, &counted, setup->arena);
    self->trunk = (struct adr_trunk){
        &adr_encoder_trunk, self->base->width, counted.count,
        ADR_MAX(2, ADR_MIN(WINDOW_SIZE, (self->base->max_length - 2) / 2)), BATCH_SIZE};
    return &self->trunk;
}

static struct adr_subwords split_token(const struct adr_base *base, const struct adr_post *post,
                                       struct adr_input_token token, struct adr_arena *arena)
{
    struct adr_buffer text = {.arena = arena};

    if (token.kind == ADR_BREAK_TOKEN)
        adr_buffer_byte(&text, '.');
    else if (token.kind != ADR_WORD_TOKEN || !post->words.items[token.word].glued)
        adr_buffer_byte(&text, ' ');
    if (token.kind == ADR_WORD_TOKEN)
        adr_add_plain_word(&text, post, token.word);
    else if (token.kind != ADR_BREAK_TOKEN)
        adr_buffer_add(&text, ADR_PLAIN_DRUG);
    if (token.kind == ADR_HEADING_TOKEN)
        adr_buffer_byte(&text, ':');
    return base->splitter.split(&base->splitter, adr_buffer_str(&text), arena);
}

struct kept {
    struct adr_pieces pieces;
    size_t *piece_of; /* By token, its first. */
    struct adr_tape tape;
};

/* Each token has a piece. Where the base's length would not hold them all, later ones are cut. */
static struct kept split_windows(const struct adr_base *base, struct adr_windows windows,
                                 struct adr_arena *arena)
{
    struct kept kept = {.piece_of = ADR_NEW(arena, size_t, windows.token_count)};
    uint32_t *ids = ADR_NEW(arena, uint32_t, base->max_length);

    for (size_t w = 0, row = 0; w < windows.count; w++) {
        struct adr_window window = windows.items[w];
        size_t count = 0, spare = base->max_length - 2 - window.count;

        for (size_t i = 0; i < window.count; i++) {
            struct adr_subwords subwords = split_token(base, window.post, window.tokens[i], arena);

            kept.piece_of[row++] = kept.pieces.count + 1 + count;
            ids[count++] = subwords.count ? subwords.items[0].id : base->splitter.unknown;
            for (size_t k = 1; spare && k < ADR_MIN(subwords.count, MOST_PIECES); k++, spare--)
                ids[count++] = subwords.items[k].id;
        }
        adr_pieces_add(&kept.pieces, base, ids, count, arena);
    }
    return kept;
}

static void start(struct adr_trunk *trunk, float *all, struct adr_windows sample, uint64_t seed,
                  struct adr_arena *arena)
{
    struct encoder_trunk *self = (struct encoder_trunk *)trunk;
    struct weights weights = take_weights(self, &(struct adr_parameters){.all = all}, arena);

    adr_adapter_randomise(&weights.adapter, self->base, seed);
    adr_transformer_calibrate(self->base, &weights.adapter,
                              split_windows(self->base, sample, arena).pieces);
}

static void prepare(struct adr_trunk *trunk, float *all, const struct adr_kernel *kernel,
                    bool is_training, struct adr_arena *arena)
{
    struct encoder_trunk *self = (struct encoder_trunk *)trunk;

    self->weights = take_weights(self, &(struct adr_parameters){.all = all}, arena);
    self->transformer =
        adr_transformer_make(self->base, &self->weights.adapter, kernel, is_training, arena);
    if (self->transformer.is_float) /* BLIS sums in an order that depends on the number of rows. */
        trunk->batch_size = 1;
}

static void save(const struct adr_trunk *trunk, struct adr_buffer *model)
{
    const struct encoder_trunk *self = (const struct encoder_trunk *)trunk;

    adr_model_add(model, "base", self->base_name, strlen(self->base_name));
    adr_model_add(model, "shape", &self->shape, sizeof self->shape);
    adr_model_add(model, "balances", self->balances, adr_balance_count(self->base) * sizeof(float));
}

/* Adds each hint's row to its token's piece, or in reverse the piece's row to the hint's. */
static void exchange_hints(struct adr_windows windows, const size_t *piece_of,
                           struct adr_matrix hints, struct adr_matrix pieces, bool in_reverse)
{
    for (size_t w = 0; w < windows.count; w++) {
        for (size_t i = 0; i < windows.items[w].count; i++, piece_of++) {
            for (enum adr_hint kind = 0; kind < ADR_TOKEN_HINTS; kind++) {
                uint8_t row = windows.items[w].tokens[i].hints[kind];
                float *hint = adr_row(hints, row), *piece = adr_row(pieces, *piece_of);

                if (row)
                    adr_add_scaled(in_reverse ? hint : piece, in_reverse ? piece : hint, HINT_GAIN,
                                   hints.columns);
            }
        }
    }
}

static struct adr_matrix run(const struct adr_trunk *trunk, struct adr_windows windows,
                             struct adr_trunk_tape *tape, struct adr_arena *arena)
{
    const struct encoder_trunk *self = (const struct encoder_trunk *)trunk;
    struct kept *kept = ADR_NEW(arena, struct kept, 1);
    struct adr_matrix states = adr_new_rows(windows.token_count, trunk->width, arena);

    *kept = split_windows(self->base, windows, arena);
    kept->pieces.additions = adr_zero_rows(kept->pieces.count, trunk->width, arena);
    exchange_hints(windows, kept->piece_of, self->weights.hints, kept->pieces.additions, false);
    if (tape) {
        kept->tape = (struct adr_tape){tape->dropout, .seed = tape->seed};
        tape->kept = kept;
    }
    struct adr_matrix pieces =
        adr_transformer_run(&self->transformer, kept->pieces, tape ? &kept->tape : NULL, arena);

    for (size_t row = 0; row < states.rows; row++)
        memcpy(adr_row(states, row), adr_row(pieces, kept->piece_of[row]),
               trunk->width * sizeof(float));
    return states;
}

static void backward(const struct adr_trunk *trunk, struct adr_windows windows,
                     const struct adr_trunk_tape *tape, struct adr_matrix state_gradients,
                     float *all, struct adr_arena *arena)
{
    const struct encoder_trunk *self = (const struct encoder_trunk *)trunk;
    const struct kept *kept = tape->kept;
    struct weights gradients = take_weights(self, &(struct adr_parameters){.all = all}, arena);
    struct adr_matrix pieces = adr_zero_rows(kept->pieces.count, trunk->width, arena);

    for (size_t row = 0; row < state_gradients.rows; row++)
        memcpy(adr_row(pieces, kept->piece_of[row]), adr_row(state_gradients, row),
               trunk->width * sizeof(float));
    adr_transformer_backward(&self->transformer, kept->pieces, &kept->tape, pieces,
                             &gradients.adapter);
    exchange_hints(windows, kept->piece_of, gradients.hints, pieces, true);
}

const struct adr_trunk_kind adr_encoder_trunk = {
    .name = "encoder",
    .model = "network-encoder",
    .section = "encoder",
    .share = 8,
    .load_meanings = adr_encoder_meanings_load,
    .open = open_trunk,
    .start = start,
    .prepare = prepare,
    .save = save,
    .run = run,
    .backward = backward,
};
