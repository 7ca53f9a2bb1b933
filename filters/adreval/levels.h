/* levels.h - the levels at which a record is scored. adreval(1) defines each. */
#ifndef ADR_ADREVAL_LEVELS_H
#define ADR_ADREVAL_LEVELS_H
#include "adreval/join.h"
#include "adreval/matching.h"

struct adr_counts {
    double gold, found;
    double recalled, right; /* True positives, for recall and for precision. */
    double posts;
};

struct adr_level {
    const char *name;
    unsigned needs;         /* What the gold must have; see levels.c. */
    enum adr_role spans_of; /* Set at the levels that a published rule can count. */
    struct adr_items (*collect)(const struct adr_answer *answer, struct adr_arena *arena);
    adr_fits *fits;
    struct adr_comparison (*match)(struct adr_items gold, struct adr_items found, adr_fits *fits,
                                   struct adr_arena *arena);

    /* For a level that counts something other than its items, and so has none of the above. */
    struct adr_counts (*count)(const struct adr_joined_post *joined, struct adr_arena *arena);
};

extern const struct adr_level adr_levels[];
extern const size_t adr_level_count;

const struct adr_level *adr_level_find(const char *name);

/* Whether the gold annotates this level for this post. */
bool adr_level_applies(const struct adr_level *level, const struct adr_study *study,
                       const struct adr_joined_post *joined);

struct adr_comparison adr_level_compare(const struct adr_level *level,
                                        const struct adr_joined_post *joined,
                                        struct adr_arena *arena);

/* Zero where the level does not apply. */
struct adr_counts adr_level_count_case(const struct adr_level *level, const struct adr_study *study,
                                       const struct adr_joined_post *joined,
                                       struct adr_arena *arena);

/* The rule that adreval.match names. */
adr_span_rule *adr_span_rule_find(const char *name);

static inline void adr_counts_add(struct adr_counts *total, struct adr_counts part, double weight)
{
    total->gold += weight * part.gold;
    total->found += weight * part.found;
    total->recalled += weight * part.recalled;
    total->right += weight * part.right;
    total->posts += weight * part.posts;
}

uint64_t adr_counts_hash(struct adr_counts counts); /* They must be whole numbers. */
double adr_precision(struct adr_counts counts);
double adr_recall(struct adr_counts counts);
double adr_f1(struct adr_counts counts);

#endif
