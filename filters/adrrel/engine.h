/* engine.h - a way to score the pairs of a post's drugs and events. */
#ifndef ADR_ADRREL_ENGINE_H
#define ADR_ADRREL_ENGINE_H
#include "stage/stage.h"

/* The model behind an engine's scores. */
struct adr_scorer {
    const char *name;
    uint32_t checksum;
    double threshold; /* Chosen in training. */
};

struct adr_relation_engine {
    const char *name;
    /* Fills SCORER. NULL on failure. */
    const void *(*load)(const struct adr_setup *setup, struct adr_scorer *scorer,
                        struct adr_error *err);
    /* Sets the PAIRS of each post, in its arena. */
    void (*score)(const void *engine, struct adr_post *posts, size_t count,
                  struct adr_relations *pairs);
    /* NULL if it learns nothing. */
    int (*train)(const struct adr_training *training, struct adr_error *err);
    bool is_trained_by_adrner; /* All the gold is then free for calibration. */
};

extern const struct adr_relation_engine adr_all_pairs_engine, adr_logistic_engine,
    adr_encoder_pair_engine, adr_network_pair_engine;

/* The configured one. NULL on failure. */
const struct adr_relation_engine *adr_relation_engine_of(const struct adr_setup *setup,
                                                         struct adr_error *err);

#endif
