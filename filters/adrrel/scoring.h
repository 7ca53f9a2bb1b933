/* scoring.h - the configured engine's scores for the pairs that could be reported. */
#ifndef ADR_ADRREL_SCORING_H
#define ADR_ADRREL_SCORING_H
#include "adrrel/engine.h"
#include "base/map.h"

struct adr_scoring { /* Read-only once loaded. */
    const struct adr_relation_engine *engine;
    const void *model;
    struct adr_scorer scorer;
    struct adr_map unreported; /* Terms that never count as reactions. */
};

int adr_scoring_load(struct adr_scoring *scoring, const struct adr_setup *setup,
                     struct adr_error *err);

/* Returns the pairs of each of the POSTS, in their arena. COUNT is not 0. */
struct adr_relations *adr_scoring_run(const struct adr_scoring *scoring, struct adr_post *posts,
                                      size_t count);

#endif
