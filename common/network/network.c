#include "network/network.h"

#include "math/simd.h"

#include <stdlib.h>

/* Weights are stored in blocks, as a byte each times the block's scale. */
enum { BLOCK_SIZE = 32 };

struct block {
    float scale;
    int8_t values[BLOCK_SIZE];
};

static const struct adr_trunk_kind *const TRUNKS[] = {&adr_blstm_trunk, &adr_encoder_trunk};

const struct adr_trunk_kind *adr_configured_trunk(const struct adr_config *config)
{
    for (size_t i = 0; i < ADR_COUNT(TRUNKS); i++)
        if (adr_config_has(config, "network.trunk", TRUNKS[i]->name))
            return TRUNKS[i];
    abort(); /* The setting's choices name a kind that the table lacks. */
}

static struct adr_heads take_heads(const struct adr_network *network, struct adr_parameters *from)
{
    adr_take(from, 1, network->trunk->weight_count);
    return adr_heads_take(from, network->trunk->width, network->meanings->width,
                          network->learnt_term_count);
}

struct adr_heads adr_network_heads_in(const struct adr_network *network, float *array)
{
    return take_heads(network, &(struct adr_parameters){.all = array});
}

static size_t count_weights(const struct adr_network *network)
{
    struct adr_parameters counted = {0};

    take_heads(network, &counted);
    return counted.count;
}

static size_t count_blocks(const struct adr_network *network)
{
    return (count_weights(network) + BLOCK_SIZE - 1) / BLOCK_SIZE;
}

static int check_sections(struct adr_network *network, struct adr_error *err)
{
    const struct adr_model *file = network->file;

    if (!(network->learnt_terms =
              adr_model_array(file, "terms", sizeof(uint64_t), &network->learnt_term_count, err)))
        return -1;
    return adr_model_array(file, "weights", sizeof(struct block), &(size_t){count_blocks(network)},
                           err)
               ? 0
               : -1;
}

struct adr_network *adr_network_open(const struct adr_trunk_kind *kind,
                                     const struct adr_model *file, const struct adr_setup *setup,
                                     const struct adr_lexicon *lexicon, struct adr_error *err)
{
    struct adr_network *network = ADR_NEW(setup->arena, struct adr_network, 1);

    *network = (struct adr_network){.file = file,
                                    .preparing = PTHREAD_MUTEX_INITIALIZER,
                                    .arena = adr_arena_child(setup->arena)};
    if (adr_hinter_load(&network->hinter, setup, lexicon, err) < 0 ||
        adr_term_set_load(&network->serious_terms, setup->config, "terms.serious", setup->arena,
                          err) < 0 ||
        !(network->trunk = kind->open(setup, file, err)) ||
        !(network->meanings = kind->load_meanings(setup, lexicon, err)) ||
        (file && check_sections(network, err) < 0))
        return NULL;
    return network;
}

struct adr_network *adr_network_load(const struct adr_trunk_kind *kind,
                                     const struct adr_setup *setup,
                                     const struct adr_lexicon *lexicon, struct adr_error *err)
{
    const struct adr_model *file = adr_model_store_open(setup->store, kind->model, "network", err);
    struct adr_network *network = file ? adr_network_open(kind, file, setup, lexicon, err) : NULL;
    uint32_t meanings;

    if (!network || adr_model_value(file, "meanings", &meanings, sizeof meanings, err) < 0 ||
        adr_model_value(file, "scorer", &network->scorer, sizeof network->scorer, err) < 0)
        return NULL;
    if (meanings == network->meanings->checksum)
        return network;
    adr_error_set(err, ADR_FAILURE,
                  "%s was trained with another meanings.model or coder.model; train it again",
                  file->path);
    return NULL;
}

ADR_VECTORISED static void unpack(const struct block *restrict blocks, size_t count,
                                  float *restrict weights)
{
    for (size_t b = 0; b < count; b++)
        for (size_t i = 0; i < BLOCK_SIZE; i++)
            weights[b * BLOCK_SIZE + i] = blocks[b].scale * (float)blocks[b].values[i];
}

void adr_network_unpack(struct adr_network *network)
{
    size_t stored = 0;
    const struct block *blocks = network->file
                                     ? adr_model_array(network->file, "weights", sizeof *blocks,
                                                       &stored, &(struct adr_error){0})
                                     : NULL;

    network->weight_count = count_weights(network);
    network->weights = adr_new_rows(count_blocks(network), BLOCK_SIZE, network->arena).data;
    unpack(blocks, stored, network->weights);
    memset(network->weights + stored * BLOCK_SIZE, 0,
           (count_blocks(network) - stored) * BLOCK_SIZE * sizeof(float));
    network->heads = adr_network_heads_in(network, network->weights);
}

void adr_network_prepare(struct adr_network *network, bool is_training)
{
    const struct adr_lexicon *lexicon = network->hinter.lexicon;

    pthread_mutex_lock(&network->preparing);
    if (!network->is_prepared) {
        if (!network->weights)
            adr_network_unpack(network);
        network->trunk->kind->prepare(network->trunk, network->weights, lexicon->kernel,
                                      is_training, network->arena);
        network->term_head = adr_term_head_make(
            lexicon->events, network->meanings, &network->heads, network->learnt_terms,
            is_training ? NULL : lexicon->kernel, network->arena);
        network->is_prepared = true;
    }
    pthread_mutex_unlock(&network->preparing);
}

void adr_network_save(const struct adr_network *network, struct adr_buffer *model)
{
    size_t count = count_blocks(network);
    struct block *blocks = ADR_NEW(model->arena, struct block, count);

    for (size_t b = 0; b < count; b++)
        blocks[b].scale =
            adr_quantise(network->weights + b * BLOCK_SIZE, BLOCK_SIZE, blocks[b].values);
    network->trunk->kind->save(network->trunk, model);
    adr_model_add(model, "meanings", &network->meanings->checksum, sizeof(uint32_t));
    adr_model_add(model, "terms", network->learnt_terms,
                  network->learnt_term_count * sizeof(uint64_t));
    adr_model_add(model, "weights", blocks, count * sizeof *blocks);
}
