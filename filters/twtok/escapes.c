#include "twtok/escapes.h"

#include "text/scan.h"
#include "twtok/entities.h"
#include "twtok/html.h"
#include "twtok/markdown.h"
#include "twtok/python.h"

static struct adr_str decode_backslashes(struct adr_str text, struct adr_arena *arena)
{
    struct adr_buffer out = {.arena = arena};

    for (const char *found; (found = memmem(text.data, text.size, "\\n", 2));) {
        adr_buffer_add(&out, adr_str_slice(text, 0, (size_t)(found - text.data)));
        adr_buffer_byte(&out, '\n');
        text = adr_str_from(text, (size_t)(found - text.data) + 2);
    }
    if (!out.size)
        return text;
    adr_buffer_add(&out, text);
    return adr_buffer_str(&out);
}

struct adr_str adr_undo_escapes(struct adr_str text, unsigned escapes, struct adr_arena *arena)
{
    if (!text.size)
        return text;
    if (escapes & ADR_ANY_MARKUP)
        text = adr_decode_python_bytes(text, arena);
    if (escapes & ADR_BACKSLASHES)
        text = decode_backslashes(text, arena);
    if (escapes & ADR_HTML)
        return adr_decode_html(text, arena);
    if (!(escapes & (ADR_MARKDOWN | ADR_ANY_MARKUP)))
        return escapes & ADR_ENTITIES ? adr_decode_entities(text, arena) : text;
    if (adr_span_without(text, "&<>[*_~`\\#") == text.size)
        return text;
    /* Markup is often escaped once more, as in "&amp;#39;" and "&lt;br&gt;". */
    text = adr_decode_stray_html(adr_decode_entities(text, arena), arena);
    return adr_decode_markdown(text, escapes & ADR_MARKDOWN, arena);
}
