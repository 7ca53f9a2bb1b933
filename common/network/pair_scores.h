/* pair_scores.h - the probability that a pair is right: span, term and drug together. A logistic
 * regression on dev corrects the product of the heads' probabilities. */
#ifndef ADR_NETWORK_PAIR_SCORES_H
#define ADR_NETWORK_PAIR_SCORES_H
#include "network/verdicts.h"

/* Scores each of the post's events with its likely drugs, in the post's arena. VERDICTS has one
 * for each event. */
struct adr_relations adr_score_pairs(const struct adr_reading *reading,
                                     struct adr_verdicts verdicts);

/* The one that takes the product as it is. */
struct adr_pair_scorer adr_plain_pair_scorer(void);

/* Leaves SCORER alone if DEV has too few pairs, right or wrong. */
void adr_pair_scorer_fit(struct adr_pair_scorer *scorer, struct adr_network *network,
                         struct adr_scans dev);

#endif
