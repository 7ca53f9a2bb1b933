/* training.h - fitting the configured network to gold. */
#ifndef ADR_NETWORK_TRAINING_H
#define ADR_NETWORK_TRAINING_H
#include "tagging/lexicon.h"

/* Goes on from the model that is within reach, if that fits the settings and network.from_scratch
 * is off. With adrner.given_events it learns only the gold's terms. */
int adr_network_train(const struct adr_training_set *set, struct adr_error *err);

#endif
