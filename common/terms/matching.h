/* matching.h - the words and cut-offs by which names are found: the settings under
 * terms.matching, which conf/settings.yaml explains. */
#ifndef ADR_TERMS_MATCHING_H
#define ADR_TERMS_MATCHING_H
#include "base/map.h"
#include "config/config.h"
#include "text/words.h"

/* The lists that a word is on, as bits. */
enum adr_word_class {
    ADR_FILLER = 1 << 0,
    ADR_POSSESSIVE = 1 << 1,
    ADR_OBJECT_PRONOUN = 1 << 2,
    ADR_TAKING = 1 << 3,
    ADR_DETERMINER = 1 << 4,
    ADR_CAUSING = 1 << 5,
    ADR_CAUSING_OBJECT = 1 << 6,
    ADR_JOINER = 1 << 7,
};

struct adr_matching {                          /* Read-only once made. */
    struct adr_map classes;                    /* By a word's hash. */
    struct adr_str possessive, object_pronoun; /* The forms that dictionaries use; may be empty. */
    struct adr_words dose_units, hashtag_rests;
    size_t max_fillers, too_common, least_everyday;
    size_t hashtag_longest, hashtag_shortest_drug, hashtag_shortest_event, hashtag_shortest_rest,
        hashtag_rest_count;
    size_t shortest_misspelling, one_edit_length, two_edits_length;
    size_t rare_name_count, rare_two_edits_length, established_count, right_spelling_ratio;
};

/* NULL if a list has something other than single words. */
const struct adr_matching *adr_matching_load(const struct adr_config *config,
                                             struct adr_arena *arena, struct adr_error *err);

/* Whether a dose, such as "10mg" or "10 mg", starts at word AT, which may be past the end. */
bool adr_is_dose(const struct adr_matching *matching, struct adr_words words, size_t at);

static inline uint32_t adr_classes_of(const struct adr_matching *matching,
                                      const struct adr_word *word)
{
    return adr_map_get(&matching->classes, word->hash);
}

#endif
