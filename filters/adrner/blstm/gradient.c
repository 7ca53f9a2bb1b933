#include "adrner/blstm/gradient.h"

#include "base/hash.h"
#include "math/sigmoid.h"
#include "math/simd.h"

#include <math.h>

/* What one direction computed. Rows are in order of step, and within a step in order of post. */
struct trace {
    size_t *token_of; /* By row. */
    struct adr_matrix inputs, gates, states, earlier_outputs;
};

struct batch {
    struct adr_gradient *gradient;
    struct adr_arena *arena;
    size_t steps, *first_row; /* By step, and one more. */

    /* These are by token: each post's in turn. */
    size_t count;
    struct adr_input_token *tokens;
    uint32_t *allowed;
    struct adr_matrix inputs, input_mask;
    struct adr_matrix merged; /* The directions' mean; later its gradients. */

    struct trace traces[2];
};

static struct adr_matrix new_matrix(const struct batch *batch, size_t rows, size_t columns)
{
    return adr_matrix_of(adr_arena_aligned(batch->arena, rows * columns, sizeof(float)), rows,
                         columns);
}

static size_t rows_at(const struct batch *batch, size_t step)
{
    return batch->first_row[step + 1] - batch->first_row[step];
}

static void lay_out(struct batch *batch, const struct adr_training_post *posts, size_t count)
{
    batch->steps = posts->sequence.length;
    batch->first_row = ADR_NEW(batch->arena, size_t, batch->steps + 1);
    for (size_t step = 0; step < batch->steps; step++) {
        for (size_t i = 0; i < count; i++)
            batch->count += posts[i].sequence.length > step;
        batch->first_row[step + 1] = batch->count;
    }
    batch->tokens = ADR_NEW(batch->arena, struct adr_input_token, batch->count);
    batch->allowed = ADR_NEW(batch->arena, uint32_t, batch->count);
    batch->traces[0].token_of = ADR_NEW(batch->arena, size_t, batch->count);
    batch->traces[1].token_of = ADR_NEW(batch->arena, size_t, batch->count);
    for (size_t i = 0, token = 0; i < count; i++) {
        for (size_t at = 0, length = posts[i].sequence.length; at < length; at++, token++) {
            batch->tokens[token] = posts[i].sequence.tokens[at];
            batch->allowed[token] = posts[i].allowed[at];
            batch->traces[0].token_of[batch->first_row[at] + i] = token;
            batch->traces[1].token_of[batch->first_row[length - 1 - at] + i] = token;
        }
    }
}

static void apply_mask(struct adr_matrix values, struct adr_matrix mask)
{
    for (size_t i = 0; i < values.rows * values.columns; i++)
        values.data[i] *= mask.data[i];
}

/* Returns the mask that it applied. */
static struct adr_matrix drop_out(const struct batch *batch, struct adr_matrix values, float rate)
{
    struct adr_matrix mask = new_matrix(batch, values.rows, values.columns);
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

    batch->inputs = new_matrix(batch, batch->count, batch->gradient->network->width);
    for (size_t i = 0; i < batch->count; i++) {
        struct adr_input_token *token = &batch->tokens[i];

        adr_vocabulary_vector(batch->gradient->vocabulary, *token, adr_row(batch->inputs, i));
        if (token->hint != ADR_EVENT_HINT)
            hides_event = adr_random_unit(&dropout->random) < dropout->hint;
        else if (hides_event)
            token->hint = ADR_NO_CUE;
    }
    batch->input_mask = drop_out(batch, batch->inputs, dropout->input);
}

static void run_forward(struct batch *batch, const struct adr_direction *weights,
                        struct trace *trace)
{
    size_t units = weights->recurrent.rows;
    struct adr_matrix projections = new_matrix(batch, batch->count, ADR_GATES * units);
    float *output = new_matrix(batch, 1, units).data;

    trace->inputs = new_matrix(batch, batch->count, batch->inputs.columns);
    trace->gates = new_matrix(batch, batch->count, ADR_GATES * units);
    trace->states = new_matrix(batch, batch->count, units);
    trace->earlier_outputs = new_matrix(batch, batch->count, units);
    for (size_t row = 0; row < batch->count; row++)
        memcpy(adr_row(trace->inputs, row), adr_row(batch->inputs, trace->token_of[row]),
               batch->inputs.columns * sizeof(float));
    adr_multiply(trace->inputs, weights->input, 0, projections);

    for (size_t step = 0; step < batch->steps; step++) {
        size_t first = batch->first_row[step], rows = rows_at(batch, step);

        if (step)
            adr_multiply(adr_rows(trace->earlier_outputs, first, rows), weights->recurrent, 0,
                         adr_rows(trace->gates, first, rows));
        for (size_t row = first; row < first + rows; row++) {
            size_t token = trace->token_of[row];

            adr_network_step(weights, adr_row(projections, row), batch->tokens[token].hint,
                             adr_row(trace->gates, row), adr_row(trace->states, row), output);
            adr_add_scaled(adr_row(batch->merged, token), output, 0.5F, units);
            if (step + 1 < batch->steps && row - first < rows_at(batch, step + 1)) {
                memcpy(adr_row(trace->earlier_outputs, row + rows), output, units * sizeof(float));
                memcpy(adr_row(trace->states, row + rows), adr_row(trace->states, row),
                       units * sizeof(float));
            }
        }
    }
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
    const struct adr_network *network = batch->gradient->network,
                             *gradients = &batch->gradient->gradients;
    struct adr_matrix mask = drop_out(batch, batch->merged, batch->gradient->dropout.output);
    struct adr_matrix scores = new_matrix(batch, batch->count, network->output.rows);
    double loss = 0;

    adr_multiply(batch->merged, adr_transposed(network->output), 0, scores);
    for (size_t token = 0; token < batch->count; token++) {
        adr_add_scaled(adr_row(scores, token), network->output_bias, 1, scores.columns);
        loss += adr_label_gradients(adr_row(scores, token), batch->allowed[token]);
    }
    for (size_t i = 0, first = 0; network->has_post_head && i < count;
         first += posts[i++].sequence.length)
        loss += judge_post(posts[i].allowed, adr_rows(scores, first, posts[i].sequence.length));
    memset(gradients->output_bias, 0, scores.columns * sizeof(float));
    for (size_t token = 0; token < batch->count; token++)
        for (size_t output = 0; output < scores.columns; output++)
            gradients->output_bias[output] += adr_row(scores, token)[output] /= (float)batch->count;
    adr_multiply(adr_transposed(scores), batch->merged, 0, gradients->output);
    adr_multiply(scores, network->output, 0, batch->merged);
    apply_mask(batch->merged, mask);
    return loss / (double)batch->count;
}

static inline float gate_derivative(float gate)
{
    return ((gate > 0) & (gate < 1)) ? 0.2F : 0;
}

/* Replaces the activated GATES by the gradients of their sums, and carries STATE_GRADIENT back. */
ADR_VECTORISED static void step_back(size_t units, float *restrict gates,
                                     const float *restrict state,
                                     const float *restrict earlier_state,
                                     const float *restrict output_gradient,
                                     float *restrict state_gradient)
{
#pragma GCC ivdep
    for (size_t i = 0; i < units; i++) {
        float in = gates[ADR_INPUT_GATE * units + i], forget = gates[ADR_FORGET_GATE * units + i];
        float out = gates[ADR_OUTPUT_GATE * units + i],
              candidate = gates[ADR_CANDIDATE * units + i];
        float squashed = adr_tanh(state[i]);
        float gradient = state_gradient[i] + output_gradient[i] * out * (1 - squashed * squashed);

        gates[ADR_INPUT_GATE * units + i] = gradient * candidate * gate_derivative(in);
        gates[ADR_FORGET_GATE * units + i] = gradient * earlier_state[i] * gate_derivative(forget);
        gates[ADR_OUTPUT_GATE * units + i] = output_gradient[i] * squashed * gate_derivative(out);
        gates[ADR_CANDIDATE * units + i] = gradient * in * (1 - candidate * candidate);
        state_gradient[i] = gradient * forget;
    }
}

static void run_backward(struct batch *batch, const struct adr_direction *weights,
                         const struct trace *trace)
{
    size_t units = weights->recurrent.rows;
    struct adr_matrix output_gradients = new_matrix(batch, rows_at(batch, 0), units);
    struct adr_matrix state_gradients = new_matrix(batch, rows_at(batch, 0), units);
    const float *zeros = new_matrix(batch, 1, units).data;

    for (size_t step = batch->steps; step-- > 0;) {
        size_t first = batch->first_row[step], rows = rows_at(batch, step);

        for (size_t i = 0; i < rows; i++) {
            adr_add_scaled(adr_row(output_gradients, i),
                           adr_row(batch->merged, trace->token_of[first + i]), 0.5F, units);
            step_back(units, adr_row(trace->gates, first + i), adr_row(trace->states, first + i),
                      step ? adr_row(trace->states, batch->first_row[step - 1] + i) : zeros,
                      adr_row(output_gradients, i), adr_row(state_gradients, i));
        }
        if (step)
            adr_multiply(adr_rows(trace->gates, first, rows), adr_transposed(weights->recurrent), 0,
                         adr_rows(output_gradients, 0, rows));
    }
}

static void gather_gradients(const struct batch *batch, const struct trace *trace,
                             const struct adr_direction *gradients)
{
    size_t size = trace->gates.columns;

    adr_multiply(adr_transposed(trace->inputs), trace->gates, 0, gradients->input);
    adr_multiply(adr_transposed(trace->earlier_outputs), trace->gates, 0, gradients->recurrent);
    memset(gradients->biases.data, 0, gradients->biases.rows * size * sizeof(float));
    for (size_t row = 0; row < batch->count; row++) {
        adr_add_scaled(gradients->biases.data, adr_row(trace->gates, row), 1, size);
        if (batch->gradient->vocabulary->hints)
            adr_add_scaled(adr_row(gradients->biases, 1 + batch->tokens[trace->token_of[row]].hint),
                           adr_row(trace->gates, row), 1, size);
    }
}

static void gather_word_gradients(const struct batch *batch, const struct trace *trace,
                                  const struct adr_direction *weights)
{
    size_t width = batch->inputs.columns;

    adr_multiply(trace->gates, adr_transposed(weights->input), 0, trace->inputs);
    for (size_t row = 0; row < batch->count; row++) {
        size_t token = trace->token_of[row], word = batch->tokens[token].word;

        if (!word || word > batch->gradient->vocabulary->learnt_words.count)
            continue;
        apply_mask(adr_rows(trace->inputs, row, 1), adr_rows(batch->input_mask, token, 1));
        adr_add_scaled(batch->gradient->word_gradients + (word - 1) * width,
                       adr_row(trace->inputs, row), 1, width);
    }
}

double adr_gradient_compute(struct adr_gradient *gradient, struct adr_training_post *posts,
                            size_t count, struct adr_arena *scratch)
{
    const struct adr_direction *weights = gradient->network->directions;
    struct batch batch = {.gradient = gradient, .arena = scratch};

    adr_sort(posts, count, sizeof *posts, adr_longest_first);
    lay_out(&batch, posts, count);
    embed(&batch);
    batch.merged = new_matrix(&batch, batch.count, gradient->network->units);
    for (size_t i = 0; i < 2; i++)
        run_forward(&batch, &weights[i], &batch.traces[i]);
    double loss = label_tokens(&batch, posts, count);
    for (size_t i = 2; i-- > 0;) { /* The later direction's weights are still in the cache. */
        run_backward(&batch, &weights[i], &batch.traces[i]);
        gather_gradients(&batch, &batch.traces[i], &gradient->gradients.directions[i]);
        if (gradient->vocabulary->learnt_words.count)
            gather_word_gradients(&batch, &batch.traces[i], &weights[i]);
    }
    return loss;
}
