/* blstm.h - a stack of bidirectional LSTMs. Each layer gives its two directions' outputs side by
 * side, so the result is tokens x (2 * units). */
#ifndef ADR_TRUNK_BLSTM_H
#define ADR_TRUNK_BLSTM_H
#include "math/layer.h"
#include "math/parameters.h"
#include "trunk/lstm.h"

enum { ADR_MOST_LAYERS = 8 };

struct adr_blstm_stack {
    size_t depth, units;
    struct adr_lstm layers[ADR_MOST_LAYERS][2]; /* Forwards, then backwards. */
};

/* For inputs of this WIDTH. */
struct adr_blstm_stack adr_blstm_stack_take(struct adr_parameters *from, size_t width, size_t units,
                                            size_t depth, const struct adr_kernel *kernel);
void adr_blstm_stack_randomise(const struct adr_blstm_stack *stack, uint64_t *random);

/* What a forward pass leaves for the backward one. Set the first three, and leave the rest zero. */
struct adr_blstm_tape {
    struct adr_lockstep batch;
    float dropout; /* Of each layer's inputs, and of the result. */
    uint64_t seed;
    struct adr_lstm_tape layers[ADR_MOST_LAYERS][2];
};

/* For training. It overwrites INPUTS. */
struct adr_matrix adr_blstm_forward(const struct adr_blstm_stack *stack, struct adr_matrix inputs,
                                    struct adr_blstm_tape *tape, struct adr_arena *arena);

/* Adds to GRADIENTS, and returns those of the inputs. It overwrites STATE_GRADIENTS. */
struct adr_matrix adr_blstm_backward(const struct adr_blstm_stack *stack,
                                     const struct adr_blstm_tape *tape,
                                     struct adr_matrix state_gradients,
                                     const struct adr_blstm_stack *gradients,
                                     struct adr_arena *arena);

struct adr_fast_blstm { /* Read-only once made. It borrows the stack's weights. */
    struct adr_blstm_stack stack;
    /* The input and recurrent weights as one, so that a step is a single product. */
    struct adr_layer layers[ADR_MOST_LAYERS][2];
};

struct adr_fast_blstm adr_fast_blstm_make(const struct adr_blstm_stack *stack,
                                          struct adr_arena *arena);

/* A sequence's result does not depend on the others. */
struct adr_matrix adr_fast_blstm_run(const struct adr_fast_blstm *blstm, struct adr_lockstep batch,
                                     struct adr_matrix inputs, struct adr_arena *arena);

#endif
