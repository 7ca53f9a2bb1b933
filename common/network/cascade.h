/* cascade.h - the configured network, as adrner and adrrel run it. Before a slow trunk the small
 * network reads each post, and passes on only the sentences that could change the result. */
#ifndef ADR_NETWORK_CASCADE_H
#define ADR_NETWORK_CASCADE_H
#include "network/reading.h"

struct adr_cascade { /* Threads may share it. */
    struct adr_network *network;
    struct adr_network *gate; /* Optional. */
    float threshold;          /* The gate's. */
};

int adr_cascade_load(struct adr_cascade *cascade, const struct adr_setup *setup,
                     const struct adr_lexicon *lexicon, struct adr_error *err);

/* Visits each post once, in any order. */
void adr_cascade_read(const struct adr_cascade *cascade, struct adr_scans scans,
                      struct adr_visitor visitor);

#endif
