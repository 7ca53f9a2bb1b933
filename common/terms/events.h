/* events.h - the configured terms, and the dictionary matcher for them. */
#ifndef ADR_TERMS_EVENTS_H
#define ADR_TERMS_EVENTS_H
#include "base/hash.h"
#include "config/config.h"
#include "record/findings.h"
#include "terms/acronyms.h"

struct adr_term {
    struct adr_str name;
    struct adr_str codes[ADR_CODE_COUNT]; /* Absent unless a dictionary has those columns. */
};

struct adr_events { /* Read-only once loaded. A match's entry indexes `terms`. */
    struct adr_term *terms;
    size_t count, starter_count;
    struct adr_phrases names;
    struct adr_event_name {
        struct adr_str words; /* Folded, each followed by a space. */
        uint32_t entry;
    } * listed;
    size_t listed_count;
    struct adr_map by_term, stop, users_names;
    bool has_hierarchy;
    struct adr_acronyms acronyms; /* They are in neither `names` nor `listed`. */
};

const struct adr_events *adr_events_load(const struct adr_config *config, struct adr_arena *arena,
                                         struct adr_error *err);

/* The term of this name, in any case; NULL if the dictionaries lack it. */
const struct adr_term *adr_events_term(const struct adr_events *events, struct adr_str name);

/* In order of position, without overlaps. "pain" within the drug "pain killer" is no event. */
struct adr_matches adr_events_find(const struct adr_events *events, struct adr_words words,
                                   struct adr_matches drugs, struct adr_arena *arena);

/* Whether the MATCH is a name from the user's own dictionaries. */
bool adr_events_is_users_name(const struct adr_events *events, struct adr_words words,
                              struct adr_match match);

/* The terms listed in the files of a setting, such as terms.serious. */
int adr_term_set_load(struct adr_map *set, const struct adr_config *config, const char *key,
                      struct adr_arena *arena, struct adr_error *err);

/* Those of terms.serious and terms.pregnancy. */
int adr_alarming_terms_load(struct adr_map *set, const struct adr_config *config,
                            struct adr_arena *arena, struct adr_error *err);

/* What identifies a term, whatever its case. */
static inline uint64_t adr_term_key(struct adr_str name)
{
    return adr_hash_folded(name);
}

static inline bool adr_term_set_has(const struct adr_map *set, struct adr_str name)
{
    return adr_map_get(set, adr_term_key(name));
}

#endif
