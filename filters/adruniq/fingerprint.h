/* fingerprint.h - what is compared when posts are tested for being repeats. */
#ifndef ADR_ADRUNIQ_FINGERPRINT_H
#define ADR_ADRUNIQ_FINGERPRINT_H
#include "base/error.h"
#include "record/post.h"

enum { ADR_MAX_BANDS = 20 };

/* Hashes, each 0 where there is nothing to hash. */
struct adr_fingerprint {
    uint64_t id, repost_of, edit_of;
    uint64_t text;         /* As it stands. */
    uint64_t gist;         /* Its words, less handles, links, case and "RT". */
    uint64_t start;        /* The first few of those. */
    uint64_t drugs, terms; /* Of sets: order and repeats do not show. */
    bool is_long, is_repost, is_cut;
    bool is_keyed;      /* It comes from the aggregate-only form. */
    bool has_global_id; /* No other post has it, so another text with it is an edit. */

    /* Long posts that share most of their words likely share a band. */
    uint64_t bands[ADR_MAX_BANDS];
    size_t band_count;
    uint64_t *words; /* Sorted and distinct; none for a post in the aggregate-only form. */
    size_t word_count;
};

bool adr_is_repost(const struct adr_post *post);
bool adr_is_global_id(struct adr_str id);

/* Of a whole record, or the one that an aggregate-only record or a trace stores.
 * Its words go in ARENA. */
struct adr_fingerprint adr_fingerprint_of(struct adr_post *post, struct adr_arena *arena);

/* Whether two posts that share a band are nearly the same, and report the same. */
bool adr_fingerprints_near(const struct adr_fingerprint *a, const struct adr_fingerprint *b);

/* Leaves POST with no text, id or time of day: only its pairs, and hashes made with KEY. */
void adr_reduce_to_aggregate(struct adr_post *post, struct adr_str key);

/* An id as the aggregate-only form has it. */
struct adr_str adr_keyed_id(struct adr_str id, struct adr_str key, struct adr_arena *arena);

#endif
