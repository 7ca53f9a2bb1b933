/* aggregate.h - the aggregate-only form of a record, which has no text, id or time of day. */
#ifndef ADR_REPEATS_AGGREGATE_H
#define ADR_REPEATS_AGGREGATE_H
#include "record/post.h"

/* Leaves POST with only its pairs, its day, and hashes made with KEY.
 * It does nothing if KEY is absent. */
void adr_reduce_to_aggregate(struct adr_post *post, struct adr_str key);

/* An id, and the hash of a text, as the aggregate-only form has them. */
struct adr_str adr_keyed_id(struct adr_str id, struct adr_str key, struct adr_arena *arena);
struct adr_str adr_keyed_hash(uint64_t hash, struct adr_str key, struct adr_arena *arena);

#endif
