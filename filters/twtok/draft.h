/* draft.h - what a reader finds in a dump, and how that becomes a record. */
#ifndef ADR_TWTOK_DRAFT_H
#define ADR_TWTOK_DRAFT_H
#include "stream/stream.h"
#include "terms/drugs.h"
#include "twtok/dates.h"
#include "twtok/forums.h"
#include "twtok/ids.h"
#include "twtok/shapes.h"

#include <stdatomic.h>

struct adr_draft { /* Decoded text; only `text` is required. */
    struct adr_str id, text, created_at, lang, repost_of, edit_of, drug, edited_at;
    enum adr_dating dating; /* From ADR_NO_ZONE on, `created_at` serves only to make an id. */
    bool repost;
    bool truncated; /* The dump says that the text goes on, and lacks the rest. */
    enum adr_id_source id_source;
    struct adr_str object; /* The JSON that --keep takes its keys from. */
};

struct adr_drafting {
    const struct adr_shapes *shapes;
    const struct adr_forums *forums;
    struct adr_calendar calendar;
    struct adr_list keep;
    bool keep_all;
    const struct adr_drugs *required_drugs; /* If set, a post must name one of them. */
    /* NULL without --field. A bit for each part that some post had, and ADR_PART_WHEN's. */
    atomic_uint *parts_found;
    bool has_exact_ids; /* In the current table. */
    struct adr_batch *batch;
    size_t line;
};

/* Each writes to the batch and counts there, or returns what is wrong. */
const char *adr_draft_write(const struct adr_drafting *drafting, const struct adr_draft *draft);
const char *adr_draft_delete(const struct adr_drafting *drafting, struct adr_str id);
const char *adr_draft_pass_record(const struct adr_drafting *drafting, struct adr_str record);

/* For a thread's first post, which the rows of its comments repeat: once for each run of rows. */
const char *adr_draft_write_shared(const struct adr_drafting *drafting,
                                   const struct adr_draft *draft);

/* Counts an item that holds no post. Returns NULL, for nothing is wrong. */
const char *adr_draft_drop(const struct adr_drafting *drafting, const char *reason);

/* Counts something about a post that is written, and tells the user of it once. */
void adr_draft_remark(const struct adr_drafting *drafting, const char *reason, const char *remark);

bool adr_draft_has_remark(const struct adr_drafting *drafting, const char *remark);

#endif
