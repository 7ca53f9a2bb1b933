/* acronyms.h - names such as ADD and ALL, which are other words unless they are in capitals. */
#ifndef ADR_TERMS_ACRONYMS_H
#define ADR_TERMS_ACRONYMS_H
#include "terms/frequencies.h"
#include "terms/phrases.h"
#include "terms/tsv.h"

struct adr_acronyms {       /* Zero takes and finds none. */
    struct adr_map entries; /* By a word's hash, plus one. */
    struct adr_frequencies frequencies;
    const struct adr_matching *matching;
    size_t longest;
    double everyday_ratio;
    const char *path;   /* Of the dictionary that is being read. */
    bool capitals_tell; /* It is not all in capitals. */
};

int adr_acronyms_init(struct adr_acronyms *acronyms, const struct adr_matching *matching,
                      const struct adr_config *config, struct adr_arena *arena,
                      struct adr_error *err);

/* Call it for each row of a dictionary, before its names are offered. */
void adr_acronyms_see_row(struct adr_acronyms *acronyms, const struct adr_tsv *row);

/* Returns whether NAME is such an acronym, and so was taken. */
bool adr_acronyms_take(struct adr_acronyms *acronyms, struct adr_words name, uint32_t entry);

/* Adds a match for each, in place of any other match of that word alone. */
void adr_acronyms_find(const struct adr_acronyms *acronyms, struct adr_words words,
                       struct adr_matches *matches, struct adr_arena *arena);

#endif
