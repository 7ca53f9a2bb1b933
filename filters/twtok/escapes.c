#include "twtok/escapes.h"

#include "base/buffer.h"

#include <stdlib.h>
#include <utf8proc.h>

struct swap {
    struct adr_str from, to;
};

enum { BASIC_ENTITIES = 3 };
static const struct swap ENTITIES[] = {
    {ADR_KEY("&amp;"), ADR_KEY("&")},  {ADR_KEY("&lt;"), ADR_KEY("<")},
    {ADR_KEY("&gt;"), ADR_KEY(">")},   {ADR_KEY("&quot;"), ADR_KEY("\"")},
    {ADR_KEY("&apos;"), ADR_KEY("'")}, {ADR_KEY("&nbsp;"), ADR_KEY("\xc2\xa0")}};

/* Moves the start of TEXT to OUT: what the first swap that fits makes of it, or else one byte. */
static void take(struct adr_str *text, const struct swap *swaps, size_t count,
                 struct adr_buffer *out)
{
    struct swap swap = {{text->data, 1}, {text->data, 1}};

    for (size_t i = 0; i < count; i++)
        if (adr_str_starts(*text, swaps[i].from))
            swap = swaps[i];
    adr_buffer_add(out, swap.to);
    *text = adr_str_from(*text, swap.from.size);
}

static struct adr_str swap_all(struct adr_str text, const struct swap *swaps, size_t count,
                               struct adr_arena *arena)
{
    struct adr_buffer out = {.arena = arena};

    if (!text.size || !memchr(text.data, swaps->from.data[0], text.size))
        return text;
    while (text.size)
        take(&text, swaps, count, &out);
    return adr_buffer_str(&out);
}

struct adr_str adr_decode_entities(struct adr_str text, struct adr_arena *arena)
{
    return swap_all(text, ENTITIES, BASIC_ENTITIES, arena);
}

struct adr_str adr_decode_backslashes(struct adr_str text, struct adr_arena *arena)
{
    return swap_all(text, &(struct swap){ADR_KEY("\\n"), ADR_KEY("\n")}, 1, arena);
}

/* "&#39;" or "&#x27;". */
static bool take_number(struct adr_str *text, struct adr_buffer *out)
{
    char digits[12] = {0}, *end;

    if (!adr_str_starts(*text, ADR_STR("&#")))
        return false;
    memcpy(digits, text->data + 2, ADR_MIN(text->size - 2, sizeof digits - 1));
    bool hex = adr_lower(digits[0]) == 'x';
    unsigned long code = strtoul(digits + hex, &end, hex ? 16 : 10);

    if (*end != ';' || end == digits + hex)
        return false;
    bool valid = code && code <= 0x10ffff && utf8proc_codepoint_valid((int32_t)code);
    uint8_t *room = (uint8_t *)adr_buffer_room(out, 4);

    out->size += (size_t)utf8proc_encode_char(valid ? (int32_t)code : 0xfffd, room);
    *text = adr_str_from(*text, (size_t)(end - digits) + 3);
    return true;
}

/* Takes a tag, and returns its name. A quoted attribute may hold a '>'. */
static struct adr_str take_tag(struct adr_str *html)
{
    size_t start = 1 + (html->data[1] == '/'), end = start, at;

    while (end < html->size && (adr_is_letter(html->data[end]) || adr_is_digit(html->data[end])))
        end++;
    struct adr_str name = adr_str_slice(*html, start, end);
    bool quoted = false;

    for (at = end; at < html->size && (quoted || html->data[at] != '>'); at++)
        quoted ^= html->data[at] == '"';
    *html = adr_str_from(*html, ADR_MIN(at + 1, html->size));
    return name;
}

struct adr_str adr_decode_html(struct adr_str html, struct adr_arena *arena)
{
    struct adr_buffer out = {.arena = arena};
    const char *last_end = html.size ? memrchr(html.data, '>', html.size) : NULL;
    size_t breaks = 0; /* Owed, if more text comes. */

    while (html.size) {
        if (last_end && html.data < last_end && html.data[0] == '<' &&
            (adr_is_letter(html.data[1]) || html.data[1] == '/')) {
            struct adr_str name = take_tag(&html);

            if (adr_str_among(name, "br"))
                breaks++;
            else if (adr_str_among(name, "p blockquote pre ul ol h1 h2 h3 h4"))
                breaks = ADR_MAX(breaks, 2);
            else if (adr_str_among(name, "li div tr"))
                breaks = ADR_MAX(breaks, 1);
            continue;
        }
        for (breaks = out.size ? breaks : 0; breaks; breaks--)
            adr_buffer_byte(&out, '\n');
        if (!take_number(&html, &out))
            take(&html, ENTITIES, html.data[0] == '&' ? ADR_COUNT(ENTITIES) : 0, &out);
    }
    return adr_buffer_str(&out);
}
