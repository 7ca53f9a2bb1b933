#include "json/values.h"

#include "text/scan.h"

#include <math.h>
#include <stdint.h>
#include <stdlib.h>
#include <utf8proc.h>

enum { REPLACEMENT = 0xfffd, HIGH_SURROGATE = 0xd800, LOW_SURROGATE = 0xdc00, SURROGATES = 0x400 };

/* Takes one UTF-16 unit from TEXT: a \u escape, or a surrogate that its writer left as three
 * raw bytes (CESU-8). -1 if TEXT starts with neither. */
static int32_t take_unit(struct adr_str *text)
{
    const unsigned char *bytes = (const unsigned char *)text->data;
    int32_t unit = 0;

    if (adr_str_starts(*text, ADR_STR("\\u"))) {
        for (int i = 2; i < 6; i++)
            unit = unit << 4 | (bytes[i] <= '9' ? bytes[i] - '0' : (bytes[i] | 0x20) - 'a' + 10);
        *text = adr_str_from(*text, 6);
        return unit;
    }
    if (text->size < 3 || bytes[0] != 0xed || (bytes[1] & 0xe0) != 0xa0 || bytes[2] >> 6 != 2)
        return -1;
    *text = adr_str_from(*text, 3);
    return 0xd000 | (bytes[1] & 0x3f) << 6 | (bytes[2] & 0x3f);
}

static int32_t take_code_point(struct adr_str *text)
{
    int32_t unit = take_unit(text);

    if (unit < HIGH_SURROGATE || unit >= LOW_SURROGATE + SURROGATES)
        return unit ? unit : REPLACEMENT;
    struct adr_str rest = *text;
    int32_t low = take_unit(&rest) - LOW_SURROGATE;
    if (unit >= LOW_SURROGATE || low < 0 || low >= SURROGATES)
        return REPLACEMENT;
    *text = rest;
    return 0x10000 + (unit - HIGH_SURROGATE) * SURROGATES + low;
}

struct adr_str adr_json_string(struct adr_str value, struct adr_arena *arena)
{
    static const char ESCAPES[] = "\"\\/bfnrt", MEANINGS[] = "\"\\/\b\f\n\r\t";

    if (!adr_json_is_string(value))
        return (struct adr_str){0};
    struct adr_str text = adr_str_slice(value, 1, value.size - 1);
    if (adr_span_without(text, "\\\xed") == text.size)
        return text;

    char *decoded = adr_arena_alloc(arena, text.size, 1); /* Decoding never lengthens. */
    size_t size = 0;
    for (;;) {
        size_t plain = adr_span_without(text, "\\\xed");

        memcpy(decoded + size, text.data, plain);
        size += plain;
        if (!(text = adr_str_from(text, plain)).size)
            break;
        char byte = text.data[0];
        int32_t code = take_code_point(&text);

        if (code >= 0) {
            size += (size_t)utf8proc_encode_char(code, (uint8_t *)decoded + size);
        } else if (byte == '\\') {
            decoded[size++] = MEANINGS[strchr(ESCAPES, text.data[1]) - ESCAPES];
            text = adr_str_from(text, 2);
        } else {
            decoded[size++] = byte;
            text = adr_str_from(text, 1);
        }
    }
    return (struct adr_str){decoded, size};
}

bool adr_json_number(struct adr_str value, double *number)
{
    if (!value.size || (!adr_is_digit(value.data[0]) && value.data[0] != '-'))
        return false;
    *number = strtod(value.data, NULL); /* A walk saw the character that ends it. */
    return isfinite(*number);
}

bool adr_json_index(struct adr_str value, size_t *index)
{
    size_t digits = 0, whole = 0;
    double number;

    for (; digits < ADR_MIN(value.size, 9) && adr_is_digit(value.data[digits]); digits++)
        whole = whole * 10 + (size_t)(value.data[digits] - '0');
    if (digits && digits == value.size) {
        *index = whole;
        return true;
    }
    /* Data frames write 17 as 17.0. */
    if (!adr_json_number(value, &number) || number < 0 || number > 1e9 || number != floor(number))
        return false;
    *index = (size_t)number;
    return true;
}
