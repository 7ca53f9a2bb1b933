/* uniq.h - the state of adruniq, and its jobs. */
#ifndef ADR_ADRUNIQ_UNIQ_H
#define ADR_ADRUNIQ_UNIQ_H
#include "cli/cli.h"
#include "repeats/deleted.h"
#include "repeats/spool.h"

/* The first two write each record as it comes. The others need all of them. */
enum adr_uniq_job {
    ADR_PASS,
    ADR_TRACE_VERSIONS,
    ADR_KEEP_REPEATS,
    ADR_LIST_SUPPRESSED,
    ADR_TRACE_SUPPRESSED,
    ADR_COLLAPSE
};

struct adr_uniq {
    struct adr_cli *cli;
    enum adr_uniq_job job;
    struct adr_deleted_list list; /* It also holds the key of --aggregate. */
    struct adr_copies copies;     /* Their places are in the spool. */
    struct adr_spool spool;
};

int adr_uniq_read(struct adr_uniq *uniq, struct adr_error *err);

/* Fails if an entry of the list names different posts, or cannot be read.
 * The copies must be grouped. */
int adr_uniq_check_entries(struct adr_uniq *uniq, struct adr_error *err);

int adr_uniq_write(struct adr_uniq *uniq, struct adr_error *err);

#endif
