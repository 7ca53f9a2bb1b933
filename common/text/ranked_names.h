/* ranked_names.h - telling what a column or a JSON key holds from its name.
 * Case and separators do not matter: "Review Text", "review_text" and "reviewText" are one name.
 */
#ifndef ADR_TEXT_RANKED_NAMES_H
#define ADR_TEXT_RANKED_NAMES_H
#include "base/map.h"
#include "text/csv.h"

#define ADR_NO_ROLE SIZE_MAX

struct adr_field_meaning {
    size_t role; /* The caller's number for a kind of field, or ADR_NO_ROLE. */
    size_t rank; /* Names that were added earlier have lower ranks, and are preferred. */
    bool is_exact;
};

struct adr_ranked_names { /* Set the arena of `ranks`, and leave the rest zero. */
    struct adr_map ranks;
    size_t *roles; /* By rank. */
    size_t count;
};

/* NAME is a whole name, or a pattern with one word: "user_*" fits a name of several words that
 * starts with "user", "*_text" one that ends in "text", and "*_flair_*" one that has "flair".
 * A name that is there already keeps its first role. */
void adr_ranked_names_add(struct adr_ranked_names *names, size_t role, struct adr_str name);

/* A whole name comes first, then the earliest pattern, then the name after the last dot or slash.
 */
struct adr_field_meaning adr_field_meaning_of(const struct adr_ranked_names *names,
                                              struct adr_str name);

/* The cell with the best name for ROLE, the leftmost among equals. SIZE_MAX if there is none. */
size_t adr_best_column(const struct adr_ranked_names *names, size_t role, struct adr_row header);

/* Equal for two spellings of one name. */
uint64_t adr_name_hash(struct adr_str name);

#endif
