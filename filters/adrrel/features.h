/* features.h - what the relation classifier sees of a drug, an event and the words around them. */
#ifndef ADR_ADRREL_FEATURES_H
#define ADR_ADRREL_FEATURES_H
#include "model/logistic.h"
#include "stage/stage.h"
#include "tagging/pairs.h"
#include "terms/cues.h"
#include "text/passages.h"

struct adr_describer { /* Read-only once loaded. */
    const struct adr_phrases *cues;
    struct adr_table clusters;
    uint32_t clusters_checksum; /* A model fits only the clusters that it was trained with. */
    unsigned groups;            /* A bit for each of adrrel.logistic.features. */
};

int adr_describer_load(struct adr_describer *describer, const struct adr_setup *setup,
                       struct adr_error *err);

/* What all the pairs of a post share. */
struct adr_pair_context {
    const struct adr_describer *describer;
    const struct adr_findings *found;
    struct adr_words words;              /* With drugs masked. */
    struct adr_words general;            /* With events masked too. */
    struct adr_passage_bounds *passages; /* By word, the one that it is in. */
    const uint8_t *cues;                 /* By word. */
    const uint32_t *clusters;            /* By word, plus one; 0 for none. */
    struct adr_map inferred;             /* The terms of events without offsets. */
};

struct adr_pair_context adr_pair_context_of(const struct adr_describer *describer,
                                            struct adr_post *post, struct adr_arena *arena);
struct adr_features adr_pair_features(const struct adr_pair_context *context, struct adr_pair pair,
                                      struct adr_arena *arena);

#endif
