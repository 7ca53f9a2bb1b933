/* targets.h - the answers that training wants for a post: from its gold, or from the probabilities
 * that another network gave it. What the gold does not say has no target. */
#ifndef ADR_NETWORK_TARGETS_H
#define ADR_NETWORK_TARGETS_H
#include "network/heads.h"

/* By word: the probability of each tag, and then of each detail. */
enum { ADR_WORD_ANSWERS = ADR_TAGS + ADR_DETAIL_COUNT };

struct adr_event_target {
    uint32_t first_word, end_word;
    float weight;
    float two_terms, two_drugs;
    /* The shares of each list add up to one. Either may be empty. */
    struct adr_term_target {
        uint32_t choice; /* As in term_head.h. */
        float share;
    } * terms;
    struct adr_link_target {
        const bool *fits; /* By drug of the post. If no link fits, the answer is "none". */
        float share;
    } * links;
    size_t term_count, link_count;
};

struct adr_targets {
    const uint8_t *allowed_tags;      /* Optional; by word, a bit for each tag that may be right. */
    float (*words)[ADR_WORD_ANSWERS]; /* Its tags count if `is_soft`, and its details by their
                                         weight. */
    bool is_soft;
    float detail_weight;
    float questions[ADR_QUESTIONS], question_weights[ADR_QUESTIONS];
    struct adr_event_target *events;
    size_t event_count;
};

struct adr_target_maker { /* Read-only once loaded. */
    const struct adr_lexicon *lexicon;
    struct adr_map alarming_terms;
    bool partial_gold;
};

int adr_target_maker_load(struct adr_target_maker *maker, const struct adr_setup *setup,
                          const struct adr_lexicon *lexicon, struct adr_error *err);

/* Returns what is wrong with the gold, or NULL. */
const char *adr_targets_of(struct adr_targets *targets, const struct adr_target_maker *maker,
                           const struct adr_scan *scan, struct adr_arena *arena);

#endif
