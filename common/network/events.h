/* events.h - a reading as a post's events. Each function returns a verdict for each of the post's
 * events, in the reading's scratch. */
#ifndef ADR_NETWORK_EVENTS_H
#define ADR_NETWORK_EVENTS_H
#include "network/verdicts.h"

/* Adds the events that the network finds. They replace those of other engines that they overlap,
 * and the rest take their roles and scores from the network. */
struct adr_verdicts adr_add_events(const struct adr_reading *reading);

/* Leaves the post's events as they are. */
struct adr_verdicts adr_judge_events(const struct adr_reading *reading);

/* Gives each placed event the term that the network chooses for it. */
void adr_code_events(const struct adr_reading *reading);

#endif
