/* gold_pairs.h - whether what was found agrees with the gold. */
#ifndef ADR_GOLD_PAIRS_H
#define ADR_GOLD_PAIRS_H
#include "record/corpus.h"
#include "terms/drugs.h"

/* By their places, or by a substance that they share. */
bool adr_is_same_drug(const struct adr_drugs *drugs, const struct adr_drug *found,
                      const struct adr_drug *gold, struct adr_arena *arena);

/* Whether the gold relates the pair's drug to its term. A gold event without a term is matched by
 * its place. */
bool adr_is_gold_pair(const struct adr_drugs *drugs, const struct adr_findings *found,
                      struct adr_relation pair, const struct adr_findings *gold,
                      struct adr_arena *arena);

/* Whether the gold's silence on a TERM counts against it. Only gold with facts, which follows the
 * labelling guide, is sure to mark lack of effect and the other SPECIAL situations. */
bool adr_gold_judges(const struct adr_gold *gold, const struct adr_map *special,
                     struct adr_str term);

/* A key that is the same for the pairs of one substance and one term, wherever they stand. */
uint64_t adr_pair_key(const struct adr_findings *found, struct adr_relation pair);

/* How many different pairs the gold has. */
size_t adr_count_gold_pairs(const struct adr_findings *gold, struct adr_arena *arena);

#endif
