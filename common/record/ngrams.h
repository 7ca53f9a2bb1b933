/* ngrams.h - a post as the models read it, and its n-grams as features.
 * Drug names are masked, or a model would learn which drugs its corpus happened to blame.
 */
#ifndef ADR_RECORD_NGRAMS_H
#define ADR_RECORD_NGRAMS_H
#include "model/logistic.h"
#include "record/findings.h"
#include "text/words.h"

#define ADR_DRUG_MASK ADR_STR("<drug>")
#define ADR_EVENT_MASK ADR_STR("<event>")

/* A copy of WORDS for masking. Numbers are masked already. */
struct adr_word *adr_words_copy(struct adr_words words, struct adr_arena *arena);

/* Each word from FIRST to END becomes MASK, so that positions stay as they were. */
void adr_words_mask(struct adr_word *words, size_t first, size_t end, struct adr_str mask);

/* The post's words with the drugs of FOUND masked. */
struct adr_words adr_words_without_drugs(struct adr_words words, const struct adr_findings *found,
                                         struct adr_arena *arena);

/* Add features of value one. KIND keeps apart the same n-gram in different places. */
void adr_add_word_ngrams(struct adr_features *features, uint64_t kind, struct adr_words words,
                         size_t longest);
void adr_add_letter_ngrams(struct adr_features *features, uint64_t kind, struct adr_words words,
                           size_t shortest, size_t longest);

#endif
