/* census.h - counting distinct posts for each substance and term, and the signals that follow. */
#ifndef ADR_SIGNAL_CENSUS_H
#define ADR_SIGNAL_CENSUS_H
#include "base/string_map.h"
#include "model/store.h"
#include "signal/grouping.h"
#include "signal/measures.h"
#include "signal/periods.h"
#include "signal/products.h"

/* What the settings say about counting. Read-only once loaded. */
struct adr_counting {
    const struct adr_drugs *drugs;
    struct adr_grouping grouping;
    struct adr_products products;
    struct adr_map known;
    enum adr_period recent;
};

int adr_counting_load(struct adr_counting *counting, const struct adr_config *config,
                      struct adr_model_store *store, struct adr_error *err);

/* The single substances and the groups that FOUND pairs, packed so that they can be stored. */
struct adr_str adr_packed_pairs(const struct adr_counting *counting,
                                const struct adr_findings *found, struct adr_arena *arena);

/* Whether SEEN has had an exact copy of the post, or a native repost of it. It has now. */
bool adr_is_seen_again(struct adr_string_map *seen, const struct adr_post *post);

/* Stored counts depend on these values. */
enum adr_count_kind { ADR_POSTS, ADR_WITH_SUBSTANCE, ADR_WITH_TERM, ADR_WITH_PAIR, ADR_UNCODED };

struct adr_count {
    enum adr_count_kind kind;
    struct adr_str substance;
    struct adr_group group;
    int64_t posts;
};

/* What ranks and selects a row. The rest is worked out when it is needed, to save memory. */
struct adr_ranked_pair {
    double ic_low;
    const struct adr_group *period, *substance, *term;
    uint32_t cell, posts;
    bool is_signal, is_new, has_comparator, is_product;
};

struct adr_signals {
    struct adr_ranked_pair
        *items; /* By period; the user's products first; the highest IC025 first. */
    size_t count;
    struct adr_census *census;
};

struct adr_signal {
    struct adr_str period; /* Absent overall, and for posts without a time. */
    struct adr_str substance, term, code;
    struct adr_fourfold table;
    struct adr_measures measures;
    size_t uncoded; /* Posts that pair the substance with an event that has no term. */
    bool is_signal, is_known, is_new, has_comparator, is_product;
};

struct adr_census *adr_census_new(const struct adr_counting *counting, enum adr_period period,
                                  struct adr_arena *arena);

/* Counts one post with these PAIRS and this TIME, or with a WEIGHT of -1 takes it back.
 * Returns whether any of the pairs is coded. */
bool adr_census_add(struct adr_census *census, struct adr_str pairs, struct adr_str time,
                    int weight, struct adr_arena *scratch);

/* For storing an overall census. The first is false past the last count.
 * What is restored has no times, so none of its pairs is new. */
bool adr_census_count_at(const struct adr_census *census, size_t place, struct adr_count *count);
void adr_census_reserve(struct adr_census *census, size_t counts);
void adr_census_restore(struct adr_census *census, struct adr_count count);

/* Of a pair in an overall census. All is zero if no post has it. */
struct adr_fourfold adr_census_table(const struct adr_census *census, struct adr_str substance,
                                     struct adr_group group);

struct adr_signals adr_census_signals(struct adr_census *census);
struct adr_signal adr_signal_at(struct adr_signals signals, size_t place);

#endif
