/* known.h - the user's tables of substances and events: known reactions, and controls. */
#ifndef ADR_SIGNAL_KNOWN_H
#define ADR_SIGNAL_KNOWN_H
#include "signal/grouping.h"
#include "terms/substances.h"

struct adr_listed_pair {
    struct adr_substances substances;
    struct adr_str event; /* As it was written. */
    struct adr_groups groups;
    bool is_negative; /* A control that is known to be no reaction. */
};

typedef void adr_listed_pair_visitor(void *context, const struct adr_listed_pair *pair);

/* Visits the rows of the files of the setting KEY. A pair lives only for the call. */
int adr_listed_pairs_read(const struct adr_config *config, const char *key,
                          const struct adr_grouping *grouping, const struct adr_drugs *drugs,
                          adr_listed_pair_visitor *visit, void *context, struct adr_error *err);

static inline uint64_t adr_known_key(struct adr_str substance, struct adr_group group)
{
    return adr_hash_pair(adr_hash(substance),
                         adr_hash_folded(group.code.size ? group.code : group.name));
}

/* Adds the key of each reaction in the files of adrsignal.known. */
int adr_known_load(struct adr_map *known, const struct adr_config *config,
                   const struct adr_grouping *grouping, const struct adr_drugs *drugs,
                   struct adr_error *err);

#endif
