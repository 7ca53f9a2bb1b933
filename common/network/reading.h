/* reading.h - running the network over posts. */
#ifndef ADR_NETWORK_READING_H
#define ADR_NETWORK_READING_H
#include "network/network.h"
#include "network/targets.h"

/* What the network made of one post. It lasts only while it is visited. */
struct adr_reading {
    const struct adr_network *network;
    const struct adr_post_input *input;
    struct adr_matrix states, outputs; /* By token of the batch. */
    float (*words)[ADR_WORD_ANSWERS];  /* Probabilities. A word that was not read is outside. */
    float questions[ADR_QUESTIONS];    /* Probabilities. */
    struct adr_arena *scratch;
};

struct adr_visitor {
    void (*visit)(void *context, const struct adr_reading *reading);
    void *context;
};

/* Visits each post in turn. WANTED is optional, and by post what adr_input_add takes. */
void adr_network_read(struct adr_network *network, struct adr_scans scans,
                      const bool *const *wanted, struct adr_visitor visitor);

static inline float adr_in_reaction(const float *word)
{
    return word[ADR_BEGINS_REACTION] + word[ADR_CONTINUES_REACTION];
}

static inline float adr_in_indication(const float *word)
{
    return word[ADR_BEGINS_INDICATION] + word[ADR_CONTINUES_INDICATION];
}

#endif
