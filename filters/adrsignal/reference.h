/* reference.h - how well the measures tell known reactions from pairs that are known to be none. */
#ifndef ADR_ADRSIGNAL_REFERENCE_H
#define ADR_ADRSIGNAL_REFERENCE_H
#include "review/review.h"

/* Writes the AUC of the overall CENSUS on the controls of adrsignal.reference. */
int adr_score_reference(struct adr_review *review, const struct adr_census *census, bool as_csv,
                        struct adr_buffer *out, struct adr_error *err);

#endif
