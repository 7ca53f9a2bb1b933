/* fields.h - the fields of one object or row. Each is taken from --field, or else from the object's
 * shape, or else from the layout that its names and values suggest. */
#ifndef ADR_TWTOK_FIELDS_H
#define ADR_TWTOK_FIELDS_H
#include "base/string_map.h"
#include "twtok/draft.h"
#include "twtok/layout.h"
#include "twtok/markers.h"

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

static inline struct adr_str adr_fields_at(const struct adr_fields *fields, size_t column)
{
    return adr_object_text(fields->object, fields->cells[column]);
}

static inline struct adr_picks adr_fields_picks(const struct adr_fields *fields, enum adr_use use)
{
    return fields->layout && use < ADR_USE_COUNT ? fields->layout->picks[use]
                                                 : (struct adr_picks){0};
}

/* The first of the layout's columns for USE that is not missing. */
static inline struct adr_str adr_fields_cell(const struct adr_fields *fields, enum adr_use use)
{
    struct adr_picks picks = adr_fields_picks(fields, use);
    struct adr_str text = {0};

    for (size_t i = 0; !text.data && i < picks.count; i++)
        text = adr_unless_missing(adr_fields_at(fields, picks.items[i]));
    return text;
}

static inline bool adr_fields_want(const struct adr_fields *fields, enum adr_part part)
{
    return !(fields->drafting->shapes->unwanted >> part & 1);
}

/* A part such as the drug, wherever it is found. USE may be ADR_USE_COUNT, for none. */
static inline __attribute__((always_inline)) struct adr_str
adr_fields_text(const struct adr_fields *fields, enum adr_part part, enum adr_use use)
{
    struct adr_str text = adr_shape_text(adr_given_shape(fields), part, fields->object);

    if (text.data || !adr_fields_want(fields, part))
        return text;
    text = adr_shape_text(fields->shape, part, fields->object);
    return text.data ? text : adr_fields_cell(fields, use);
}

static inline bool adr_fields_hold(const struct adr_fields *fields, enum adr_part condition)
{
    struct adr_choices given = adr_given_shape(fields)->parts[condition];
    struct adr_choices choices = given.count ? given : fields->shape->parts[condition];

    return choices.count && adr_choices_hold(choices, fields->object);
}

#endif
