/* stored.h - the files of records in the folder, and keeping the ledger in step with them.
 * A NAME is a path within the folder. */
#ifndef ADR_ADRBATCH_STORED_H
#define ADR_ADRBATCH_STORED_H
#include "adrbatch/index.h"
#include "stream/output.h"

#define ADR_TRACES_FILE "suppressed.jsonl"

/* Indexes the files that have changed, and restores from the ledger those that are lost or damaged.
 */
int adr_stored_sync(struct adr_index *index, struct adr_error *err);

/* 0 if the ledger does not have the file. */
int64_t adr_stored_number(struct adr_folder *folder, const char *name);

void adr_stored_open(struct adr_folder *folder, const char *name, struct adr_output *output);

/* Commits the OUTPUT unless RC is negative or the ledger has failed, and indexes it. */
int adr_stored_commit(struct adr_index *index, const char *name, struct adr_output *output, int rc,
                      struct adr_error *err);

/* Writes the file again without the copies that have these NUMBERS, and with the lines of MORE. */
int adr_stored_revise(struct adr_index *index, const char *name, const int64_t *numbers,
                      size_t count, struct adr_str more, struct adr_error *err);

/* Gives a case of a dump the time at which it was FIRST_SEEN and, unless the folder is
 * aggregate-only, the JSON of its SOURCE. */
void adr_stamp_case(const struct adr_folder *folder, struct adr_post *post,
                    struct adr_str first_seen, struct adr_str source);

#endif
