/* phrases.h - finding a dictionary's names in a post.
 * A name is keyed by its words run together, so "brain zaps" also finds "brain-zaps" and
 * "#brainzaps". A post's word may be plural or stretched ("sleeeepy").
 */
#ifndef ADR_TERMS_PHRASES_H
#define ADR_TERMS_PHRASES_H
#include "terms/matching.h"

struct adr_phrases { /* Set the arena of `nodes` and leave the rest zero, or use adr_loose_phrases.
                      */
    struct adr_map nodes;
    const struct adr_matching *loose; /* The fillers and pronouns of a loose set; else NULL. */
};

/* An empty set in which "my head hurts" also finds "her head really hurts". */
struct adr_phrases adr_loose_phrases(const struct adr_matching *matching, struct adr_arena *arena);

struct adr_match {
    uint32_t first, end; /* Words. */
    uint32_t entry;
    bool exact; /* The words are the name as written. */
};

struct adr_matches {
    struct adr_match *items;
    size_t count;
};

/* A name added again takes the new ENTRY. */
void adr_phrases_add(struct adr_phrases *phrases, struct adr_words name, uint32_t entry);

/* The entry of the name with this adr_words_key. */
bool adr_phrases_get(const struct adr_phrases *phrases, uint64_t key, uint32_t *entry);

/* Every match, overlapping or not. */
struct adr_matches adr_phrases_find(const struct adr_phrases *phrases, struct adr_words words,
                                    struct adr_arena *arena);

/* Where matches overlap, keeps the longest. The rest end up in order of position. */
void adr_matches_resolve(struct adr_matches *matches, struct adr_words words,
                         struct adr_arena *arena);

/* Those of the resolved MATCHES that overlap the words from FIRST to END. */
struct adr_matches adr_matches_over(struct adr_matches matches, size_t first, size_t end);

#endif
