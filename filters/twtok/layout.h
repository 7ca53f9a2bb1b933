/* layout.h - which columns of a table, or keys of an object, are a post's fields.
 * The names decide, and where they leave doubt a sample of the values does. */
#ifndef ADR_TWTOK_LAYOUT_H
#define ADR_TWTOK_LAYOUT_H
#include "twtok/evidence.h"
#include "twtok/roles.h"

/* A row may hold two posts: a comment, and the post that opened its thread. */
enum adr_use {
    ADR_USE_TITLE,
    ADR_USE_TEXT,       /* All of these are joined. */
    ADR_USE_SPARE_TEXT, /* For rows that have no other. */
    ADR_USE_ID,
    ADR_USE_TIME,
    ADR_USE_CLOCK, /* The time of day, where `time` is a date alone. */
    ADR_USE_THREAD_TITLE,
    ADR_USE_THREAD_TEXT,
    ADR_USE_THREAD_ID,
    ADR_USE_THREAD_TIME,
    ADR_USE_EDITED_AT,
    ADR_USE_LANG,
    ADR_USE_DRUG,
    ADR_USE_FORUM,
    ADR_USE_REPOST,
    ADR_USE_REPOST_OF,
    ADR_USE_EDIT_OF,
    ADR_USE_DELETED,
    ADR_USE_PRIVATE,
    ADR_USE_REPLY,  /* Each is a post, as in reply_1_text and reply_2_text. */
    ADR_USE_NESTED, /* Lists and objects, which may hold further posts. */
    ADR_USE_UNREAD, /* Prose that may be a post's, and is not read. */
    ADR_USE_COUNT
};

struct adr_layout {
    struct adr_column {
        struct adr_name name;
        bool is_shared; /* An id that several posts have. */
        bool is_code;   /* A count or the like, whatever its name. */
        bool is_utc;
    } * columns;
    size_t count;
    struct adr_picks { /* Columns, the best first. */
        size_t *items, count;
    } picks[ADR_USE_COUNT];
    enum adr_text_evidence {
        ADR_NO_TEXT,
        ADR_TEXT_BY_VALUES,
        ADR_TEXT_BY_WEAK_NAME, /* A title or a description. */
        ADR_TEXT_BY_NAME,
    } text;
    bool has_author;
    bool has_exact_ids; /* So no spreadsheet has rounded those that end in zeros. */
};

/* What other rows of the same file have shown, by the hash of a column's name. */
struct adr_hints {
    struct adr_map names;
};

struct adr_finder {
    const struct adr_ranked_names *names;
    const struct adr_hints *hints; /* Optional. */
    uint64_t given_text;           /* The hash of the name in --field text, or 0. */
    bool may_guess;                /* It may take a column for the text by its values alone. */
};

struct adr_layout *adr_layout_find(const struct adr_finder *finder, const struct adr_sample *sample,
                                   struct adr_arena *arena, struct adr_arena *scratch);

/* The arena of HINTS must be set. */
void adr_hints_learn(struct adr_hints *hints, const struct adr_layout *layout);

static inline bool adr_layout_has(const struct adr_layout *layout, enum adr_use use)
{
    return layout->picks[use].count;
}

static inline bool adr_layout_has_thread(const struct adr_layout *layout)
{
    return adr_layout_has(layout, ADR_USE_THREAD_TEXT) ||
           adr_layout_has(layout, ADR_USE_THREAD_TITLE);
}

#endif
