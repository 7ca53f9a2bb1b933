/* deleted.h - which copies a list of deleted posts takes away. */
#ifndef ADR_ADRUNIQ_DELETED_H
#define ADR_ADRUNIQ_DELETED_H
#include "adruniq/groups.h"
#include "adruniq/list.h"

/* Moves from COPIES to DELETED the listed posts, with their other versions and their reposts.
 * A listed repost takes no more. Fails if an entry names different posts, or cannot be read. */
int adr_take_deleted(const struct adr_deleted_list *list, struct adr_copies *copies,
                     struct adr_copies *deleted, struct adr_error *err);

#endif
