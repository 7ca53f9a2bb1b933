/* candidates.h - how adrrel knows that the `candidates` of a record are still about it. A stage in
 * between may have changed the text, the drugs or the events. */
#ifndef ADR_RECORD_CANDIDATES_H
#define ADR_RECORD_CANDIDATES_H
#include "record/post.h"

/* Sets a digest of the post as it is now, and of the CHECKSUM of the model that scored it. */
void adr_vouch_for_candidates(struct adr_post *post, uint32_t checksum);

/* Reads the candidates, if the digest still fits. */
bool adr_take_candidates(struct adr_post *post, uint32_t checksum, struct adr_relations *pairs);

/* Removes the candidates, and all that came with them. */
void adr_clear_candidates(struct adr_post *post);

#endif
