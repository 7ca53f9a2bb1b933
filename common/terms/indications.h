/* indications.h - what each substance is taken for, by the tables of terms.indications. */
#ifndef ADR_TERMS_INDICATIONS_H
#define ADR_TERMS_INDICATIONS_H
#include "base/map.h"
#include "config/config.h"
#include "model/store.h"

int adr_indications_load(struct adr_map *indications, const struct adr_config *config,
                         struct adr_model_store *store, struct adr_error *err);

/* Whether any of the SUBSTANCES, which '|' divides, is taken for TERM. */
bool adr_is_taken_for(const struct adr_map *indications, struct adr_str substances,
                      struct adr_str term);

/* A hash of the first term that the tables give for the SUBSTANCES; 0 if they give none. */
uint32_t adr_main_indication(const struct adr_map *indications, struct adr_str substances);

#endif
