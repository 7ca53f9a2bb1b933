/* coder.h - the term of a free-text span, by retrieval over every name in the dictionaries. */
#ifndef ADR_ADRNER_CODER_H
#define ADR_ADRNER_CODER_H
#include "adrner/engine.h"

struct adr_coder; /* Threads may share it. */

struct adr_coder *adr_coder_load(const struct adr_setup *setup, const struct adr_lexicon *lexicon,
                                 struct adr_error *err);

/* Sets each event's term from its text, or clears it if no name is near. */
void adr_coder_code(struct adr_coder *coder, struct adr_event *const *events, size_t count);

/* Tunes the configured engine on the dictionaries' names and the gold's terms. */
int adr_coder_train(const struct adr_training_set *set, struct adr_error *err);

#endif
