/* candidates.h - the keys by which adrner hands the network's answers to adrrel. */
#ifndef ADR_NETWORK_CANDIDATES_H
#define ADR_NETWORK_CANDIDATES_H
#include "network/verdicts.h"

/* Sets `candidates`, `candidate_facts` and `alarm`. VERDICTS has one for each of the post's events.
 */
void adr_set_candidates(const struct adr_reading *reading, struct adr_verdicts verdicts);

#endif
