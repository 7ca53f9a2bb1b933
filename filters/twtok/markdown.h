/* markdown.h - the writer's own words in Markdown, as Reddit and forums have it. */
#ifndef ADR_TWTOK_MARKDOWN_H
#define ADR_TWTOK_MARKDOWN_H
#include "base/arena.h"

/* Takes out quoted lines, the signs of emphasis, headings and spoilers, and the targets of links.
 * Unless the text IS_SURE to be Markdown, a line must look more like a quotation, and stays if the
 * post has no other. */
struct adr_str adr_decode_markdown(struct adr_str text, bool is_sure, struct adr_arena *arena);

#endif
