/* exclusions.h - what a terminology lists that is no suspect drug, or no reaction. */
#ifndef ADR_ADRDICT_EXCLUSIONS_H
#define ADR_ADRDICT_EXCLUSIONS_H
#include "adrdict/release.h"
#include "terms/events.h"

/* Adds the adr_words_key of each name that adrdict.analytes lists. */
int adr_analytes_load(struct adr_map *keys, const struct adr_config *config, struct adr_error *err);

/* For each concept, whether it is a test, a normal result or the absence of an event. A term that
 * is KNOWN and still lacks its codes is none of those. NULL on failure. */
const bool *adr_find_non_reactions(const struct adr_release *release,
                                   const struct adr_events *known, struct adr_error *err);

#endif
