/* escapes.h - undoing the ways in which networks and tools wrap a post's text. */
#ifndef ADR_TWTOK_ESCAPES_H
#define ADR_TWTOK_ESCAPES_H
#include "base/arena.h"

enum adr_escapes {
    ADR_ENTITIES = 1,    /* &amp; &lt; and &gt;. */
    ADR_HTML = 2,        /* The text is HTML. */
    ADR_BACKSLASHES = 4, /* \n stands for a line break, as in twarc-csv. */
    ADR_MARKDOWN = 8,    /* The text is Markdown, which may hold HTML. */
    ADR_ANY_MARKUP = 16, /* Its source is unknown: undo whatever clearly is markup. */
};

/* The names of these in a shape, the lowest bit first. */
#define ADR_ESCAPE_NAMES "entities html backslashes markdown any"

struct adr_str adr_undo_escapes(struct adr_str text, unsigned escapes, struct adr_arena *arena);

#endif
