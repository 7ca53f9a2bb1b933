/* labeller.h - a chain with the word clusters that its attributes use: one model file. */
#ifndef ADR_CRF_LABELLER_H
#define ADR_CRF_LABELLER_H
#include "adrner/crf/fitting.h"
#include "adrner/engine.h"

struct adr_labeller {
    struct adr_chain chain;
    struct adr_table clusters;
};

/* Clusters the word vectors by k-means. */
int adr_labeller_cluster(struct adr_labeller *labeller, const struct adr_setup *setup,
                         struct adr_error *err);

/* Fits the chain, and adds both to MODEL. */
int adr_labeller_fit(struct adr_labeller *labeller, struct adr_chain_fitting fitting,
                     const struct adr_setup *setup, struct adr_buffer *model,
                     struct adr_error *err);

int adr_labeller_load(struct adr_labeller *labeller, const struct adr_model *model, size_t labels,
                      struct adr_arena *arena, struct adr_error *err);

/* The part of speech of each word, by what adr_pos_engine loaded. */
const struct adr_str *adr_pos_tags(const void *engine, struct adr_words words,
                                   struct adr_arena *arena);

#endif
