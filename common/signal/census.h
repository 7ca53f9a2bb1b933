/* census.h - counting distinct posts for each substance and term, and the signals that follow. */
#ifndef ADR_SIGNAL_CENSUS_H
#define ADR_SIGNAL_CENSUS_H
#include "base/map.h"
#include "config/config.h"
#include "model/store.h"
#include "signal/measures.h"
#include "signal/periods.h"

struct adr_census;

struct adr_signal {
    struct adr_str period; /* Absent overall, and for posts without a time. */
    struct adr_str substance, term, code;
    struct adr_fourfold table;
    struct adr_measures measures;
    size_t uncoded; /* Posts that pair the substance with an event that has no term. */
    bool is_signal, is_known, is_new, has_comparator;
};

struct adr_signals {
    struct adr_signal *items; /* By period, and then the highest IC025 first. */
    size_t count;
};

/* By the settings of adrsignal. NULL on failure. */
struct adr_census *adr_census_new(const struct adr_config *config, enum adr_period period,
                                  struct adr_model_store *store, struct adr_error *err);

/* Returns why the post does not count, a string constant, or NULL if it does. */
const char *adr_census_add(struct adr_census *census, const struct adr_post *post);

struct adr_signals adr_census_signals(const struct adr_census *census);

#endif
