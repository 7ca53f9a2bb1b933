/* list.h - lists of deleted posts, as people write them: a column of ids, or a table with one. */
#ifndef ADR_ADRUNIQ_LIST_H
#define ADR_ADRUNIQ_LIST_H
#include "base/error.h"
#include "base/map.h"

struct adr_deleted_entry {
    struct adr_str name; /* An id or a key. */
    const char *path;
    size_t line;
    bool is_doubtful; /* It does not look like either, so it is a fault unless a post has it. */
};

struct adr_deleted_list {   /* Set the arena of `by_name` and the key, and leave the rest zero. */
    struct adr_map by_name; /* By the hash of each id that it may stand for, an entry plus one. */
    struct adr_str aggregate_key; /* Absent unless the records' ids are keyed. */
    struct adr_deleted_entry *entries;
    size_t count;
};

/* Adds the entries of one file. */
int adr_deleted_list_read(struct adr_deleted_list *list, const char *path, struct adr_error *err);

#endif
