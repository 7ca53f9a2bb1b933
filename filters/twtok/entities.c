#include "twtok/entities.h"

#include <stdlib.h>
#include <utf8proc.h>

enum { LONGEST_NAME = 8, REPLACEMENT = 0xfffd };

/* HTML 4's names, less its Greek and mathematics. Each run names consecutive characters. */
static const struct {
    int first;
    const char *names;
} RUNS[] = {
    {'"', "quot - - - amp apos"},
    {'<', "lt - gt"},
    {0xa0,
     "nbsp iexcl cent pound curren yen brvbar sect uml copy ordf laquo not shy reg macr deg "
     "plusmn sup2 sup3 acute micro para middot cedil sup1 ordm raquo frac14 frac12 frac34 "
     "iquest Agrave Aacute Acirc Atilde Auml Aring AElig Ccedil Egrave Eacute Ecirc Euml "
     "Igrave Iacute Icirc Iuml ETH Ntilde Ograve Oacute Ocirc Otilde Ouml times Oslash Ugrave "
     "Uacute Ucirc Uuml Yacute THORN szlig agrave aacute acirc atilde auml aring aelig ccedil "
     "egrave eacute ecirc euml igrave iacute icirc iuml eth ntilde ograve oacute ocirc otilde "
     "ouml divide oslash ugrave uacute ucirc uuml yacute thorn yuml"},
    {0x2013, "ndash mdash - - - lsquo rsquo sbquo - ldquo rdquo bdquo - dagger Dagger bull - - - "
             "hellip"},
    {0x2002, "ensp emsp - - - - - thinsp - - zwnj zwj lrm rlm"},
    {0x152, "OElig oelig"},
    {0x3b1, "alpha beta gamma delta - - - - - - - mu"},
    {0x20ac, "euro"},
    {0x2122, "trade"},
    {0x2190, "larr uarr rarr darr"},
    {0x2264, "le ge"},
    {0x2665, "hearts"},
};

static int named(struct adr_str name)
{
    for (size_t i = 0; i < ADR_COUNT(RUNS); i++) {
        struct adr_str names = adr_str_of(RUNS[i].names), known;

        for (int code = RUNS[i].first; adr_str_cut(&names, ' ', &known); code++)
            if (adr_str_equal(known, name))
                return code;
    }
    return 0;
}

/* Old pages number Windows-1252's quotes and dashes, and browsers follow them. */
static int numbered(struct adr_str digits)
{
    static const int FROM_145[] = {0x2018, 0x2019, 0x201c, 0x201d, 0x2022, 0x2013, 0x2014};
    bool is_hex = adr_lower(digits.data[0]) == 'x';
    char *end;
    long code = strtol(digits.data + is_hex, &end, is_hex ? 16 : 10); /* A semicolon ends it. */

    if (end != digits.data + digits.size || digits.size == is_hex)
        return 0;
    if (code >= 145 && code < 145 + (long)ADR_COUNT(FROM_145))
        return FROM_145[code - 145];
    return code > 0 && code <= 0x10ffff && utf8proc_codepoint_valid((int32_t)code) ? (int)code
                                                                                   : REPLACEMENT;
}

int adr_take_entity(struct adr_str *text)
{
    if (text->size < 4 || text->data[0] != '&')
        return 0;
    size_t start = 1 + (text->data[1] == '#'), end = start;

    while (end < ADR_MIN(text->size, start + LONGEST_NAME) &&
           (adr_is_letter(text->data[end]) || adr_is_digit(text->data[end])))
        end++;
    if (end == start || end == text->size || text->data[end] != ';')
        return 0;
    int code = (start == 1 ? named : numbered)(adr_str_slice(*text, start, end));

    if (code)
        *text = adr_str_from(*text, end + 1);
    return code;
}

void adr_put_character(struct adr_buffer *out, int code)
{
    uint8_t *room = (uint8_t *)adr_buffer_room(out, 4);

    out->size += (size_t)utf8proc_encode_char(code, room);
}

struct adr_str adr_decode_entities(struct adr_str text, struct adr_arena *arena)
{
    struct adr_buffer out = {.arena = arena};

    for (const char *sign; text.size && (sign = memchr(text.data, '&', text.size));) {
        size_t before = (size_t)(sign - text.data);

        adr_buffer_room(&out, text.size);
        adr_buffer_add(&out, adr_str_slice(text, 0, before));
        text = adr_str_from(text, before);
        if (adr_str_starts(text, ADR_STR("&amp;")) || adr_str_starts(text, ADR_STR("&lt;")) ||
            adr_str_starts(text, ADR_STR("&gt;"))) {
            adr_buffer_byte(&out, (char)adr_take_entity(&text));
        } else {
            adr_buffer_byte(&out, '&');
            text = adr_str_from(text, 1);
        }
    }
    if (!out.size)
        return text;
    adr_buffer_add(&out, text);
    return adr_buffer_str(&out);
}
