/* html.h - the writer's own words in HTML, and in the tags of forums. */
#ifndef ADR_TWTOK_HTML_H
#define ADR_TWTOK_HTML_H
#include "base/arena.h"

/* Paragraphs and <br> become line breaks, other tags go, and character references are decoded.
 * What stands in <blockquote>, <script> or <style> goes too. */
struct adr_str adr_decode_html(struct adr_str html, struct adr_arena *arena);

/* The same for text that may be plain: only common tags count, so "<3" and "<my dose>" stay.
 * Tags such as [b] and [quote] count too. Characters that only space a page become plain ones. */
struct adr_str adr_decode_stray_html(struct adr_str text, struct adr_arena *arena);

#endif
