/* draft.h - what a reader finds in a dump, and how that becomes a record. */
#ifndef ADR_TWTOK_DRAFT_H
#define ADR_TWTOK_DRAFT_H
#include "config/config.h"
#include "stream/stream.h"

struct adr_draft { /* Decoded text; only `text` is required. */
    struct adr_str id, text, created_at, lang, repost_of, edit_of;
    bool repost;
    bool truncated;        /* The dump says that the text goes on, and lacks the rest. */
    struct adr_str object; /* The JSON that --keep takes its keys from. */
};

struct adr_drafting {
    struct adr_batch *batch;
    struct adr_list keep;
    bool keep_all;
};

/* Each writes to the batch and counts there, or returns what is wrong. */
const char *adr_draft_write(const struct adr_drafting *drafting, const struct adr_draft *draft);
const char *adr_draft_pass_record(const struct adr_drafting *drafting, struct adr_str record);

#endif
