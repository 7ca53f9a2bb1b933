/* roles.h - what the name of a column or of a JSON key says that it holds. */
#ifndef ADR_TWTOK_ROLES_H
#define ADR_TWTOK_ROLES_H
#include "config/field_names.h"

/* Each has a heading in fields.yaml, which explains it. */
#define ADR_ROLES(ROLE)                                                                            \
    ROLE(ADR_ROLE_COMMENT, "comment")                                                              \
    ROLE(ADR_ROLE_TEXT, "text")                                                                    \
    ROLE(ADR_ROLE_OPENING_TEXT, "opening_text")                                                    \
    ROLE(ADR_ROLE_PART, "part")                                                                    \
    ROLE(ADR_ROLE_PART_IF_PROSE, "part_if_prose")                                                  \
    ROLE(ADR_ROLE_WEAK_TEXT, "weak_text")                                                          \
    ROLE(ADR_ROLE_TITLE, "title")                                                                  \
    ROLE(ADR_ROLE_THREAD_TITLE, "thread_title")                                                    \
    ROLE(ADR_ROLE_COMMENT_ID, "comment_id")                                                        \
    ROLE(ADR_ROLE_ID, "id")                                                                        \
    ROLE(ADR_ROLE_POST_ID, "post_id")                                                              \
    ROLE(ADR_ROLE_THREAD_ID, "thread_id")                                                          \
    ROLE(ADR_ROLE_COMMENT_TIME, "comment_time")                                                    \
    ROLE(ADR_ROLE_TIME, "time")                                                                    \
    ROLE(ADR_ROLE_THREAD_TIME, "thread_time")                                                      \
    ROLE(ADR_ROLE_EDITED_AT, "edited_at")                                                          \
    ROLE(ADR_ROLE_LANG, "lang")                                                                    \
    ROLE(ADR_ROLE_DRUG, "drug")                                                                    \
    ROLE(ADR_ROLE_FORUM, "forum")                                                                  \
    ROLE(ADR_ROLE_REPOST, "repost")                                                                \
    ROLE(ADR_ROLE_REPOST_OF, "repost_of")                                                          \
    ROLE(ADR_ROLE_EDIT_OF, "edit_of")                                                              \
    ROLE(ADR_ROLE_DELETED, "deleted")                                                              \
    ROLE(ADR_ROLE_PRIVATE, "private")                                                              \
    ROLE(ADR_ROLE_AUTHOR, "author")                                                                \
    ROLE(ADR_ROLE_QUOTED, "quoted")                                                                \
    ROLE(ADR_ROLE_OTHER, "other")                                                                  \
    ROLE(ADR_ROLE_LIST, "list")

#define ADR_ROLE_CONSTANT(constant, heading) constant,
enum adr_field_role { ADR_ROLES(ADR_ROLE_CONSTANT) ADR_ROLE_UNKNOWN };

/* The first roles are those of texts. */
static inline bool adr_role_is_text(enum adr_field_role role)
{
    return role <= ADR_ROLE_WEAK_TEXT;
}

struct adr_name {
    struct adr_str text;
    enum adr_field_role role;
    bool is_exact; /* It is listed, and did not merely fit a pattern. */
    size_t rank;   /* The lower the better, among all roles. */
};

/* NAMES has its arena set. */
int adr_roles_load(struct adr_ranked_names *names, struct adr_error *err);
struct adr_name adr_name_of(const struct adr_ranked_names *names, struct adr_str text);

/* For a message: shortened, and without control characters. */
void adr_put_name(struct adr_buffer *out, struct adr_str name);

#endif
