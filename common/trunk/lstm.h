/* lstm.h - one direction of an LSTM with hard-sigmoid gates, as Keras 0.3 has it. */
#ifndef ADR_TRUNK_LSTM_H
#define ADR_TRUNK_LSTM_H
#include "math/layer.h"
#include "math/parameters.h"

#include <stdint.h>

enum adr_gate { ADR_INPUT_GATE, ADR_FORGET_GATE, ADR_OUTPUT_GATE, ADR_CANDIDATE, ADR_GATES };

struct adr_lstm {
    struct adr_matrix input;     /* width x (ADR_GATES * units). */
    struct adr_matrix recurrent; /* units x the same. */
    float *bias;
    /* For training: what multiplies by the weights. Their own gradients are always in floats. */
    const struct adr_kernel *kernel;
};

/* A sequence: some rows of a matrix that has a row for each token. */
struct adr_stretch {
    size_t first, length;
};

/* Sequences that go through side by side. None is empty, and the longest come first. */
struct adr_lockstep {
    const struct adr_stretch *sequences;
    size_t count;
    bool backwards;
};

/* Sorts SEQUENCES, and borrows them. */
struct adr_lockstep adr_lockstep_of(struct adr_stretch *sequences, size_t count);

/* How many sequences last until STEP. At most KNOWN do. */
static inline size_t adr_lockstep_active(struct adr_lockstep batch, size_t step, size_t known)
{
    while (known && batch.sequences[known - 1].length <= step)
        known--;
    return known;
}

static inline size_t adr_lockstep_token(struct adr_lockstep batch, size_t sequence, size_t step)
{
    struct adr_stretch stretch = batch.sequences[sequence];

    return stretch.first + (batch.backwards ? stretch.length - 1 - step : step);
}

struct adr_lstm adr_lstm_take(struct adr_parameters *from, size_t width, size_t units,
                              const struct adr_kernel *kernel);

/* Glorot-uniform input weights, orthogonal recurrent ones, and a forget bias of one. */
void adr_lstm_randomise(struct adr_lstm lstm, uint64_t *random);

/* One step of one sequence. The gates' inputs are GATES + ADDEND, and GATES leaves activated.
 * STATE, which is updated, and OUTPUT have a number for each unit. */
void adr_lstm_cell(size_t units, const float *addend, float *gates, float *state, float *output);

/* What a forward pass leaves for the backward one. Each has a row for each token. */
struct adr_lstm_tape {
    struct adr_matrix inputs, gates, states, earlier_outputs;
};

/* Writes a row of OUTPUTS for each row of INPUTS. EXTRA_BIASES is optional, and by token. */
struct adr_lstm_tape adr_lstm_forward(struct adr_lstm lstm, struct adr_lockstep batch,
                                      struct adr_matrix inputs, const float *const *extra_biases,
                                      struct adr_matrix outputs, struct adr_arena *arena);

/* Adds to GRADIENTS, and to INPUT_GRADIENTS if that has any data. The tape's gates become the
 * gradients of their inputs. */
void adr_lstm_backward(struct adr_lstm lstm, struct adr_lockstep batch, struct adr_lstm_tape tape,
                       struct adr_matrix output_gradients, struct adr_lstm gradients,
                       struct adr_matrix input_gradients, struct adr_arena *arena);

#endif
