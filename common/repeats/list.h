/* list.h - lists of deleted posts, as people write them: a column of ids, or a table with one. */
#ifndef ADR_REPEATS_LIST_H
#define ADR_REPEATS_LIST_H
#include "base/error.h"
#include "base/string_map.h"

struct adr_deleted_entry {
    struct adr_str name; /* An id or a key. */
    const char *path;
    size_t line;
    size_t repeats;   /* Of the same name, further on. */
    bool is_doubtful; /* It does not look like either, so it is a fault unless a post has it. */
};

struct adr_deleted_list { /* Set the arena of `by_name` and the key, and leave the rest zero. */
    struct adr_string_map by_name; /* By each id that it may stand for, an entry plus one. */
    struct adr_str aggregate_key;  /* Absent unless the records' ids are keyed. */
    struct adr_map by_hash;
    struct adr_deleted_entry *entries;
    size_t count;
};

/* The messages for an entry that is doubtful, and for one that different posts have.
 * Each takes the entry's path, line and name. */
#define ADR_DOUBTFUL_ENTRY                                                                         \
    "%s:%zu: cannot read '%.*s' as a post's id or key; put one on each line, or head their "       \
    "column 'id'"
#define ADR_SHARED_ENTRY                                                                           \
    "%s:%zu: the id %.*s names different posts; in its place, put the key of each that was "       \
    "deleted, from the listing or from these:"

/* Adds the entries of one file. */
int adr_deleted_list_read(struct adr_deleted_list *list, const char *path, struct adr_error *err);
void adr_deleted_list_add(struct adr_deleted_list *list, struct adr_deleted_entry entry);

/* The entry plus one, or 0. ID is absent where only its HASH is known. */
uint32_t adr_deleted_list_find(const struct adr_deleted_list *list, struct adr_str id,
                               uint64_t hash);

/* The ids that an entry's NAME may stand for, the name itself first. */
struct adr_id_forms {
    struct adr_str items[6];
    size_t count;
};

struct adr_id_forms adr_id_forms_of(const struct adr_deleted_list *list, struct adr_str name,
                                    struct adr_arena *arena);

#endif
