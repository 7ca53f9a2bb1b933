/* losses.h - the network's loss on a batch of posts, and its gradients. */
#ifndef ADR_NETWORK_LOSSES_H
#define ADR_NETWORK_LOSSES_H
#include "network/network.h"
#include "network/targets.h"

struct adr_training_batch {
    struct adr_windows windows; /* Not empty. */
    const struct adr_post_input *inputs;
    const struct adr_targets *targets;
    size_t count;
    bool terms_only; /* Only the term head learns, so spans, links and facts stay as they are. */
};

/* Returns the summed cross-entropy of every head, and adds its gradients to GRADIENTS, which are
 * laid out as the weights are. The network must be prepared for training. */
double adr_network_loss(const struct adr_network *network, const struct adr_training_batch *batch,
                        struct adr_trunk_tape tape, float *gradients, struct adr_arena *arena);

#endif
