/* index.h - the stored records as copies of each other, and the cases that they make.
 * The result is what adruniq would make of all the records, but only those that a change can reach
 * are grouped again. */
#ifndef ADR_ADRBATCH_INDEX_H
#define ADR_ADRBATCH_INDEX_H
#include "adrbatch/folder.h"
#include "repeats/copy.h"
#include "repeats/list.h"

struct adr_index { /* Set `folder`, and leave the rest zero. */
    struct adr_folder *folder;
    struct adr_deleted_list list; /* What is suppressed, once `has_list` is set. */
    bool has_list;

    /* The copies that wait to be grouped. They and `places` live in `arena`. */
    struct adr_arena arena;
    struct adr_member *members;
    size_t count;
    struct adr_map places, clusters;
};

/* LINE identifies the record within the FILE that has this number and NAME. */
void adr_index_add(struct adr_index *index, int64_t file, struct adr_str name, uint64_t line,
                   struct adr_post *post);
void adr_index_remove(struct adr_index *index, const int64_t *numbers, size_t count);

/* Has the copies with this id or key grouped again, after a change in what is said about them. */
void adr_index_touch(struct adr_index *index, struct adr_str name);

/* Whether a copy that has this key, or stands for it, is deleted. */
bool adr_index_is_deleted(struct adr_index *index, struct adr_str key);

/* Brings the cases up to date with all that was added, removed or touched. */
void adr_index_settle(struct adr_index *index);

void adr_index_release(struct adr_index *index);

/* The ledger's order among cases that are otherwise alike, whatever the history of the folder. */
static inline int64_t adr_order_of(struct adr_str key)
{
    return (int64_t)adr_hash(key);
}

#endif
