/* network.h - one network that answers every question about a post: a trunk, and heads on it. */
#ifndef ADR_NETWORK_H
#define ADR_NETWORK_H
#include "network/term_head.h"
#include "network/trunk.h"

#include <pthread.h>

enum { ADR_PAIR_FEATURES = 12 };

/* How the heads' probabilities make a pair's score. Fitted on dev. */
struct adr_pair_scorer {
    double coefficients[ADR_PAIR_FEATURES];
    double threshold; /* The best for F1. */
};

struct adr_network { /* Threads may share it. */
    struct adr_hinter hinter;
    struct adr_map serious_terms;
    struct adr_trunk *trunk;
    struct adr_meanings *meanings;
    const uint64_t *learnt_terms; /* The adr_term_key of each row of the heads' terms. */
    size_t learnt_term_count;
    struct adr_pair_scorer scorer;
    const struct adr_model *file; /* NULL for a new one. */

    /* The rest is made on first use, since adrrel seldom needs it. */
    pthread_mutex_t preparing;
    struct adr_arena *arena;
    bool is_prepared;
    float *weights; /* The trunk's, then the heads'. */
    size_t weight_count;
    struct adr_heads heads;
    struct adr_term_head term_head;
};

/* The kind that network.trunk names. */
const struct adr_trunk_kind *adr_configured_trunk(const struct adr_config *config);

/* From FILE, or without one a network that has no weights yet. NULL on failure. */
struct adr_network *adr_network_open(const struct adr_trunk_kind *kind,
                                     const struct adr_model *file, const struct adr_setup *setup,
                                     const struct adr_lexicon *lexicon, struct adr_error *err);

/* From the model store, for inference. NULL on failure. */
struct adr_network *adr_network_load(const struct adr_trunk_kind *kind,
                                     const struct adr_setup *setup,
                                     const struct adr_lexicon *lexicon, struct adr_error *err);

/* The heads within an array that is laid out as the weights are. */
struct adr_heads adr_network_heads_in(const struct adr_network *network, float *array);

/* Makes `weights` and `heads`: those of the file, and zeros for what it lacks. */
void adr_network_unpack(struct adr_network *network);

/* Makes it ready to run, once. */
void adr_network_prepare(struct adr_network *network, bool is_training);

/* Adds all the sections but the scorer's. */
void adr_network_save(const struct adr_network *network, struct adr_buffer *model);

#endif
