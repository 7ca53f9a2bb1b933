/* older_models.h - a user's models from 0.1.0 run on the engines that they were trained for. */
#ifndef ADR_NETWORK_OLDER_MODELS_H
#define ADR_NETWORK_OLDER_MODELS_H
#include "model/setup.h"

struct adr_older_engines {
    const char *adrner, *adrrel;
};

/* The engines to run in place of the network, if the user's folder has models for them and none for
 * the network. Otherwise NULL. */
const struct adr_older_engines *adr_older_engines(const struct adr_setup *setup);

#endif
