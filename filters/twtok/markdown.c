#include "twtok/markdown.h"

#include "base/buffer.h"
#include "text/scan.h"

#define SIGNS "*_~`[]\\>#!" /* The first four open and close a stretch of text. */

/* An opening sign is written out, and blanked with NULs when its closing sign comes. So one pass
 * does it, and a sign without a partner stays. */
struct decoding {
    struct adr_str text;
    struct adr_buffer out;
    struct opener {
        size_t at, size;
    } marks[4], link;
    bool has_blanks;
};

static char byte_at(struct adr_str text, size_t at)
{
    return (char)(at < text.size ? text.data[at] : '\n');
}

static bool is_in_word(char c)
{
    return adr_is_letter(c) || adr_is_digit(c);
}

static void blank(struct decoding *decoding, struct opener *opener)
{
    memset(decoding->out.data + opener->at, 0, opener->size);
    opener->size = 0;
    decoding->has_blanks = true;
}

/* Each take_ function handles what stands at AT, and returns the place after it. */

static size_t take_as_it_is(struct decoding *decoding, size_t at, size_t end)
{
    adr_buffer_add(&decoding->out, adr_str_slice(decoding->text, at, end));
    return end;
}

/* "f**k", "@fern_oak_" and "2 * 3" have no emphasis. */
static size_t take_marks(struct decoding *decoding, size_t at)
{
    struct adr_str text = decoding->text;
    char mark = text.data[at], before = byte_at(text, at - 1);
    struct opener *opener = &decoding->marks[strchr(SIGNS, mark) - SIGNS];
    size_t end = at;

    while (byte_at(text, end) == mark)
        end++;
    char after = byte_at(text, end);

    if (opener->size && opener->size <= end - at && !adr_is_blank(before) && !is_in_word(after)) {
        blank(decoding, opener);
        return end;
    }
    if (end - at <= 3 && (mark != '~' || end - at == 2) &&
        (adr_is_blank(before) || adr_is_one_of(before, "*_~([\"'!.,:|")) &&
        (is_in_word(after) || (unsigned char)after >= 0x80 || adr_is_one_of(after, "*_[(\"'")))
        *opener = (struct opener){decoding->out.size, end - at};
    return take_as_it_is(decoding, at, end);
}

static size_t take_link_target(struct decoding *decoding, size_t at)
{
    struct adr_str text = decoding->text;
    size_t end = at + 2, depth = 1;

    if (!decoding->link.size || byte_at(text, at + 1) != '(')
        return take_as_it_is(decoding, at, at + 1);
    for (char c; depth && !adr_is_one_of(c = byte_at(text, end), " \n[]"); end++)
        depth += (size_t)((c == '(') - (c == ')'));
    /* In "[Zoloft](50mg)" the brackets hold no address. */
    if (depth || adr_span_without(adr_str_slice(text, at, end), "/|") == end - at)
        return take_as_it_is(decoding, at, at + 1);
    blank(decoding, &decoding->link);
    return end;
}

static size_t take_sign(struct decoding *decoding, size_t at)
{
    struct adr_str text = decoding->text;
    char sign = text.data[at], next = byte_at(text, at + 1);
    size_t end = at;

    switch (sign) {
    case '\\':
        return adr_is_one_of(next, SIGNS "-.+^") ? take_as_it_is(decoding, at + 1, at + 2)
                                                 : take_as_it_is(decoding, at, at + 1);
    case '[':
        decoding->link = (struct opener){decoding->out.size, 1};
        return take_as_it_is(decoding, at, at + 1);
    case ']':
        return take_link_target(decoding, at);
    case '>':
    case '!':
        return next == (sign == '>' ? '!' : '<') && (sign == '>' || byte_at(text, at + 2) != '3')
                   ? at + 2
                   : take_as_it_is(decoding, at, at + 1);
    case '#':
        while (byte_at(text, end) == '#')
            end++;
        return byte_at(text, at - 1) == '\n' && byte_at(text, end) == ' ' &&
                       !adr_is_digit(byte_at(text, end + 1))
                   ? end + 1
                   : take_as_it_is(decoding, at, end);
    default:
        return take_marks(decoding, at);
    }
}

static struct adr_str without_signs(struct adr_str text, struct adr_arena *arena)
{
    struct decoding decoding = {text, .out = {.arena = arena}};
    size_t kept = 0;

    adr_buffer_room(&decoding.out, text.size);
    for (size_t at = 0; at < text.size;) {
        size_t end = at + adr_span_without(adr_str_from(text, at), SIGNS "\n");

        at = take_as_it_is(&decoding, at, end);
        if (at < text.size && text.data[at] == '\n') {
            memset(decoding.marks, 0, sizeof decoding.marks);
            at = take_as_it_is(&decoding, at, at + 1);
        } else if (at < text.size) {
            at = take_sign(&decoding, at);
        }
    }
    if (!decoding.has_blanks)
        return adr_buffer_str(&decoding.out);
    for (struct adr_str rest = adr_buffer_str(&decoding.out), run; adr_str_cut(&rest, '\0', &run);
         kept += run.size)
        memmove(decoding.out.data + kept, run.data, run.size);
    return (struct adr_str){decoding.out.data, kept};
}

/* ">50mg" is more than 50 mg, ">!" starts a spoiler, and ">_<" is a face. */
static bool is_quoted(struct adr_str line, struct adr_str below, bool is_sure)
{
    line = adr_str_trim(line);
    char next = byte_at(line, 1);

    if (byte_at(line, 0) != '>' || adr_is_digit(next) || adr_is_one_of(next, "!=.<_:"))
        return false;
    return is_sure || adr_is_blank(next) || adr_is_one_of(byte_at(below, 0), "\r\n");
}

static struct adr_str without_quotations(struct adr_str text, bool is_sure, struct adr_arena *arena)
{
    struct adr_buffer out = {.arena = arena};
    bool has_quotation = false, follows_quotation = false;

    for (struct adr_str rest = text, line; adr_str_cut(&rest, '\n', &line);) {
        follows_quotation =
            is_quoted(line, rest, is_sure) || (follows_quotation && !adr_str_trim(line).size);
        has_quotation |= follows_quotation;
        if (follows_quotation)
            continue;
        adr_buffer_add(&out, line);
        adr_buffer_byte(&out, '\n');
    }
    struct adr_str own = adr_str_trim(adr_buffer_str(&out));

    return has_quotation && (own.size || is_sure) ? own : text;
}

struct adr_str adr_decode_markdown(struct adr_str text, bool is_sure, struct adr_arena *arena)
{
    /* Each construct has one of these, and most posts have none. */
    if (adr_span_without(text, "*_~`]\\>#") == text.size)
        return text;
    if (memchr(text.data, '>', text.size))
        text = without_quotations(text, is_sure, arena);
    return without_signs(text, arena);
}
