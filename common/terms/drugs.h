/* drugs.h - the drug matcher that adrner and adrfilter's gate share. */
#ifndef ADR_TERMS_DRUGS_H
#define ADR_TERMS_DRUGS_H
#include "config/config.h"
#include "terms/frequencies.h"
#include "terms/phrases.h"
#include "terms/spelling.h"

enum { ADR_KNOWN_MISS_BITS = 17 };

struct adr_drugs { /* Threads may share it. A match's entry indexes `substances`. */
    struct adr_str *substances;
    size_t count;
    const char *classes_path;
    uint32_t first_class, end_of_classes; /* The entries that came from that file. */
    struct adr_phrases names;
    struct adr_phrases pruned; /* The names that are too ambiguous to look for. */

    struct adr_map by_substance, keep, stop;
    struct adr_map spaced; /* Names that spell another word when run together, as "retin a" does. */
    const struct adr_matching *matching;
    struct adr_frequencies frequencies;
    struct adr_spelling spelling;
    _Atomic uint64_t *known_misses; /* A lock-free cache of the words that hold no drug. */
    double prune_ratio;
    bool misspellings;
};

const struct adr_drugs *adr_drugs_load(const struct adr_config *config,
                                       struct adr_model_store *store, struct adr_error *err);

/* In order of position, without overlaps. */
struct adr_matches adr_drugs_find(const struct adr_drugs *drugs, struct adr_words words,
                                  struct adr_arena *arena);

/* Whether NAME is more likely an everyday word than a drug: medical text has it less than RATIO
 * times as often as everyday text does, and it is on no keep list. */
bool adr_drugs_is_ambiguous(const struct adr_drugs *drugs, struct adr_words name, double ratio);

/* Whether ENTRY is a class or a kind of medicine, such as "ssri" or "inhaler". */
static inline bool adr_drugs_is_class(const struct adr_drugs *drugs, uint32_t entry)
{
    return entry >= drugs->first_class && entry < drugs->end_of_classes;
}

#endif
