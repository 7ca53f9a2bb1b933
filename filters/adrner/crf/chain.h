/* chain.h - a linear-chain conditional random field (Lafferty et al. 2001) over hashed attributes.
 */
#ifndef ADR_CRF_CHAIN_H
#define ADR_CRF_CHAIN_H
#include "model/logistic.h"

enum { ADR_CHAIN_MAX_LABELS = 32 };

/* The attributes of each token in turn. */
struct adr_attributes {
    struct adr_features all; /* Their values are all one. */
    size_t *ends;            /* By token. */
    size_t length;
};

static inline void adr_attributes_add(struct adr_attributes *attributes, uint64_t kind,
                                      uint64_t value)
{
    adr_features_add(&attributes->all, adr_hash_pair(kind, value), 1);
}

static inline void adr_attributes_end_token(struct adr_attributes *attributes)
{
    ADR_APPEND(attributes->all.arena, attributes->ends, attributes->length, attributes->all.count);
}

struct adr_chain { /* Read-only once loaded. */
    size_t labels;
    struct adr_table weights;  /* An entry's halves are a label and its weight in 1024ths. */
    const double *transitions; /* labels x labels: the factor for each label after another. */
};

enum { ADR_CHAIN_LABEL, ADR_CHAIN_WEIGHT, ADR_CHAIN_UNIT = 1024 };

/* The probability of each label at each token: length x labels. */
double *adr_chain_marginals(const struct adr_chain *chain, const struct adr_attributes *attributes,
                            struct adr_arena *arena);

/* Forward-backward. SCORES, length x labels, become marginals. Adds SIGN times the expected count
 * of each transition to COUNTS, if given. Returns the log of the sum over all paths. */
double adr_chain_infer(const struct adr_chain *chain, double *scores, size_t length, double *counts,
                       double sign, struct adr_arena *arena);

void adr_chain_save(const struct adr_chain *chain, struct adr_buffer *model);
int adr_chain_load(struct adr_chain *chain, const struct adr_model *model, size_t labels,
                   struct adr_arena *arena, struct adr_error *err);

#endif
