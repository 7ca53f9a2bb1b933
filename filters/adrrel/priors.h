/* priors.h - what is known of a pair beyond what the classifier's short training posts could teach.
 */
#ifndef ADR_ADRREL_PRIORS_H
#define ADR_ADRREL_PRIORS_H
#include "base/map.h"
#include "stage/stage.h"

struct adr_priors {             /* Read-only once loaded. */
    struct adr_map indications; /* By substance and term. */
    double indication_odds, rivalry;
};

int adr_priors_load(struct adr_priors *priors, const struct adr_setup *setup,
                    struct adr_error *err);

/* Lowers the scores of PAIRS that lie far apart or in different clauses, that a likelier drug
 * explains, or whose drug is taken for their event. Such an event's role becomes an indication.
 * CUES are by word. */
void adr_priors_apply(const struct adr_priors *priors, const uint8_t *cues, struct adr_post *post,
                      struct adr_relations pairs);

#endif
