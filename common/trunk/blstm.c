#include "trunk/blstm.h"

#include "trunk/steps.h"

struct adr_blstm_stack adr_blstm_stack_take(struct adr_parameters *from, size_t width, size_t units,
                                            size_t depth, const struct adr_kernel *kernel)
{
    struct adr_blstm_stack stack = {.depth = depth, .units = units};

    for (size_t layer = 0; layer < depth; layer++, width = 2 * units)
        for (size_t direction = 0; direction < 2; direction++)
            stack.layers[layer][direction] = adr_lstm_take(from, width, units, kernel);
    return stack;
}

void adr_blstm_stack_randomise(const struct adr_blstm_stack *stack, uint64_t *random)
{
    for (size_t layer = 0; layer < stack->depth; layer++)
        for (size_t direction = 0; direction < 2; direction++)
            adr_lstm_randomise(stack->layers[layer][direction], random);
}

static struct adr_lockstep facing(struct adr_lockstep batch, size_t direction)
{
    batch.backwards = direction;
    return batch;
}

static struct adr_matrix half(struct adr_matrix both, size_t direction)
{
    return adr_columns(both, direction * both.columns / 2, both.columns / 2);
}

static struct adr_matrix dropped(struct adr_matrix rows, const struct adr_blstm_tape *tape,
                                 size_t layer)
{
    adr_drop_out(rows, tape->dropout, adr_hash_mix(adr_hash_pair(tape->seed, layer)));
    return rows;
}

struct adr_matrix adr_blstm_forward(const struct adr_blstm_stack *stack, struct adr_matrix inputs,
                                    struct adr_blstm_tape *tape, struct adr_arena *arena)
{
    for (size_t layer = 0; layer < stack->depth; layer++) {
        struct adr_matrix outputs = adr_new_rows(inputs.rows, 2 * stack->units, arena);

        dropped(inputs, tape, layer);
        for (size_t direction = 0; direction < 2; direction++)
            tape->layers[layer][direction] =
                adr_lstm_forward(stack->layers[layer][direction], facing(tape->batch, direction),
                                 inputs, NULL, half(outputs, direction), arena);
        inputs = outputs;
    }
    return dropped(inputs, tape, stack->depth);
}

struct adr_matrix adr_blstm_backward(const struct adr_blstm_stack *stack,
                                     const struct adr_blstm_tape *tape,
                                     struct adr_matrix state_gradients,
                                     const struct adr_blstm_stack *gradients,
                                     struct adr_arena *arena)
{
    struct adr_matrix above = dropped(state_gradients, tape, stack->depth);

    for (size_t layer = stack->depth; layer-- > 0;) {
        struct adr_matrix below =
            adr_zero_rows(above.rows, stack->layers[layer]->input.rows, arena);

        for (size_t direction = 0; direction < 2; direction++)
            adr_lstm_backward(stack->layers[layer][direction], facing(tape->batch, direction),
                              tape->layers[layer][direction], half(above, direction),
                              gradients->layers[layer][direction], below, arena);
        above = dropped(below, tape, layer);
    }
    return above;
}

struct adr_fast_blstm adr_fast_blstm_make(const struct adr_blstm_stack *stack,
                                          struct adr_arena *arena)
{
    struct adr_fast_blstm blstm = {.stack = *stack};

    for (size_t layer = 0; layer < stack->depth; layer++) {
        for (size_t direction = 0; direction < 2; direction++) {
            struct adr_matrix weights = stack->layers[layer][direction].input;

            weights.rows += stack->units; /* The recurrent weights follow. */
            blstm.layers[layer][direction] =
                adr_layer_make(stack->layers[layer][direction].kernel, weights, arena);
        }
    }
    return blstm;
}

static void run_direction(const struct adr_layer *layer, const float *bias,
                          struct adr_lockstep batch, struct adr_matrix inputs,
                          struct adr_matrix outputs, struct adr_arena *arena)
{
    size_t width = inputs.columns, units = outputs.columns, active = batch.count;
    /* These have a row for each sequence. In the first, its latest output follows its input. */
    struct adr_matrix operands = adr_zero_rows(active, width + units, arena),
                      gates = adr_new_rows(active, ADR_GATES * units, arena),
                      states = adr_zero_rows(active, units, arena);
    struct adr_arena *scratch = adr_arena_child(arena);

    for (size_t step = 0; (active = adr_lockstep_active(batch, step, active)); step++) {
        for (size_t i = 0; i < active; i++)
            memcpy(adr_row(operands, i), adr_row(inputs, adr_lockstep_token(batch, i, step)),
                   width * sizeof(float));
        adr_layer_apply(layer, operands.data, active, gates.data, scratch);
        for (size_t i = 0; i < active; i++) {
            float *output = adr_row(operands, i) + width;

            adr_lstm_cell(units, bias, adr_row(gates, i), adr_row(states, i), output);
            memcpy(adr_row(outputs, adr_lockstep_token(batch, i, step)), output,
                   units * sizeof(float));
        }
    }
}

struct adr_matrix adr_fast_blstm_run(const struct adr_fast_blstm *blstm, struct adr_lockstep batch,
                                     struct adr_matrix inputs, struct adr_arena *arena)
{
    for (size_t layer = 0; layer < blstm->stack.depth; layer++) {
        struct adr_matrix outputs = adr_new_rows(inputs.rows, 2 * blstm->stack.units, arena);

        for (size_t direction = 0; direction < 2; direction++)
            run_direction(&blstm->layers[layer][direction],
                          blstm->stack.layers[layer][direction].bias, facing(batch, direction),
                          inputs, half(outputs, direction), arena);
        inputs = outputs;
    }
    return inputs;
}
