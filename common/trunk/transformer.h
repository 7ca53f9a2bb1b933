/* transformer.h - running a base model with its adapter, forwards and backwards. */
#ifndef ADR_TRUNK_TRANSFORMER_H
#define ADR_TRUNK_TRANSFORMER_H
#include "math/layer.h"
#include "trunk/adapter.h"

/* Several sequences, end to end. Each has its opener and closer. */
struct adr_pieces {
    uint32_t *ids;
    size_t count;
    size_t *ends; /* By sequence. */
    size_t sequences;
    /* Optional, count x width: added to the states above the frozen blocks. */
    struct adr_matrix additions;
};

struct adr_transformer { /* Read-only once made, apart from an adapter that is being tuned. */
    const struct adr_base *base;
    const struct adr_adapter *adapter;
    bool is_tuning; /* The adapter is kept apart. Otherwise it is merged into the weights. */
    bool is_float;
    struct adr_linear {
        struct adr_layer forward, backward;
        float *bias;
    } (*blocks)[ADR_PRODUCTS];
};

struct adr_transformer adr_transformer_make(const struct adr_base *base,
                                            const struct adr_adapter *adapter,
                                            const struct adr_kernel *kernel, bool is_tuning,
                                            struct adr_arena *arena);

/* What a forward pass leaves for the backward one. Set the first two, and leave the rest zero. */
struct adr_tape {
    float dropout;
    uint64_t seed;
    struct adr_tape_block {
        struct adr_matrix inputs[ADR_PRODUCTS],
            narrow[ADR_PRODUCTS]; /* Of each product, and halfway through its adapter. */
        struct adr_matrix qkv, expanded, standardised[2];
        float *attention, *inverse_deviations[2];
    } * blocks;
};

/* The last hidden state of each piece. TAPE is optional. In int8, a sequence's states do not
 * depend on the others. */
struct adr_matrix adr_transformer_run(const struct adr_transformer *transformer,
                                      struct adr_pieces pieces, struct adr_tape *tape,
                                      struct adr_arena *arena);

/* Adds to GRADIENTS those of the adapter's low-rank matrices. STATE_GRADIENTS leaves as the
 * gradients of the additions. */
void adr_transformer_backward(const struct adr_transformer *transformer, struct adr_pieces pieces,
                              const struct adr_tape *tape, struct adr_matrix state_gradients,
                              const struct adr_adapter *gradients);

/* Sets the adapter's balances from how the base, in floats, reads these PIECES. */
void adr_transformer_calibrate(const struct adr_base *base, struct adr_adapter *adapter,
                               struct adr_pieces pieces);

/* Appends a sequence of these COUNT pieces, and returns the place of its opener. */
size_t adr_pieces_add(struct adr_pieces *pieces, const struct adr_base *base, const uint32_t *ids,
                      size_t count, struct adr_arena *arena);

#endif
