/* substances.h - comparing substances, whatever names two sources give them. */
#ifndef ADR_TERMS_SUBSTANCES_H
#define ADR_TERMS_SUBSTANCES_H
#include "terms/drugs.h"

struct adr_substances { /* Sorted, without repeats. */
    struct adr_str *items;
    size_t count;
};

/* The single substances behind a name, or behind several joined by '|'. A name that the
 * dictionaries lack stands for itself. */
struct adr_substances adr_substances_of(const struct adr_drugs *drugs, struct adr_str names,
                                        struct adr_arena *arena);
bool adr_substances_share(struct adr_substances a, struct adr_substances b);
bool adr_substances_equal(struct adr_substances a, struct adr_substances b);

/* The substance of something known to be a drug, such as "Adderall XR" or "codeine / aspirin".
 * A product that the dictionaries lack stands under its own name, up to its dose. */
struct adr_str adr_substance_of_product(const struct adr_drugs *drugs, struct adr_str name,
                                        struct adr_arena *arena);

/* Sorts NAMES, drops repeats, and borrows them. */
struct adr_substances adr_substances_sorted(struct adr_str *names, size_t count);

/* As records have them: joined by '|'. */
struct adr_str adr_substances_join(struct adr_substances substances, struct adr_arena *arena);

#endif
