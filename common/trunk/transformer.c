#include "trunk/transformer.h"

#include "base/hash.h"
#include "trunk/steps.h"

struct pass {
    const struct adr_transformer *transformer;
    struct adr_pieces pieces;
    const struct adr_tape *tape; /* Optional. */
    struct adr_arena *arena, scratch;
    size_t block;
};

size_t adr_pieces_add(struct adr_pieces *pieces, const struct adr_base *base, const uint32_t *ids,
                      size_t count, struct adr_arena *arena)
{
    size_t first = pieces->count;

    ADR_APPEND(arena, pieces->ids, pieces->count, base->splitter.opener);
    for (size_t i = 0; i < count; i++)
        ADR_APPEND(arena, pieces->ids, pieces->count, ids[i]);
    ADR_APPEND(arena, pieces->ids, pieces->count, base->splitter.closer);
    ADR_APPEND(arena, pieces->ends, pieces->sequences, pieces->count);
    return first;
}

static struct adr_matrix apply(struct pass *pass, const struct adr_layer *layer,
                               struct adr_matrix in)
{
    return adr_layer_multiply(layer, in, pass->arena, &pass->scratch);
}

/* Without its bias. */
static struct adr_matrix multiply(struct pass *pass, enum adr_product product, struct adr_matrix in,
                                  struct adr_tape_block *kept)
{
    const struct adr_transformer *transformer = pass->transformer;
    const struct adr_low_rank *addition = &transformer->adapter->blocks[pass->block][product];
    struct adr_matrix out = apply(pass, &transformer->blocks[pass->block][product].forward, in);

    kept->inputs[product] = in;
    if (transformer->is_tuning && addition->up.data) {
        kept->narrow[product] = adr_new_rows(in.rows, addition->up.rows, pass->arena);
        adr_multiply(in, addition->down, 0, kept->narrow[product]);
        adr_multiply(kept->narrow[product], addition->up, 1, out);
    }
    return out;
}

static void drop_out(const struct pass *pass, struct adr_matrix rows, size_t half)
{
    if (pass->tape)
        adr_drop_out(rows, pass->tape->dropout,
                     adr_hash_mix(adr_hash_pair(pass->tape->seed, 2 * pass->block + half)));
}

/* Ends a half of the block: a product, added to the RESIDUAL and normalised. */
static struct adr_matrix close_half(struct pass *pass, size_t half, struct adr_matrix in,
                                    struct adr_matrix residual, struct adr_tape_block *kept)
{
    const struct adr_base *base = pass->transformer->base;
    enum adr_product product = half ? ADR_CONTRACT : ADR_MIX;
    struct adr_matrix out = multiply(pass, product, in, kept);

    adr_add_to_rows(out, pass->transformer->blocks[pass->block][product].bias);
    drop_out(pass, out, half);
    adr_add_rows(out, residual);
    if (pass->tape) {
        kept->standardised[half] = adr_new_rows(out.rows, out.columns, pass->arena);
        kept->inverse_deviations[half] = ADR_NEW(pass->arena, float, out.rows);
    }
    adr_norm_forward(out, base->blocks[pass->block].norms[half], base->epsilon,
                     kept->standardised[half].data, kept->inverse_deviations[half]);
    return out;
}

static struct adr_matrix run_block(struct pass *pass, struct adr_matrix states,
                                   struct adr_tape_block *kept)
{
    const struct adr_linear *linears = pass->transformer->blocks[pass->block];
    struct adr_matrix mixed = adr_new_rows(states.rows, states.columns, pass->arena);

    kept->qkv = multiply(pass, ADR_QKV, states, kept);
    adr_add_to_rows(kept->qkv, linears[ADR_QKV].bias);
    kept->attention = adr_attention_forward(kept->qkv, pass->pieces, pass->transformer->base->heads,
                                            mixed, pass->arena);
    states = close_half(pass, 0, mixed, states, kept);

    kept->expanded = multiply(pass, ADR_EXPAND, states, kept);
    struct adr_matrix activated =
        pass->tape ? adr_new_rows(states.rows, kept->expanded.columns, pass->arena)
                   : kept->expanded;

    adr_gelu_forward(kept->expanded, linears[ADR_EXPAND].bias, activated);
    return close_half(pass, 1, activated, states, kept);
}

static struct adr_matrix embed(const struct adr_base *base, struct adr_pieces pieces,
                               struct adr_arena *arena)
{
    struct adr_matrix states = adr_new_rows(pieces.count, base->width, arena);

    for (size_t i = 0, sequence = 0, position = 0; i < pieces.count; i++, position++) {
        if (i == pieces.ends[sequence]) {
            sequence++;
            position = 0;
        }
        memcpy(adr_row(states, i),
               (const char *)base->words + pieces.ids[i] * base->width * sizeof(float),
               base->width * sizeof(float));
        adr_add_to_rows(adr_rows(states, i, 1), base->positions + position * base->width);
    }
    adr_add_to_rows(states, base->segment);
    adr_norm_forward(states, base->norm, base->epsilon, NULL, NULL);
    return states;
}

struct adr_matrix adr_transformer_run(const struct adr_transformer *transformer,
                                      struct adr_pieces pieces, struct adr_tape *tape,
                                      struct adr_arena *arena)
{
    const struct adr_base *base = transformer->base;
    struct adr_arena passing = {0}; /* Without a tape, each block reuses the memory of the last. */
    struct pass pass = {transformer, pieces, tape, .arena = tape ? arena : &passing};
    struct adr_matrix states = embed(base, pieces, arena);

    if (tape)
        tape->blocks = ADR_NEW(arena, struct adr_tape_block, base->depth);
    for (; pass.block < base->depth; pass.block++) {
        if (pass.block == transformer->adapter->shape.frozen && pieces.additions.data)
            adr_add_rows(states, pieces.additions);
        struct adr_matrix out = run_block(
            &pass, states, tape ? &tape->blocks[pass.block] : &(struct adr_tape_block){0});

        if (tape)
            states = out;
        else
            memcpy(states.data, out.data, out.rows * out.columns * sizeof(float));
        adr_arena_reset(&passing);
    }
    adr_arena_release(&passing);
    adr_arena_release(&pass.scratch);
    return states;
}

/* Returns the gradients of the product's inputs. The frozen weights serve in int8 here too, as in
 * SwitchBack (Wortsman et al. 2023). */
static struct adr_matrix multiply_back(struct pass *pass, enum adr_product product,
                                       struct adr_matrix out_gradients,
                                       const struct adr_adapter *gradients)
{
    const struct adr_tape_block *kept = &pass->tape->blocks[pass->block];
    const struct adr_low_rank *addition = &pass->transformer->adapter->blocks[pass->block][product],
                              *sums = &gradients->blocks[pass->block][product];
    struct adr_matrix in_gradients =
        apply(pass, &pass->transformer->blocks[pass->block][product].backward, out_gradients);
    struct adr_matrix narrow_gradients =
        adr_new_rows(out_gradients.rows, addition->up.rows, pass->arena);

    adr_multiply(out_gradients, adr_transposed(addition->up), 0, narrow_gradients);
    adr_multiply(adr_transposed(kept->narrow[product]), out_gradients, 1, sums->up);
    adr_multiply(adr_transposed(narrow_gradients), kept->inputs[product], 1,
                 adr_transposed(sums->down));
    adr_multiply(narrow_gradients, adr_transposed(addition->down), 1, in_gradients);
    return in_gradients;
}

/* Leaves the residual's gradients in STATE_GRADIENTS, and returns those of the closing product's
 * inputs.
 */
static struct adr_matrix open_half(struct pass *pass, size_t half,
                                   struct adr_matrix state_gradients,
                                   const struct adr_adapter *gradients)
{
    const struct adr_tape_block *kept = &pass->tape->blocks[pass->block];
    struct adr_matrix dropped =
        adr_new_rows(state_gradients.rows, state_gradients.columns, pass->arena);

    adr_norm_backward(state_gradients, pass->transformer->base->blocks[pass->block].norms[half],
                      kept->standardised[half].data, kept->inverse_deviations[half]);
    memcpy(dropped.data, state_gradients.data, dropped.rows * dropped.columns * sizeof(float));
    drop_out(pass, dropped, half);
    return multiply_back(pass, half ? ADR_CONTRACT : ADR_MIX, dropped, gradients);
}

void adr_transformer_backward(const struct adr_transformer *transformer, struct adr_pieces pieces,
                              const struct adr_tape *tape, struct adr_matrix state_gradients,
                              const struct adr_adapter *gradients)
{
    struct adr_arena passing = {0};
    struct pass pass = {transformer, pieces, tape, .arena = &passing,
                        .block = transformer->base->depth};

    while (pass.block-- > transformer->adapter->shape.frozen) {
        const struct adr_tape_block *kept = &tape->blocks[pass.block];
        struct adr_matrix inner = open_half(&pass, 1, state_gradients, gradients),
                          qkv = adr_new_rows(kept->qkv.rows, kept->qkv.columns, &passing);

        adr_gelu_backward(inner, kept->expanded);
        adr_add_rows(state_gradients, multiply_back(&pass, ADR_EXPAND, inner, gradients));
        inner = open_half(&pass, 0, state_gradients, gradients);
        adr_attention_backward(kept->qkv, pieces, transformer->base->heads, kept->attention, inner,
                               qkv, &passing);
        adr_add_rows(state_gradients, multiply_back(&pass, ADR_QKV, qkv, gradients));
        adr_arena_reset(&passing);
    }
    adr_arena_release(&passing);
    adr_arena_release(&pass.scratch);
}
