/* copy.h - the little that is kept of each record while repeats are looked for. */
#ifndef ADR_REPEATS_COPY_H
#define ADR_REPEATS_COPY_H
#include "repeats/fingerprint.h"
#include "signal/key.h"

/* traces.h describes the traces. A deletion is a record that says that a post was deleted. */
enum adr_form { ADR_FULL_RECORD, ADR_VERSION_TRACE, ADR_DELETED_TRACE, ADR_DELETION };

struct adr_copy {
    struct adr_fingerprint print;
    struct adr_str id, repost_of, edit_of; /* Absent where a trace has only the hash. */
    struct adr_str created_at, edited_at, first_seen;
    struct adr_str stands_for; /* JSON: the keys of posts that it has taken the place of. */
    uint64_t place;            /* The caller's way back to the record. */
    size_t count;              /* Of the records that it stands for already. */
    enum adr_form form;
    bool is_deleted, is_retracted;

    /* Each leads to an earlier copy, or to itself. */
    uint32_t version; /* Among the versions of one post. */
    uint32_t family;  /* Among those and their reposts. */
    uint32_t group;   /* Among those and every text like theirs. */
};

struct adr_copies { /* Starts as zero. The caller frees `items`. */
    struct adr_copy *items;
    size_t count;
};

/* What the result points to lives in ARENA. */
struct adr_copy adr_copy_of(struct adr_post *post, struct adr_arena *arena);

void adr_copies_add(struct adr_copies *copies, struct adr_copy copy);

static inline struct adr_str adr_copy_key(const struct adr_copy *copy, struct adr_arena *arena)
{
    return adr_post_key(copy->print.id, copy->print.text, arena);
}

/* POST as a line. It is parsed again from that, so that its changed fields take effect. */
struct adr_str adr_post_rewrite(struct adr_post *post);

#endif
