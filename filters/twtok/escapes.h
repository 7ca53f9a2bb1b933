/* escapes.h - undoing the ways in which networks and tools wrap a post's text. */
#ifndef ADR_TWTOK_ESCAPES_H
#define ADR_TWTOK_ESCAPES_H
#include "base/arena.h"

/* &amp; &lt; and &gt;, the only three that Twitter and Reddit make. */
struct adr_str adr_decode_entities(struct adr_str text, struct adr_arena *arena);

/* Paragraphs and <br> become line breaks, other tags go, and character references are decoded. */
struct adr_str adr_decode_html(struct adr_str html, struct adr_arena *arena);

/* The two characters \n, as twarc-csv writes a line break. */
struct adr_str adr_decode_backslashes(struct adr_str text, struct adr_arena *arena);

#endif
