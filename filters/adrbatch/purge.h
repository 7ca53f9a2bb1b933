/* purge.h - taking deleted posts out of the files. */
#ifndef ADR_ADRBATCH_PURGE_H
#define ADR_ADRBATCH_PURGE_H
#include "adrbatch/index.h"

/* Replaces each deleted copy by a trace, and drops its verdicts. TRACES, which is then emptied, has
 * more of them to store. */
int adr_purge(struct adr_index *index, struct adr_buffer *traces, struct adr_error *err);

#endif
