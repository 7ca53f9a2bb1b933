#include "trunk/adapter.h"

#include "base/hash.h"

#include <math.h>

enum { MAX_RANK = 256 };

struct adr_adapter adr_adapter_take(struct adr_parameters *from, const struct adr_base *base,
                                    struct adr_adapter_shape shape, struct adr_arena *arena)
{
    size_t first = from->count;
    struct adr_adapter adapter = {shape, adr_take(from, 0, 0).data,
                                  .blocks =
                                      adr_arena_zero(arena, base->depth, sizeof *adapter.blocks),
                                  .balances = ADR_NEW(arena, float, adr_balance_count(base))};

    for (size_t block = shape.frozen; block < base->depth; block++) {
        for (enum adr_product product = 0; product < ADR_PRODUCTS; product++) {
            adapter.blocks[block][product].down =
                adr_transposed(adr_take(from, shape.rank, adr_product_inputs(base, product)));
            adapter.blocks[block][product].up =
                adr_take(from, shape.rank, adr_product_outputs(base, product));
        }
    }
    adapter.hints = adr_take(from, ADR_ENCODER_HINTS, base->width);
    adapter.head = adr_take(from, shape.outputs, base->width);
    adapter.head_bias = adr_take(from, 1, shape.outputs).data;
    adapter.count = from->count - first;
    for (size_t i = 0; i < adr_balance_count(base); i++)
        adapter.balances[i] = 1;
    return adapter;
}

struct adr_adapter adr_adapter_new(const struct adr_base *base, struct adr_adapter_shape shape,
                                   struct adr_arena *arena)
{
    size_t count = adr_adapter_take(&(struct adr_parameters){0}, base, shape, arena).count;

    return adr_adapter_take(&(struct adr_parameters){.all = adr_zero_rows(1, count, arena).data},
                            base, shape, arena);
}

struct adr_adapter_shape adr_adapter_shape_of(const struct adr_config *config, const char *section,
                                              const struct adr_base *base)
{
    size_t rank = adr_config_whole(config, adr_arena_printf(config->arena, "%s.rank", section)),
           frozen = adr_config_whole(config,
                                     adr_arena_printf(config->arena, "%s.frozen_layers", section));

    return (struct adr_adapter_shape){base->identity, (uint32_t)rank,
                                      .frozen = (uint32_t)ADR_MIN(frozen, base->depth - 1)};
}

void adr_adapter_randomise(const struct adr_adapter *adapter, const struct adr_base *base,
                           uint64_t seed)
{
    for (size_t block = adapter->shape.frozen; block < base->depth; block++)
        for (enum adr_product product = 0; product < ADR_PRODUCTS; product++)
            adr_fill_uniform(adapter->blocks[block][product].down,
                             2 / sqrt((double)adr_product_inputs(base, product)), &seed);
    adr_fill_uniform(adapter->head, 0.5 / sqrt((double)base->width), &seed);
}

float *adr_adapter_balance(const struct adr_adapter *adapter, const struct adr_base *base,
                           size_t block, enum adr_product product)
{
    return adapter->balances + block * (3 * base->width + base->inner) + product * base->width;
}

void adr_adapter_save(const struct adr_adapter *adapter, const struct adr_base *base,
                      struct adr_buffer *model)
{
    adr_model_add(model, "shape", &adapter->shape, sizeof adapter->shape);
    adr_model_add(model, "weights", adapter->all, adapter->count * sizeof(float));
    adr_model_add(model, "balances", adapter->balances, adr_balance_count(base) * sizeof(float));
}

int adr_adapter_shape_load(struct adr_adapter_shape *shape, const struct adr_base *base,
                           const struct adr_model *model, size_t outputs, struct adr_error *err)
{
    if (adr_model_value(model, "shape", shape, sizeof *shape, err) < 0)
        return -1;
    if (shape->base != base->identity)
        return ADR_FAIL(err, "%s was trained over another base model than %s", model->path,
                        base->folder);
    if (shape->outputs != outputs || !shape->rank || shape->rank > MAX_RANK ||
        shape->frozen >= base->depth)
        return ADR_BAD_MODEL(model, "shape", err);
    return 0;
}

int adr_adapter_load(struct adr_adapter *adapter, const struct adr_base *base,
                     const struct adr_model *model, size_t outputs, struct adr_arena *arena,
                     struct adr_error *err)
{
    struct adr_adapter_shape shape;

    if (adr_adapter_shape_load(&shape, base, model, outputs, err) < 0)
        return -1;
    *adapter = adr_adapter_new(base, shape, arena);
    if (adr_model_value(model, "weights", adapter->all, adapter->count * sizeof(float), err) < 0)
        return -1;
    return adr_model_value(model, "balances", adapter->balances,
                           adr_balance_count(base) * sizeof(float), err);
}
