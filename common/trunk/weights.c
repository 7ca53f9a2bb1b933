/* weights.c - making a base's weights ready to run. transformer.h declares these. */
#include "trunk/steps.h"

#include <math.h>

static struct adr_linear make_linear(const struct adr_transformer *transformer, size_t block,
                                     enum adr_product product, const struct adr_kernel *kernel,
                                     struct adr_arena *arena, struct adr_arena *scratch)
{
    const struct adr_base *base = transformer->base;
    const struct adr_low_rank *addition = &transformer->adapter->blocks[block][product];
    const float *balance = adr_adapter_balance(transformer->adapter, base, block, product);
    size_t inputs = adr_product_inputs(base, product), outputs = adr_product_outputs(base, product),
           parts = product == ADR_QKV ? 3 : 1;
    struct adr_matrix weights =
        adr_new_rows(outputs, inputs, transformer->is_float ? arena : scratch);
    struct adr_linear linear = {.bias = ADR_NEW(arena, float, outputs)};

    for (size_t part = 0, size = outputs / parts; part < parts; part++) {
        memcpy(adr_row(weights, part * size), base->blocks[block].weights[product][part],
               size * inputs * sizeof(float));
        memcpy(linear.bias + part * size, base->blocks[block].biases[product][part],
               size * sizeof(float));
    }
    if (addition->up.data && transformer->is_tuning)
        linear.backward = adr_layer_make(kernel, weights, arena);
    else if (addition->up.data)
        adr_multiply(adr_transposed(addition->up), adr_transposed(addition->down), 1, weights);
    for (size_t row = 0; !transformer->is_float && row < outputs; row++)
        for (size_t i = 0; i < inputs; i++)
            weights.data[row * inputs + i] /= balance[i];
    linear.forward = adr_layer_make(kernel, adr_transposed(weights), arena);
    linear.forward.balance = balance;
    adr_arena_reset(scratch);
    return linear;
}

struct adr_transformer adr_transformer_make(const struct adr_base *base,
                                            const struct adr_adapter *adapter,
                                            const struct adr_kernel *kernel, bool is_tuning,
                                            struct adr_arena *arena)
{
    struct adr_transformer transformer = {
        base, adapter, is_tuning, !kernel->multiply,
        adr_arena_zero(arena, base->depth, sizeof *transformer.blocks)};
    struct adr_arena scratch = {0};

    for (size_t block = 0; block < base->depth; block++) {
        for (enum adr_product product = 0; product < ADR_PRODUCTS; product++)
            transformer.blocks[block][product] =
                make_linear(&transformer, block, product, kernel, arena, &scratch);
        adr_safetensors_evict(&base->file);
    }
    adr_arena_release(&scratch);
    return transformer;
}

/* A few inputs are tens of times the rest, and would leave those only a few steps of int8. Half of
 * that spread, in logarithms, is moved to the weights. */
static void set_balance(struct adr_matrix inputs, float *balance)
{
    double mean = 0;

    for (size_t i = 0; i < inputs.columns; i++) {
        balance[i] = 0;
        for (size_t row = 0; row < inputs.rows; row++)
            balance[i] = fmaxf(balance[i], fabsf(adr_row(inputs, row)[i]));
        mean += balance[i] / (double)inputs.columns;
    }
    for (size_t i = 0; i < inputs.columns; i++)
        balance[i] = balance[i] > mean ? (float)sqrt(mean / balance[i]) : 1;
}

void adr_transformer_calibrate(const struct adr_base *base, struct adr_adapter *adapter,
                               struct adr_pieces pieces)
{
    struct adr_arena arena = {0};
    struct adr_transformer exact =
        adr_transformer_make(base, adapter, adr_kernel_find("float"), true, &arena);
    struct adr_tape tape = {0};

    adr_transformer_run(&exact, pieces, &tape, &arena);
    for (size_t block = 0; block < base->depth; block++)
        for (enum adr_product product = 0; product < ADR_PRODUCTS; product++)
            set_balance(tape.blocks[block].inputs[product],
                        adr_adapter_balance(adapter, base, block, product));
    adr_arena_release(&arena);
}
