/* logistic.h - the relation classifier of Gattepaille et al. 2020, with cues and words added. */
#ifndef ADR_ADRREL_LOGISTIC_H
#define ADR_ADRREL_LOGISTIC_H
#include "adrrel/features.h"

/* The input must come from adrner, out of fold. */
int adr_relation_model_train(const struct adr_training *training, struct adr_error *err);

#endif
