/* editions.h - storing what a dump has yielded, in the place of what it yielded before. */
#ifndef ADR_ADRBATCH_EDITIONS_H
#define ADR_ADRBATCH_EDITIONS_H
#include "adrbatch/index.h"
#include "adrbatch/stages.h"

/* Writes and indexes the files of EDITION. A case that this edition or the one before it had
 * already keeps its first-seen time and its verdicts, and is now stored only here. */
int adr_edition_store(struct adr_index *index, const char *edition, struct adr_harvest *harvest,
                      struct adr_error *err);

#endif
