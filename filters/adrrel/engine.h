/* engine.h - a way to score the pairs of a post's drugs and events. */
#ifndef ADR_ADRREL_ENGINE_H
#define ADR_ADRREL_ENGINE_H
#include "stage/stage.h"

struct adr_relation_engine {
    const char *name;
    /* Sets *THRESHOLD to the one chosen in training. NULL on failure. */
    const void *(*load)(const struct adr_setup *setup, double *threshold, struct adr_error *err);
    /* Sets the PAIRS of each post, in its arena. */
    void (*score)(const void *engine, struct adr_post *posts, size_t count,
                  struct adr_relations *pairs);
    /* NULL if it learns nothing. */
    int (*train)(const struct adr_training *training, struct adr_error *err);
};

extern const struct adr_relation_engine adr_all_pairs_engine, adr_logistic_engine,
    adr_encoder_pair_engine;

#endif
