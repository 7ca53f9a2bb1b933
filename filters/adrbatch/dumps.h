/* dumps.h - finding the dumps that are new or have changed, and processing each once. */
#ifndef ADR_ADRBATCH_DUMPS_H
#define ADR_ADRBATCH_DUMPS_H
#include "adrbatch/index.h"
#include "adrbatch/stages.h"

/* Each dump is a transaction. One that fails is reported, and the others go on; this fails only if
 * the ledger does. Returns 1 if any dump was processed. */
int adr_process_dumps(struct adr_index *index, const struct adr_stages *stages,
                      struct adr_error *err);

#endif
