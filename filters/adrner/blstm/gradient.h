/* gradient.h - the network's loss on a mini-batch, and its gradients by back-propagation through
 * time.
 */
#ifndef ADR_BLSTM_GRADIENT_H
#define ADR_BLSTM_GRADIENT_H
#include "adrner/blstm/inputs.h"

enum { ADR_POST_WEIGHT = 3 }; /* The post head's loss counts as that of so many tokens. */

struct adr_training_post {
    struct adr_sequence sequence; /* Not empty. */
    const uint32_t *allowed;      /* As in struct adr_labelled. */
};

struct adr_dropout {
    float input, output;
    float hint; /* Of the dictionary's events, or the network would find no others. */
    uint64_t random;
};

struct adr_gradient {
    const struct adr_blstm_weights *network;
    const struct adr_vocabulary *vocabulary;
    struct adr_dropout dropout;
    struct adr_blstm_weights gradients; /* Overwritten. */
    float *word_gradients;              /* A row for each learnt word; added to. */
};

/* Returns the mean cross-entropy of the tokens. Sorts POSTS by length. */
double adr_gradient_compute(struct adr_gradient *gradient, struct adr_training_post *posts,
                            size_t count, struct adr_arena *scratch);

#endif
