/* optimiser.h - fitting an array of weights by AdamW, in threads, with checkpoints that resume. */
#ifndef ADR_NETWORK_OPTIMISER_H
#define ADR_NETWORK_OPTIMISER_H
#include "record/training.h"

/* A part of a mini-batch. The parts do not depend on the threads, and so neither does the result.
 */
struct adr_share {
    size_t *examples;
    size_t count;
    float dropout;
    uint64_t seed;
    float *gradients;       /* One for each weight. */
    struct adr_arena arena; /* Reset after each. */
    double loss;
};

struct adr_task {
    const char *name;    /* Of the model. */
    const char *kind;    /* Of the model. */
    const char *section; /* Of the settings epochs, batch, rate and dropout. */
    const void *context;
    size_t count, share;  /* Examples; examples in a share. */
    const float *chances; /* By example, of being drawn in an epoch. */
    const size_t *sizes;  /* Optional, by example: shares are made about equal in size. */
    float *weights;
    size_t weight_count;
    /* Adds the gradients of the share's summed loss, and may set that loss. */
    void (*learn)(const void *context, struct adr_share *share);
};

int adr_optimise(const struct adr_task *task, const struct adr_training *training,
                 struct adr_error *err);

/* Adds the finished MODEL to the store, and removes the checkpoint once it is safely written. */
int adr_task_finish(const struct adr_task *task, const struct adr_training *training,
                    struct adr_buffer *model, struct adr_error *err);

#endif
