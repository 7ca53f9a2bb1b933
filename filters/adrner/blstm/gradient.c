#include "adrner/blstm/gradient.h"

#include "base/hash.h"
#include "math/sigmoid.h"
#include "math/simd.h"

#include <math.h>

struct batch {
    struct adr_gradient *gradient;
    struct adr_arena *arena;
    struct adr_lockstep posts;

    /* These are by token: each post's in turn. */
    size_t count;
    struct adr_blstm_token *tokens;
    uint32_t *allowed;
    struct adr_matrix inputs, input_mask;
    struct adr_matrix merged; /* The directions' mean; later its gradients. */
};

static void lay_out(struct batch *batch, const struct adr_training_post *posts, size_t count)
{
    struct adr_stretch *stretches = ADR_NEW(batch->arena, struct adr_stretch, count);

    for (size_t i = 0; i < count; i++) {
        stretches[i] = (struct adr_stretch){batch->count, posts[i].sequence.length};
        batch->count += posts[i].sequence.length;
    }
    batch->tokens = ADR_NEW(batch->arena, struct adr_blstm_token, batch->count);
    batch->allowed = ADR_NEW(batch->arena, uint32_t, batch->count);
    for (size_t i = 0; i < count; i++) {
        memcpy(batch->tokens + stretches[i].first, posts[i].sequence.tokens,
               stretches[i].length * sizeof *batch->tokens);
        memcpy(batch->allowed + stretches[i].first, posts[i].allowed,
               stretches[i].length * sizeof *batch->allowed);
    }
    batch->posts = adr_lockstep_of(stretches, count);
}

static void apply_mask(struct adr_matrix values, struct adr_matrix mask)
{
    for (size_t i = 0; i < values.rows * values.columns; i++)
        values.data[i] *= mask.data[i];
}

/* Returns the mask that it applied. */
static struct adr_matrix drop_out(const struct batch *batch, struct adr_matrix values, float rate)
{
    struct adr_matrix mask = adr_zero_rows(values.rows, values.columns, batch->arena);
    uint32_t limit = (uint32_t)(rate * 0x10000);
    float kept = 1 / (1 - rate);
    uint64_t lots = 0;

    for (size_t i = 0; i < mask.rows * mask.columns; i++, lots >>= 16) {
        if (i % 4 == 0)
            lots = adr_random(&batch->gradient->dropout.random);
        mask.data[i] = kept * (float)((lots & 0xffff) >= limit);
    }
    apply_mask(values, mask);
    return mask;
}

static void embed(struct batch *batch)
{
    struct adr_dropout *dropout = &batch->gradient->dropout;
    bool hides_event = false;

    batch->inputs = adr_zero_rows(batch->count, batch->gradient->network->width, batch->arena);
    for (size_t i = 0; i < batch->count; i++) {
        struct adr_blstm_token *token = &batch->tokens[i];

        adr_vocabulary_vector(batch->gradient->vocabulary, *token, adr_row(batch->inputs, i));
        if (token->hint != ADR_EVENT_HINT)
            hides_event = adr_random_unit(&dropout->random) < dropout->hint;
        else if (hides_event)
            token->hint = ADR_NO_CUE;
    }
    batch->input_mask = drop_out(batch, batch->inputs, dropout->input);
}

static struct adr_lstm_tape run_forward(struct batch *batch, const struct adr_direction *weights)
{
    struct adr_matrix outputs = adr_new_rows(batch->count, batch->merged.columns, batch->arena);
    const float **hints = ADR_NEW(batch->arena, const float *, batch->count);

    for (size_t i = 0; i < batch->count; i++)
        hints[i] = adr_row(weights->hints, batch->tokens[i].hint);
    struct adr_lstm_tape tape =
        adr_lstm_forward(weights->lstm, batch->posts, batch->inputs, hints, outputs, batch->arena);

    adr_add_scaled(batch->merged.data, outputs.data, 0.5F, outputs.rows * outputs.columns);
    return tape;
}

/* Turns the post head's SCORES for one post into gradients, and returns its loss. */
static float judge_post(const uint32_t *allowed, struct adr_matrix scores)
{
    bool is_report = false, is_unsure = false;
    float *highest = adr_row(scores, 0) + ADR_REPORT, probabilities;

    for (size_t at = 0; at < scores.rows; at++) {
        is_report |= allowed[at] == 1 << ADR_IN_REACTION;
        is_unsure |= allowed[at] >> ADR_IN_REACTION & 1;
        highest =
            adr_row(scores, at)[ADR_REPORT] > *highest ? adr_row(scores, at) + ADR_REPORT : highest;
    }
    probabilities = (float)adr_sigmoid(*highest);
    for (size_t at = 0; at < scores.rows; at++)
        adr_row(scores, at)[ADR_REPORT] = 0;
    if (is_unsure && !is_report)
        return 0;
    *highest = ADR_POST_WEIGHT * (probabilities - (float)is_report);
    return -ADR_POST_WEIGHT * logf((is_report ? probabilities : 1 - probabilities) + 1e-30F);
}

/* Returns the loss, and leaves its gradients in `merged`. */
static double label_tokens(struct batch *batch, const struct adr_training_post *posts, size_t count)
{
    const struct adr_blstm_weights *network = batch->gradient->network,
                                   *gradients = &batch->gradient->gradients;
    struct adr_matrix mask = drop_out(batch, batch->merged, batch->gradient->dropout.output);
    struct adr_matrix scores = adr_zero_rows(batch->count, network->output.rows, batch->arena);
    double loss = 0;

    adr_multiply(batch->merged, adr_transposed(network->output), 0, scores);
    for (size_t token = 0; token < batch->count; token++) {
        adr_add_scaled(adr_row(scores, token), network->output_bias, 1, scores.columns);
        loss += adr_label_gradients(adr_row(scores, token), batch->allowed[token]);
    }
    for (size_t i = 0, first = 0; network->has_post_head && i < count;
         first += posts[i++].sequence.length)
        loss += judge_post(posts[i].allowed, adr_rows(scores, first, posts[i].sequence.length));
    for (size_t token = 0; token < batch->count; token++)
        for (size_t output = 0; output < scores.columns; output++)
            gradients->output_bias[output] += adr_row(scores, token)[output] /= (float)batch->count;
    adr_multiply(adr_transposed(scores), batch->merged, 0, gradients->output);
    adr_multiply(scores, network->output, 0, batch->merged);
    apply_mask(batch->merged, mask);
    return loss / (double)batch->count;
}

static void add_word_gradients(const struct batch *batch, struct adr_matrix input_gradients)
{
    size_t width = input_gradients.columns;

    apply_mask(input_gradients, batch->input_mask);
    for (size_t token = 0; token < batch->count; token++) {
        size_t word = batch->tokens[token].word;

        if (word && word <= batch->gradient->vocabulary->learnt_words.count)
            adr_add_scaled(batch->gradient->word_gradients + (word - 1) * width,
                           adr_row(input_gradients, token), 1, width);
    }
}

double adr_gradient_compute(struct adr_gradient *gradient, struct adr_training_post *posts,
                            size_t count, struct adr_arena *scratch)
{
    const struct adr_direction *weights = gradient->network->directions,
                               *sums = gradient->gradients.directions;
    struct batch batch = {.gradient = gradient, .arena = scratch};
    struct adr_matrix input_gradients = {0};
    struct adr_lstm_tape tapes[2];

    memset(gradient->gradients.all, 0, gradient->gradients.count * sizeof(float));
    adr_sort(posts, count, sizeof *posts, adr_longest_first);
    lay_out(&batch, posts, count);
    embed(&batch);
    batch.merged = adr_zero_rows(batch.count, gradient->network->units, scratch);
    for (size_t i = 0; i < 2; i++) {
        batch.posts.backwards = i;
        tapes[i] = run_forward(&batch, &weights[i]);
    }
    double loss = label_tokens(&batch, posts, count);

    adr_scale_rows(batch.merged, 0.5F); /* Each direction gave half. */
    if (gradient->vocabulary->learnt_words.count)
        input_gradients = adr_zero_rows(batch.count, batch.inputs.columns, scratch);
    for (size_t i = 2; i-- > 0;) { /* The later direction's weights are still in the cache. */
        batch.posts.backwards = i;
        adr_lstm_backward(weights[i].lstm, batch.posts, tapes[i], batch.merged, sums[i].lstm,
                          input_gradients, scratch);
        for (size_t token = 0; gradient->vocabulary->hints && token < batch.count; token++)
            adr_add_to_rows(adr_rows(sums[i].hints, batch.tokens[token].hint, 1),
                            adr_row(tapes[i].gates, token));
    }
    if (input_gradients.data)
        add_word_gradients(&batch, input_gradients);
    return loss;
}
