#include "adrner/blstm/network.h"

#include "base/hash.h"
#include "math/simd.h"

#include <math.h>

static struct adr_matrix take(struct adr_network *network, size_t rows, size_t columns)
{
    struct adr_matrix matrix =
        adr_matrix_of(network->all ? network->all + network->count : NULL, rows, columns);

    network->count += rows * columns;
    return matrix;
}

struct adr_network adr_network_over(const float *numbers, size_t width, size_t units,
                                    bool has_post_head)
{
    struct adr_network network = {width, units, .has_post_head = has_post_head,
                                  .all = (float *)numbers};

    for (size_t i = 0; i < 2; i++) {
        network.directions[i].input = take(&network, width, ADR_GATES * units);
        network.directions[i].recurrent = take(&network, units, ADR_GATES * units);
        network.directions[i].biases = take(&network, 1 + ADR_HINTS, ADR_GATES * units);
    }
    network.output = take(&network, ADR_LABELS + (size_t)has_post_head, units);
    network.output_bias = take(&network, 1, network.output.rows).data;
    return network;
}

struct adr_network adr_network_new(size_t width, size_t units, bool has_post_head,
                                   struct adr_arena *arena)
{
    size_t count = adr_network_over(NULL, width, units, has_post_head).count;

    return adr_network_over(adr_arena_aligned(arena, count, sizeof(float)), width, units,
                            has_post_head);
}

static void fill_uniform(struct adr_matrix matrix, size_t fans, uint64_t *random)
{
    for (size_t i = 0; i < matrix.rows * matrix.columns; i++)
        matrix.data[i] = (float)((2 * adr_random_unit(random) - 1) * sqrt(6.0 / (double)fans));
}

/* Gram-Schmidt on the rows of one gate's square. */
static void make_orthogonal(struct adr_matrix recurrent, enum adr_gate gate)
{
    size_t units = recurrent.rows;
    float *square = recurrent.data + gate * units;

    for (size_t i = 0; i < units; i++) {
        float *row = square + i * recurrent.columns;

        for (const float *earlier = square; earlier < row; earlier += recurrent.columns)
            adr_add_scaled(row, earlier, -adr_dot(row, earlier, units), units);
        adr_normalise(row, units);
    }
}

void adr_network_randomise(const struct adr_network *network, uint64_t *random)
{
    const float gain = 1.1F;
    size_t units = network->units;

    for (const struct adr_direction *direction = network->directions;
         direction < network->directions + 2; direction++) {
        fill_uniform(direction->input, network->width + units, random);
        fill_uniform(direction->recurrent, 2 * units, random);
        for (enum adr_gate gate = 0; gate < ADR_GATES; gate++)
            make_orthogonal(direction->recurrent, gate);
        for (size_t i = 0; i < units * ADR_GATES * units; i++)
            direction->recurrent.data[i] *= gain;
        for (size_t i = 0; i < units; i++)
            direction->biases.data[ADR_FORGET_GATE * units + i] = 1;
    }
    fill_uniform(network->output, units + ADR_LABELS, random);
}

ADR_VECTORISED static void step(size_t units, const float *restrict projection,
                                const float *restrict bias, const float *restrict hint,
                                float *restrict gates, float *restrict state,
                                float *restrict output)
{
    for (size_t i = 0; i < ADR_CANDIDATE * units; i++) /* The hard sigmoid. */
        gates[i] = adr_clamp(0.2F * (gates[i] + projection[i] + bias[i] + hint[i]) + 0.5F, 0, 1);
    for (size_t i = ADR_CANDIDATE * units; i < ADR_GATES * units; i++)
        gates[i] = adr_tanh(gates[i] + projection[i] + bias[i] + hint[i]);
    for (size_t i = 0; i < units; i++) {
        state[i] = gates[ADR_FORGET_GATE * units + i] * state[i] +
                   gates[ADR_INPUT_GATE * units + i] * gates[ADR_CANDIDATE * units + i];
        output[i] = gates[ADR_OUTPUT_GATE * units + i] * adr_tanh(state[i]);
    }
}

void adr_network_step(const struct adr_direction *direction, const float *projection, size_t hint,
                      float *gates, float *state, float *output)
{
    struct adr_matrix biases = direction->biases;

    step(direction->recurrent.rows, projection, biases.data,
         biases.data + (1 + hint) * biases.columns, gates, state, output);
}
