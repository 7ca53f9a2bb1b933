/* shapes.h - where each network keeps a post's fields, as shapes.yaml and --field say. */
#ifndef ADR_TWTOK_SHAPES_H
#define ADR_TWTOK_SHAPES_H
#include "config/config.h"
#include "twtok/escapes.h"
#include "twtok/paths.h"
#include "twtok/roles.h"

enum adr_part {
    /* Conditions. */
    ADR_PART_WHEN,
    ADR_PART_SKIP,
    ADR_PART_PRIVATE,
    ADR_PART_REPOST,
    ADR_PART_TRUNCATED,
    ADR_PART_NOTICE,
    /* Templates. */
    ADR_PART_CONTAINS,
    ADR_PART_CONTEXT,
    ADR_PART_ID,
    ADR_PART_TITLE,
    ADR_PART_TEXT,
    ADR_PART_CREATED_AT,
    ADR_PART_LANG,
    ADR_PART_ORIGINAL,
    ADR_PART_REPOST_OF,
    ADR_PART_EDIT_OF,
    ADR_PART_DRUG,
    ADR_PART_DELETES,
    ADR_PART_EDITED_AT,
    ADR_PART_FORUM,
    ADR_PART_REPLIES,
    ADR_PART_AUTHOR,
    ADR_PART_AUTHORS,
    ADR_PART_COUNT
};

struct adr_shape {
    const char *name; /* Optional. */
    bool is_shipped;  /* Then a `when` that starts with _table asks only about the header. */
    struct adr_choices parts[ADR_PART_COUNT];
    unsigned escapes;
    struct adr_list placeholders; /* Texts that stand for a removed one. */
};

/* The first keys are twtok's own. The last four are in no dump: they say that the object is a
 * table's row, name that table's columns, say that it came out of a wrapper, and give the id that
 * was found by its name. */
enum {
    ADR_KEY_TOKENS,
    ADR_KEY_GOLD,
    ADR_KEY_DRUGS,
    ADR_KEY_EVENTS,
    ADR_KEY_TABLE,
    ADR_KEY_COLUMNS,
    ADR_KEY_WITHIN,
    ADR_KEY_ID
};

struct adr_shapes { /* Read-only once loaded. */
    struct adr_keys keys;
    struct adr_shape *items;
    size_t count;
    struct adr_shape_clue { /* Each `when`, in order. Nearly all fail for want of their key. */
        size_t key;
        struct adr_choices condition;
        const struct adr_shape *shape;
    } * clues;
    size_t clue_count;
    const struct adr_shape *general; /* The last, which fits anything. */
    struct adr_shape fields[2];      /* Those of --field, for JSON and for tables. */
    uint64_t given_text;             /* The hash of the first path in --field text, or 0. */
    unsigned unwanted;               /* A bit for each part that --field gives no path. */
    struct adr_ranked_names names;
};

const struct adr_shapes *adr_shapes_load(const struct adr_config *config, struct adr_arena *arena,
                                         struct adr_error *err);

/* The first that fits. */
const struct adr_shape *adr_shape_of(const struct adr_shapes *shapes,
                                     const struct adr_object *object);

/* Whether it leaves the text, and whatever else it does not give, to be found by names. */
static inline bool adr_shape_is_open(const struct adr_shape *shape)
{
    return !shape->parts[ADR_PART_TEXT].count && !shape->parts[ADR_PART_CONTAINS].count;
}

/* The first choice that gives something, as JSON, or the first that gives text, as text. */
static inline struct adr_str adr_shape_value(const struct adr_shape *shape, enum adr_part part,
                                             const struct adr_object *object)
{
    return shape->parts[part].count ? adr_choices_next(shape->parts[part], &(size_t){0}, object)
                                    : (struct adr_str){0};
}

static inline struct adr_str adr_shape_text(const struct adr_shape *shape, enum adr_part part,
                                            const struct adr_object *object)
{
    struct adr_str text = {0};

    for (size_t next = 0; !text.data && next < shape->parts[part].count;)
        text = adr_object_text(object, adr_choices_next(shape->parts[part], &next, object));
    return text;
}

extern const char *const adr_part_names[ADR_PART_COUNT];

#endif
