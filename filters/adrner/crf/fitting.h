/* fitting.h - fitting a chain by L-BFGS. */
#ifndef ADR_CRF_FITTING_H
#define ADR_CRF_FITTING_H
#include "adrner/crf/chain.h"

struct adr_chain_sample {
    struct adr_attributes attributes; /* Fitting overwrites their values. */
    const uint32_t *allowed; /* By token, a bit for each label that agrees with the gold. */
};

struct adr_chain_fitting {
    struct adr_chain_sample *samples;
    size_t count, labels;
    double penalty; /* Times the sum of the squared weights. */
    size_t iterations;
};

/* As in CRFsuite, an attribute has weights only for the labels that it was seen with. */
int adr_chain_fit(struct adr_chain *chain, struct adr_chain_fitting fitting,
                  struct adr_arena *arena, struct adr_error *err);

#endif
