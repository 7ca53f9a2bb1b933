/* tuning.h - fitting an adapter by AdamW, in threads, with checkpoints that resume. */
#ifndef ADR_ENCODER_TUNING_H
#define ADR_ENCODER_TUNING_H
#include "record/training.h"
#include "trunk/transformer.h"

/* A part of a mini-batch. Its size is fixed, so the result does not depend on the threads. */
struct adr_share {
    const struct adr_transformer *transformer;
    const size_t *examples;
    size_t count;
    struct adr_tape tape;
    struct adr_adapter gradients;
    struct adr_arena arena; /* Reset after each. */
};

struct adr_task {
    const char *name;    /* Of the model, and its kind. */
    const char *section; /* Of the settings. */
    const void *context;
    size_t count, outputs, share; /* Examples; of the head; examples in a share. */
    const float *chances;         /* By example, of being drawn in an epoch. */
    struct adr_pieces sample;     /* For calibration. */
    /* Adds the gradients of the share's summed loss. */
    void (*learn)(const void *context, struct adr_share *share);
    /* Optional. The merit on dev, or 0 without any. It may set a threshold. */
    double (*validate)(const void *context, const struct adr_transformer *transformer,
                       float *threshold);
};

/* Adds the adapter of the best epoch to the store. */
int adr_tune(const struct adr_task *task, const struct adr_base *base,
             const struct adr_kernel *kernel, const struct adr_training *training,
             struct adr_error *err);

#endif
