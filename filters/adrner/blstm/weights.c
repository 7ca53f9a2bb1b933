#include "adrner/blstm/weights.h"

#include "math/parameters.h"

#include <math.h>

struct adr_blstm_weights adr_blstm_weights_over(const float *numbers, size_t width, size_t units,
                                                bool has_post_head)
{
    struct adr_blstm_weights network = {width, units, .has_post_head = has_post_head,
                                        .all = (float *)numbers};
    struct adr_parameters from = {.all = network.all};

    for (size_t i = 0; i < 2; i++) {
        network.directions[i].lstm = adr_lstm_take(&from, width, units, adr_kernel_find("float"));
        network.directions[i].hints = adr_take(&from, ADR_HINTS, ADR_GATES * units);
    }
    network.output = adr_take(&from, ADR_LABELS + (size_t)has_post_head, units);
    network.output_bias = adr_take(&from, 1, network.output.rows).data;
    network.count = from.count;
    return network;
}

struct adr_blstm_weights adr_blstm_weights_new(size_t width, size_t units, bool has_post_head,
                                               struct adr_arena *arena)
{
    size_t count = adr_blstm_weights_over(NULL, width, units, has_post_head).count;

    return adr_blstm_weights_over(adr_arena_aligned(arena, count, sizeof(float)), width, units,
                                  has_post_head);
}

void adr_blstm_weights_randomise(const struct adr_blstm_weights *network, uint64_t *random)
{
    for (size_t i = 0; i < 2; i++)
        adr_lstm_randomise(network->directions[i].lstm, random);
    adr_fill_uniform(network->output, sqrt(6.0 / (double)(network->units + ADR_LABELS)), random);
}
