/* objects.h - finding the posts in a JSON value, at any depth, and in a table's row. */
#ifndef ADR_TWTOK_OBJECTS_H
#define ADR_TWTOK_OBJECTS_H
#include "twtok/groups.h"
#include "twtok/posts.h"

/* One thread's, for one batch. Set `drafting`, and leave the rest zero. */
struct adr_search {
    struct adr_drafting drafting;
    struct adr_groups *survey; /* If it is set, objects are added to it and nothing is written. */

    const struct adr_groups *groups;
    struct adr_level *levels; /* Memory for each depth. */
    struct adr_row row;
    size_t found; /* Posts and notices. */
    const char *fault;
    bool has_empty_list, has_unread_prose, is_in_frame;
};

/* Each writes and counts every post that its item holds, and returns what is wrong or NULL. */

/* A VALUE that IS_PART of a larger one need hold none. */
const char *adr_search_json(struct adr_search *search, const struct adr_groups *groups,
                            struct adr_str value, bool is_part);

/* FIELDS has its object, layout and cells set, and its shape if that is known. */
const char *adr_search_row(struct adr_search *search, struct adr_fields fields);

#endif
