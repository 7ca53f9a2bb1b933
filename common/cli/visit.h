/* visit.h - for the programs that must see every record before they write anything. */
#ifndef ADR_CLI_VISIT_H
#define ADR_CLI_VISIT_H
#include "cli/cli.h"
#include "record/post.h"

/* POST lives only for the call. The visitor counts what becomes of it in BATCH, and may write
 * there. */
typedef void adr_visitor(void *context, struct adr_post *post, struct adr_batch *batch);

/* Visits the records of the command's files in order, less those that are marked rejected.
 * Fails if a file cannot be read, since a result from the rest would mislead. */
int adr_visit_records(struct adr_cli *cli, adr_visitor *visit, void *context,
                      struct adr_error *err);

#endif
