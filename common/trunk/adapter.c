#include "trunk/adapter.h"

#include "base/hash.h"

#include <math.h>

enum { MAX_RANK = 256 };

static size_t balance_count(const struct adr_base *base)
{
    return base->depth * (3 * base->width + base->inner);
}

static struct adr_matrix take(struct adr_adapter *adapter, size_t rows, size_t columns)
{
    struct adr_matrix matrix =
        adr_matrix_of(adapter->all ? adapter->all + adapter->count : NULL, rows, columns);

    adapter->count += rows * columns;
    return matrix;
}

static void lay_out(struct adr_adapter *adapter, const struct adr_base *base)
{
    adapter->count = 0;
    for (size_t block = adapter->shape.frozen; block < base->depth; block++) {
        for (enum adr_product product = 0; product < ADR_PRODUCTS; product++) {
            adapter->blocks[block][product].down = adr_transposed(
                take(adapter, adapter->shape.rank, adr_product_inputs(base, product)));
            adapter->blocks[block][product].up =
                take(adapter, adapter->shape.rank, adr_product_outputs(base, product));
        }
    }
    adapter->hints = take(adapter, ADR_ENCODER_HINTS, base->width);
    adapter->head = take(adapter, adapter->shape.outputs, base->width);
    adapter->head_bias = take(adapter, 1, adapter->shape.outputs).data;
}

struct adr_adapter adr_adapter_new(const struct adr_base *base, struct adr_adapter_shape shape,
                                   struct adr_arena *arena)
{
    struct adr_adapter adapter = {
        shape, .blocks = adr_arena_zero(arena, base->depth, sizeof *adapter.blocks),
        .balances = ADR_NEW(arena, float, balance_count(base))};

    lay_out(&adapter, base);
    adapter.all = adr_arena_aligned(arena, adapter.count, sizeof(float));
    lay_out(&adapter, base);
    for (size_t i = 0; i < balance_count(base); i++)
        adapter.balances[i] = 1;
    return adapter;
}

static void fill_uniform(struct adr_matrix matrix, double limit, uint64_t *random)
{
    for (size_t i = 0; i < matrix.rows * matrix.columns; i++)
        matrix.data[i] = (float)((2 * adr_random_unit(random) - 1) * limit);
}

void adr_adapter_randomise(const struct adr_adapter *adapter, const struct adr_base *base,
                           uint64_t seed)
{
    for (size_t block = adapter->shape.frozen; block < base->depth; block++)
        for (enum adr_product product = 0; product < ADR_PRODUCTS; product++)
            fill_uniform(adapter->blocks[block][product].down,
                         2 / sqrt((double)adr_product_inputs(base, product)), &seed);
    fill_uniform(adapter->head, 0.5 / sqrt((double)base->width), &seed);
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
    adr_model_add(model, "balances", adapter->balances, balance_count(base) * sizeof(float));
}

int adr_adapter_load(struct adr_adapter *adapter, const struct adr_base *base,
                     const struct adr_model *model, size_t outputs, struct adr_arena *arena,
                     struct adr_error *err)
{
    struct adr_adapter_shape shape;

    if (adr_model_value(model, "shape", &shape, sizeof shape, err) < 0)
        return -1;
    if (shape.base != base->identity)
        return ADR_FAIL(err, "%s was trained over another base model than %s", model->path,
                        base->folder);
    if (shape.outputs != outputs || !shape.rank || shape.rank > MAX_RANK ||
        shape.frozen >= base->depth)
        return ADR_BAD_MODEL(model, "shape", err);
    *adapter = adr_adapter_new(base, shape, arena);
    if (adr_model_value(model, "weights", adapter->all, adapter->count * sizeof(float), err) < 0)
        return -1;
    return adr_model_value(model, "balances", adapter->balances,
                           balance_count(base) * sizeof(float), err);
}
