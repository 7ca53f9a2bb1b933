/* deletions.h - a dump's deletions whose ids may be no more than the numbers of its rows. */
#ifndef ADR_ADRBATCH_DELETIONS_H
#define ADR_ADRBATCH_DELETIONS_H
#include "adrbatch/stages.h"

/* Writes deletions that name those posts by key, so that they cannot take another dump's rows.
 * The edition's CASES file must be stored already. What its VERSIONS file had of them is kept. */
void adr_bind_deletions(struct adr_folder *folder, const char *cases, const char *versions,
                        const struct adr_harvest *harvest, struct adr_buffer *out);

#endif
