/* language.h - the language gate: by a post's tag, or without one, by its words. */
#ifndef ADR_ADRFILTER_LANGUAGE_H
#define ADR_ADRFILTER_LANGUAGE_H
#include "base/map.h"
#include "config/config.h"
#include "record/post.h"
#include "terms/drugs.h"

struct adr_language_gate { /* Read-only once loaded. */
    struct adr_list allowed;
    /* By a word's hash, a bit for each language that has it. Empty if untagged posts all pass. */
    struct adr_map foreign_words;
    struct adr_map shared_words; /* Those that English has too. */
    const struct adr_drugs *drugs;
    size_t least_signs, letters_in_sign, english_count;
    double english_share;
};

int adr_language_gate_load(struct adr_language_gate *gate, const struct adr_config *config,
                           const struct adr_drugs *drugs, struct adr_arena *arena,
                           struct adr_error *err);

bool adr_language_passes(const struct adr_language_gate *gate, struct adr_post *post);

#endif
