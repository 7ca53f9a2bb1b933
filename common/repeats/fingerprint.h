/* fingerprint.h - what is compared when posts are tested for being repeats. */
#ifndef ADR_REPEATS_FINGERPRINT_H
#define ADR_REPEATS_FINGERPRINT_H
#include "record/post.h"

enum { ADR_MAX_BANDS = 20 };

/* Hashes, each 0 where there is nothing to hash. */
struct adr_fingerprint {
    uint64_t id, repost_of, edit_of;
    uint64_t status_id;    /* The number that ends the address of a Mastodon post. */
    uint64_t text;         /* As it stands. */
    uint64_t gist;         /* Its words, less handles, links, case and "RT". */
    uint64_t start;        /* The first few of those. */
    uint64_t drugs, terms; /* Of sets: order and repeats do not show. */

    uint64_t *bands; /* Long posts that share most of their words likely share a band. */
    uint32_t *words; /* Sorted and distinct; none for a post in the aggregate-only form. */
    uint32_t band_count, word_count;

    bool is_long, is_repost, is_cut;
    bool is_keyed;      /* It comes from the aggregate-only form. */
    bool has_global_id; /* No other post has it, so another text with it is an edit. */
};

bool adr_is_repost(const struct adr_post *post);
bool adr_is_global_id(struct adr_str id);

/* Whether a network gave the id, so that it cannot be the number of a row in some table. */
bool adr_is_network_id(struct adr_str id);

/* Whether the post had no id, and was given a hash of its time and text. */
static inline bool adr_is_made_id(struct adr_str id)
{
    return adr_str_starts(id, ADR_STR("made-"));
}

/* Absent unless ID is the address of a Mastodon post. */
struct adr_str adr_status_id_of(struct adr_str id);

/* Of a whole record, or the one that an aggregate-only record or a trace stores.
 * Its words and bands go in ARENA. */
struct adr_fingerprint adr_fingerprint_of(struct adr_post *post, struct adr_arena *arena);

/* The same with fewer and wider bands, for a post whose words will not be kept. */
struct adr_fingerprint adr_wide_fingerprint_of(struct adr_post *post);

/* A member of a record's `fingerprint`. It writes nothing for 0. */
void adr_put_stored_hash(struct adr_buffer *out, const char *name, uint64_t hash);

/* A typed "RT @", which names no original. */
static inline bool adr_is_typed_repost(const struct adr_fingerprint *print)
{
    return print->is_repost && !print->repost_of;
}

/* Equal for posts with the same drugs and reactions. Only those can be near copies. */
uint64_t adr_findings_hash(const struct adr_fingerprint *print);

/* Whether two posts that share a band are nearly the same, and report the same. */
bool adr_fingerprints_near(const struct adr_fingerprint *a, const struct adr_fingerprint *b);

/* Whether one text could be the other with a few words, such as a name, taken out or replaced. */
bool adr_could_be_correction(const struct adr_fingerprint *a, const struct adr_fingerprint *b);

#endif
