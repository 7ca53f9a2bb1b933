#include "twtok/html.h"

#include "text/scan.h"
#include "twtok/entities.h"

enum { LONGEST_TAG = 4096, NO_BREAK_SPACE = 0xa0, SOFT_HYPHEN = 0xad, ZERO_WIDTH_SPACE = 0x200b };

#define PARAGRAPHS "p blockquote quote pre ul ol h1 h2 h3 h4 h5 h6 table hr"
#define LINES "li div tr td th dd dt section article"
#define INLINE "br a b i u s em strong span img font sup sub del ins strike code small big mark wbr"
#define OTHERS "blockquote quote script style"

struct tag {
    struct adr_str name;
    size_t size; /* 0 if there is none. */
    bool closes;
};

struct decoding {
    struct adr_buffer out;
    size_t breaks; /* Owed, if more text comes. */
    /* What others wrote is taken back when its tag closes, so an unclosed one loses nothing. */
    size_t others_depth, others_start;
};

static bool is_common(struct adr_str name, char opener)
{
    if (opener == '[')
        return adr_str_among(name, "quote b i u url img color size font");
    return !adr_str_among(name, "quote") &&
           adr_str_among(name,
                         INLINE " " PARAGRAPHS " " LINES " script style tbody thead html body");
}

/* A quoted attribute may hold a '>'. */
static struct tag tag_at(struct adr_str text, bool is_sure)
{
    char opener = text.data[0], closer = opener == '<' ? '>' : ']';
    struct tag tag = {.closes = text.size > 1 && text.data[1] == '/'};
    size_t start = 1 + tag.closes, at = start, limit = ADR_MIN(text.size, LONGEST_TAG);
    bool is_quoted = false, has_value = false, has_word = false;

    if (opener == '<' && adr_str_starts(text, ADR_STR("<!--"))) {
        const char *end = memmem(text.data, limit, "-->", 3);

        return (struct tag){.size = end ? (size_t)(end - text.data) + 3 : 0};
    }
    while (at < limit &&
           (adr_is_letter(text.data[at]) || (at > start && adr_is_digit(text.data[at]))))
        at++;
    tag.name = adr_str_slice(text, start, at);
    if (!tag.name.size || (!is_sure && !is_common(tag.name, opener)))
        return tag;
    for (; at < limit && (is_quoted || (text.data[at] != closer && text.data[at] != opener));
         at++) {
        is_quoted ^= text.data[at] == '"';
        has_value |= text.data[at] == '=';
        has_word |= !adr_is_one_of(text.data[at], " /");
    }
    /* "<a week and then >" is no tag, and "[url](...)" is Markdown. */
    if (at < limit && text.data[at] == closer && (is_sure || has_value || !has_word) &&
        (opener == '<' || !adr_str_starts(adr_str_from(text, at), ADR_STR("]("))))
        tag.size = at + 1;
    return tag;
}

static void follow_tag(struct decoding *decoding, struct tag tag)
{
    if (adr_str_among(tag.name, "br"))
        decoding->breaks++;
    else if (adr_str_among(tag.name, PARAGRAPHS))
        decoding->breaks = ADR_MAX(decoding->breaks, 2);
    else if (adr_str_among(tag.name, LINES))
        decoding->breaks = ADR_MAX(decoding->breaks, 1);
    if (!adr_str_among(tag.name, OTHERS))
        return;
    if (!tag.closes && !decoding->others_depth++)
        decoding->others_start = decoding->out.size;
    else if (tag.closes && decoding->others_depth && !--decoding->others_depth)
        decoding->out.size = decoding->others_start;
}

static void pay_breaks(struct decoding *decoding)
{
    for (; decoding->breaks; decoding->breaks--)
        if (decoding->out.size)
            adr_buffer_byte(&decoding->out, '\n');
}

static struct adr_str decode(struct adr_str text, bool is_sure, struct adr_arena *arena)
{
    struct decoding decoding = {.out = {.arena = arena}};

    adr_buffer_room(&decoding.out, text.size);
    while (text.size) {
        bool may_be_tag = text.data[0] == '<' || (text.data[0] == '[' && !is_sure);
        struct tag tag = may_be_tag ? tag_at(text, is_sure) : (struct tag){0};
        int code;

        if (tag.size) {
            follow_tag(&decoding, tag);
            text = adr_str_from(text, tag.size);
            continue;
        }
        pay_breaks(&decoding);
        if (!(code = adr_take_entity(&text))) {
            size_t size = 1 + adr_span_without(adr_str_from(text, 1), "&<[");

            adr_buffer_add(&decoding.out, adr_str_slice(text, 0, size));
            text = adr_str_from(text, size);
        } else if (is_sure || (code != ZERO_WIDTH_SPACE && code != SOFT_HYPHEN)) {
            adr_put_character(&decoding.out, code == NO_BREAK_SPACE && !is_sure ? ' ' : code);
        }
    }
    return adr_buffer_str(&decoding.out);
}

struct adr_str adr_decode_html(struct adr_str html, struct adr_arena *arena)
{
    return decode(html, true, arena);
}

struct adr_str adr_decode_stray_html(struct adr_str text, struct adr_arena *arena)
{
    return adr_span_without(text, "&<[") < text.size ? decode(text, false, arena) : text;
}
