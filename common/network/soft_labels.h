/* soft_labels.h - one network's probabilities as gold for another (Hinton et al. 2015).
 * adrpipe-records(5) gives the format. */
#ifndef ADR_NETWORK_SOFT_LABELS_H
#define ADR_NETWORK_SOFT_LABELS_H
#include "network/targets.h"

#define ADR_SOFT_LABELS "probabilities" /* Their key within `gold`. */

struct adr_reading;

/* The JSON of a `gold` that holds them. */
struct adr_str adr_soft_gold(const struct adr_reading *reading, struct adr_arena *arena);

/* Fills TARGETS, whose `words` are zeros. Returns what is wrong, or NULL. */
const char *adr_soft_labels_parse(struct adr_targets *targets, struct adr_str json,
                                  const struct adr_events *events, const struct adr_post *post,
                                  struct adr_arena *arena);

#endif
