/* posts.h - the post in one object or row. Each field is taken from --field, or else from the
 * object's shape, or else from the layout that its names and values suggest. */
#ifndef ADR_TWTOK_POSTS_H
#define ADR_TWTOK_POSTS_H
#include "base/string_map.h"
#include "twtok/draft.h"
#include "twtok/layout.h"

/* What a page lists beside its posts, by id. */
struct adr_page {
    struct adr_string_map originals, private_authors; /* The former gives places, plus one. */
    struct adr_str *items;
    size_t count;
};

/* What a post inherits from the objects around it. */
struct adr_surroundings {
    struct adr_str drug, forum;
    struct adr_str id, created_at; /* Of an envelope that holds this post alone. */
    const struct adr_page *page;   /* Optional. */
    bool is_private, is_reply;
};

struct adr_fields {
    const struct adr_drafting *drafting;
    const struct adr_surroundings *around;
    const struct adr_object *object;
    const struct adr_shape *shape;
    const struct adr_layout *layout; /* NULL unless the shape is open. */
    const struct adr_str *cells;     /* The object's values, by the layout's columns. */
    bool has_given_text;             /* --field text fits it. */
};

/* The shape of --field. */
static inline const struct adr_shape *adr_given_shape(const struct adr_fields *fields)
{
    return &fields->drafting->shapes->fields[fields->object->is_row];
}

/* The first of the layout's columns for USE that is not missing. */
struct adr_str adr_fields_cell(const struct adr_fields *fields, enum adr_use use);

/* A part such as the drug, wherever it is found. USE may be ADR_USE_COUNT, for none. */
struct adr_str adr_fields_text(const struct adr_fields *fields, enum adr_part part,
                               enum adr_use use);

bool adr_fields_hold(const struct adr_fields *fields, enum adr_part condition);
bool adr_fields_are_private(const struct adr_fields *fields);

/* Writes the post, and the first post of its thread if a row holds that too; or counts why there is
 * none. Returns what is wrong, or NULL. */
const char *adr_write_posts(const struct adr_fields *fields);

/* The same for a string that stands alone. */
const char *adr_write_bare_text(const struct adr_drafting *drafting,
                                const struct adr_surroundings *around, struct adr_str text);

#endif
