/* frequencies.h - how often words and short phrases occur in everyday and in medical talk.
 * This is what tells "today" from "tylenol", and "lyrics" from a misspelt "lyrica".
 */
#ifndef ADR_TERMS_FREQUENCIES_H
#define ADR_TERMS_FREQUENCIES_H
#include "model/store.h"
#include "model/table.h"
#include "text/words.h"

struct adr_frequencies {
    struct adr_table counts; /* By adr_words_key; halves[] holds the two counts. */
    struct adr_table listed; /* The words of a spelling list, however rare. */
    struct adr_text_sizes {
        uint64_t everyday, medical; /* Words counted. */
    } sizes;
};

struct adr_frequency {
    unsigned everyday, medical; /* Occurrences, up to 65535. */
};

/* The key of a phrase, from its adr_words_key, so that "a leve" is not counted as "aleve". */
static inline uint64_t adr_phrase_key(uint64_t words_key)
{
    return adr_hash_byte(words_key, ' ');
}

static inline uint64_t adr_frequency_key(struct adr_words name)
{
    return name.count > 1 ? adr_phrase_key(adr_words_key(name)) : adr_words_key(name);
}

int adr_frequencies_load(struct adr_frequencies *frequencies, struct adr_model_store *store,
                         struct adr_error *err);
struct adr_frequency adr_frequency_of(const struct adr_frequencies *frequencies, uint64_t key);

/* How many times more often, per word, medical text has it than everyday text. */
double adr_frequency_ratio(const struct adr_frequencies *frequencies, struct adr_frequency counts);

#endif
