#include "trunk/lstm.h"

#include "math/simd.h"

#include <math.h>

static const float GATE_SLOPE = 0.2F;

static int longest_first(const void *left, const void *right)
{
    const struct adr_stretch *a = left, *b = right;

    if (a->length != b->length)
        return a->length > b->length ? -1 : 1;
    return (a->first > b->first) - (a->first < b->first);
}

struct adr_lockstep adr_lockstep_of(struct adr_stretch *sequences, size_t count)
{
    adr_sort(sequences, count, sizeof *sequences, longest_first);
    return (struct adr_lockstep){sequences, count, false};
}

struct adr_lstm adr_lstm_take(struct adr_parameters *from, size_t width, size_t units,
                              const struct adr_kernel *kernel)
{
    struct adr_lstm lstm = {.kernel = kernel};

    lstm.input = adr_take(from, width, ADR_GATES * units);
    lstm.recurrent = adr_take(from, units, ADR_GATES * units);
    lstm.bias = adr_take(from, 1, ADR_GATES * units).data;
    return lstm;
}

/* Gram-Schmidt on the rows. */
static void make_orthogonal(struct adr_matrix square)
{
    for (size_t i = 0; i < square.rows; i++) {
        float *row = adr_row(square, i);

        for (size_t earlier = 0; earlier < i; earlier++)
            adr_add_scaled(row, adr_row(square, earlier),
                           -adr_dot(row, adr_row(square, earlier), square.columns), square.columns);
        adr_normalise(row, square.columns);
    }
}

void adr_lstm_randomise(struct adr_lstm lstm, uint64_t *random)
{
    const float gain = 1.1F;
    size_t units = lstm.recurrent.rows;

    adr_fill_uniform(lstm.input, sqrt(6.0 / (double)(lstm.input.rows + units)), random);
    adr_fill_uniform(lstm.recurrent, sqrt(3.0 / (double)units), random);
    for (enum adr_gate gate = 0; gate < ADR_GATES; gate++)
        make_orthogonal(adr_columns(lstm.recurrent, gate * units, units));
    adr_scale_rows(lstm.recurrent, gain);
    for (size_t i = 0; i < units; i++)
        lstm.bias[ADR_FORGET_GATE * units + i] = 1;
}

ADR_VECTORISED static void cell(size_t units, const float *restrict addend, float *restrict gates,
                                float *restrict state, float *restrict output)
{
    for (size_t i = 0; i < ADR_CANDIDATE * units; i++)
        gates[i] = adr_clamp(GATE_SLOPE * (gates[i] + addend[i]) + 0.5F, 0, 1);
    for (size_t i = ADR_CANDIDATE * units; i < ADR_GATES * units; i++)
        gates[i] = adr_tanh(gates[i] + addend[i]);
    for (size_t i = 0; i < units; i++) {
        state[i] = gates[ADR_FORGET_GATE * units + i] * state[i] +
                   gates[ADR_INPUT_GATE * units + i] * gates[ADR_CANDIDATE * units + i];
        output[i] = gates[ADR_OUTPUT_GATE * units + i] * adr_tanh(state[i]);
    }
}

void adr_lstm_cell(size_t units, const float *addend, float *gates, float *state, float *output)
{
    cell(units, addend, gates, state, output);
}

struct adr_lstm_tape adr_lstm_forward(struct adr_lstm lstm, struct adr_lockstep batch,
                                      struct adr_matrix inputs, const float *const *extra_biases,
                                      struct adr_matrix outputs, struct adr_arena *arena)
{
    size_t units = lstm.recurrent.rows, size = units * sizeof(float), active = batch.count;
    struct adr_arena *scratch = adr_arena_child(arena), *passing = adr_arena_child(arena);
    struct adr_layer input = adr_layer_make(lstm.kernel, lstm.input, arena),
                     recurrent = adr_layer_make(lstm.kernel, lstm.recurrent, arena);
    struct adr_lstm_tape tape = {inputs, adr_layer_multiply(&input, inputs, arena, scratch),
                                 adr_new_rows(inputs.rows, units, arena),
                                 adr_new_rows(inputs.rows, units, arena)};
    /* These have a row for each sequence. */
    struct adr_matrix states = adr_zero_rows(active, units, arena),
                      latest = adr_zero_rows(active, units, arena);

    for (size_t step = 0; (active = adr_lockstep_active(batch, step, active));
         step++, adr_arena_reset(passing)) {
        struct adr_matrix sums =
            adr_layer_multiply(&recurrent, adr_rows(latest, 0, active), passing, scratch);

        adr_add_to_rows(sums, lstm.bias);
        for (size_t i = 0; i < active; i++) {
            size_t token = adr_lockstep_token(batch, i, step);

            if (extra_biases)
                adr_add_to_rows(adr_rows(sums, i, 1), extra_biases[token]);
            memcpy(adr_row(tape.earlier_outputs, token), adr_row(latest, i), size);
            cell(units, adr_row(sums, i), adr_row(tape.gates, token), adr_row(states, i),
                 adr_row(latest, i));
            memcpy(adr_row(tape.states, token), adr_row(states, i), size);
            memcpy(adr_row(outputs, token), adr_row(latest, i), size);
        }
    }
    return tape;
}

static inline float gate_slope(float gate)
{
    return ((gate > 0) & (gate < 1)) ? GATE_SLOPE : 0;
}

/* Replaces the activated GATES by the gradients of their inputs, and carries STATE_GRADIENT back.
 */
ADR_VECTORISED static void cell_back(size_t units, float *restrict gates,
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

        gates[ADR_INPUT_GATE * units + i] = gradient * candidate * gate_slope(in);
        gates[ADR_FORGET_GATE * units + i] = gradient * earlier_state[i] * gate_slope(forget);
        gates[ADR_OUTPUT_GATE * units + i] = output_gradient[i] * squashed * gate_slope(out);
        gates[ADR_CANDIDATE * units + i] = gradient * in * (1 - candidate * candidate);
        state_gradient[i] = gradient * forget;
    }
}

void adr_lstm_backward(struct adr_lstm lstm, struct adr_lockstep batch, struct adr_lstm_tape tape,
                       struct adr_matrix output_gradients, struct adr_lstm gradients,
                       struct adr_matrix input_gradients, struct adr_arena *arena)
{
    size_t units = lstm.recurrent.rows;
    struct adr_arena *scratch = adr_arena_child(arena), *passing = adr_arena_child(arena);
    struct adr_layer recurrent = adr_layer_make(lstm.kernel, adr_transposed(lstm.recurrent), arena);
    /* These have a row for each sequence. */
    struct adr_matrix of_gates = adr_new_rows(batch.count, ADR_GATES * units, arena),
                      of_states = adr_zero_rows(batch.count, units, arena),
                      of_outputs = adr_zero_rows(batch.count, units, arena);
    const float *zeros = adr_zero_rows(1, units, arena).data;

    for (size_t step = batch.sequences->length; step-- > 0;) {
        size_t active = adr_lockstep_active(batch, step, batch.count);

        for (size_t i = 0; i < active; i++) {
            size_t token = adr_lockstep_token(batch, i, step);

            adr_add_to_rows(adr_rows(of_outputs, i, 1), adr_row(output_gradients, token));
            cell_back(units, adr_row(tape.gates, token), adr_row(tape.states, token),
                      step ? adr_row(tape.states, adr_lockstep_token(batch, i, step - 1)) : zeros,
                      adr_row(of_outputs, i), adr_row(of_states, i));
            memcpy(adr_row(of_gates, i), adr_row(tape.gates, token),
                   of_gates.columns * sizeof(float));
            adr_add_to_rows(adr_matrix_of(gradients.bias, 1, of_gates.columns),
                            adr_row(of_gates, i));
        }
        memcpy(of_outputs.data,
               adr_layer_multiply(&recurrent, adr_rows(of_gates, 0, active), passing, scratch).data,
               active * units * sizeof(float));
        adr_arena_reset(passing);
    }
    adr_multiply(adr_transposed(tape.inputs), tape.gates, 1, gradients.input);
    adr_multiply(adr_transposed(tape.earlier_outputs), tape.gates, 1, gradients.recurrent);
    if (!input_gradients.data)
        return;
    struct adr_layer input = adr_layer_make(lstm.kernel, adr_transposed(lstm.input), arena);

    adr_add_rows(input_gradients, adr_layer_multiply(&input, tape.gates, passing, scratch));
}
