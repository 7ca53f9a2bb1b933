/* logistic.h - the relation classifier of Gattepaille et al. 2020, with cues and words added. */
#ifndef ADR_ADRREL_LOGISTIC_H
#define ADR_ADRREL_LOGISTIC_H
#include "adrrel/features.h"

struct adr_relation_model { /* Read-only once loaded. */
    struct adr_describer describer;
    struct adr_logistic logistic;
};

const struct adr_relation_model *adr_relation_model_load(const struct adr_setup *setup,
                                                         struct adr_error *err);

/* The input must come from adrner, out of fold. */
int adr_relation_model_train(const struct adr_training *training, struct adr_error *err);

#endif
