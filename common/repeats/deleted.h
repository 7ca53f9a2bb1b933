/* deleted.h - which copies go when posts are deleted. */
#ifndef ADR_REPEATS_DELETED_H
#define ADR_REPEATS_DELETED_H
#include "repeats/copy.h"
#include "repeats/list.h"

/* The entry of LIST, plus one, that names the copy itself; else 0. */
uint32_t adr_entry_naming(const struct adr_deleted_list *list, const struct adr_copy *copy,
                          struct adr_arena *scratch);

/* Sets `is_deleted` on the posts that LIST or a deletion among the grouped COPIES names, and on
 * their other versions and their reposts. A repost that is named takes no more than itself. */
void adr_mark_deleted(struct adr_copies copies, const struct adr_deleted_list *list);

#endif
