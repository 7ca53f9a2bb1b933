/* traces.h - records without text that stand for posts which are not stored: a version that may
 * replace a case, or a deleted post. They are marked rejected, so other programs drop them. */
#ifndef ADR_ADRUNIQ_TRACES_H
#define ADR_ADRUNIQ_TRACES_H
#include "adruniq/groups.h"
#include "stream/tally.h"

/* Whether the post could be an edit of another. */
bool adr_may_be_edit(const struct adr_post *post);

/* A version's trace has its id and time. A deleted post's has only its key and hashes. */
void adr_write_version_trace(const struct adr_copy *copy, struct adr_buffer *out);
void adr_write_deleted_trace(const struct adr_copy *copy, struct adr_buffer *out);

/* Drops the traces from COPIES, and the posts whose latest version is no case, with their reposts.
 */
struct adr_copies adr_without_retracted(struct adr_copies copies, struct adr_tally *tally,
                                        struct adr_arena *arena);

#endif
