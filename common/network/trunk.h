/* trunk.h - the part of the network that turns tokens into states. The heads do not know which
 * kind it is. */
#ifndef ADR_NETWORK_TRUNK_H
#define ADR_NETWORK_TRUNK_H
#include "meanings/meanings.h"
#include "network/input.h"

/* Each kind's own structure begins with this. */
struct adr_trunk {
    const struct adr_trunk_kind *kind;
    size_t width; /* Of a state. */
    size_t weight_count;
    size_t window_size, batch_size; /* Tokens. `prepare` may change the second. */
};

/* What a forward pass in training leaves for the backward one. Set the first two. */
struct adr_trunk_tape {
    float dropout;
    uint64_t seed;
    void *kept;
};

struct adr_trunk_kind {
    const char *name;    /* In network.trunk. */
    const char *model;   /* Its name. */
    const char *section; /* Of its settings for training. */
    size_t share;        /* The posts that a thread learns from in one go. */
    struct adr_meanings *(*load_meanings)(const struct adr_setup *setup,
                                          const struct adr_lexicon *lexicon, struct adr_error *err);

    /* Takes the shape from FILE, or without one from the settings. NULL on failure. */
    struct adr_trunk *(*open)(const struct adr_setup *setup, const struct adr_model *file,
                              struct adr_error *err);
    /* Fills WEIGHTS, which are zeros, for training from scratch on windows like the SAMPLE. */
    void (*start)(struct adr_trunk *trunk, float *weights, struct adr_windows sample, uint64_t seed,
                  struct adr_arena *arena);
    /* Comes before `run`, and borrows WEIGHTS. Only training may change them afterwards. */
    void (*prepare)(struct adr_trunk *trunk, float *weights, const struct adr_kernel *kernel,
                    bool is_training, struct adr_arena *arena);
    /* Adds the sections that `open` reads. */
    void (*save)(const struct adr_trunk *trunk, struct adr_buffer *model);

    /* Returns tokens x width. TAPE is for training. Without it, a window's states do not depend on
     * the other windows. */
    struct adr_matrix (*run)(const struct adr_trunk *trunk, struct adr_windows windows,
                             struct adr_trunk_tape *tape, struct adr_arena *arena);
    /* Adds to GRADIENTS, and may overwrite STATE_GRADIENTS. */
    void (*backward)(const struct adr_trunk *trunk, struct adr_windows windows,
                     const struct adr_trunk_tape *tape, struct adr_matrix state_gradients,
                     float *gradients, struct adr_arena *arena);
};

extern const struct adr_trunk_kind adr_blstm_trunk, adr_encoder_trunk;

#endif
