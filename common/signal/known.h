/* known.h - the level at which events are grouped, and the user's list of known reactions. */
#ifndef ADR_SIGNAL_KNOWN_H
#define ADR_SIGNAL_KNOWN_H
#include "model/store.h"
#include "terms/events.h"

struct adr_grouping {
    enum adr_code level;             /* ADR_PT, ADR_HLT or ADR_SOC. */
    const struct adr_events *events; /* For records that lack the codes. */
};

struct adr_group {
    struct adr_str name; /* Absent if the event is not coded at that level. */
    struct adr_str code; /* Absent at the level of terms. */
};

int adr_grouping_load(struct adr_grouping *grouping, const struct adr_config *config,
                      struct adr_arena *arena, struct adr_error *err);
struct adr_group adr_group_of(const struct adr_grouping *grouping, const struct adr_event *event);

static inline uint64_t adr_known_key(struct adr_str substance, struct adr_group group)
{
    return adr_hash_pair(adr_hash(substance),
                         adr_hash_folded(group.code.size ? group.code : group.name));
}

/* Adds the key of each pair in the files of adrsignal.known. */
int adr_known_load(struct adr_map *known, const struct adr_grouping *grouping,
                   const struct adr_config *config, struct adr_model_store *store,
                   struct adr_error *err);

#endif
