/* spelling.h - the name that a misspelt word was meant to be.
 * Names are indexed by how they sound, and by that with any one sound left out, so a look-up
 * touches few of them. Edit distance on the letters then decides.
 */
#ifndef ADR_TERMS_SPELLING_H
#define ADR_TERMS_SPELLING_H
#include "terms/matching.h"

struct adr_spelt_name {
    struct adr_str text;
    uint32_t entry;
};

struct adr_spelling { /* Set the first two and leave the rest zero. */
    struct adr_arena *arena;
    const struct adr_matching *matching;
    struct adr_spelt_name *names;
    size_t name_count, sound_count;
    uint32_t *chains; /* By a key's top bits, the first of a chain in `links`, plus one. */
    struct adr_spelling_link {
        uint32_t key, name, next;
    } * links;
    unsigned shift;
};

/* NAME is one folded word. Short names, and those with digits, are left out. */
void adr_spelling_add(struct adr_spelling *spelling, struct adr_str name, uint32_t entry);

/* Once, after the last name. */
void adr_spelling_index(struct adr_spelling *spelling);

/* NULL if no name is near enough, or if two with different entries are equally near. */
const struct adr_spelt_name *adr_spelling_nearest(const struct adr_spelling *spelling,
                                                  struct adr_str word);

#endif
