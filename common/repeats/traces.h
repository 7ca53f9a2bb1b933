/* traces.h - records without text that stand for posts which are not stored: a version that may
 * replace a case, or a deleted post. They are marked rejected, so other programs drop them. */
#ifndef ADR_REPEATS_TRACES_H
#define ADR_REPEATS_TRACES_H
#include "repeats/copy.h"

/* Whether the post could be an edit of another. */
bool adr_may_be_edit(const struct adr_post *post);

/* Makes POST its version's trace, which has its id and times. KEY is the aggregate-only form's, and
 * may be absent. A deletion stays one. Returns the line. */
struct adr_str adr_reduce_to_version(struct adr_post *post, struct adr_str key);

/* A deleted post's trace has only its key, hashes, and the JSON of DUMP if that is present. */
void adr_write_deleted_trace(const struct adr_copy *copy, struct adr_str dump,
                             struct adr_buffer *out);

#endif
