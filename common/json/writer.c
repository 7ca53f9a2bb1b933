#include "json/writer.h"

#include <math.h>
#include <stdio.h>
#ifdef __SSE2__
#include <emmintrin.h>
#endif

static inline void separate(struct adr_buffer *out)
{
    char last = (char)(out->size ? out->data[out->size - 1] : '\n');

    if (last != '{' && last != '[' && last != ':' && last != '\n')
        adr_buffer_byte(out, ',');
}

void adr_json_open(struct adr_buffer *out, char bracket)
{
    separate(out);
    adr_buffer_byte(out, bracket);
}

void adr_json_put_key(struct adr_buffer *out, const char *name)
{
    adr_json_open(out, '"');
    adr_buffer_add(out, adr_str_of(name));
    adr_buffer_add(out, ADR_STR("\":"));
}

void adr_json_put_raw(struct adr_buffer *out, struct adr_str json)
{
    separate(out);
    adr_buffer_add(out, json);
}

/* The code point at the start of TEXT if it needs an escape, else -1. Beyond what JSON demands,
 * these are the characters that some readers take for line ends or terminals for commands. */
static int awkward_code(struct adr_str text)
{
    const unsigned char *bytes = (const unsigned char *)text.data;

    if (bytes[0] < 0x80)
        return bytes[0] < ' ' || adr_is_one_of(text.data[0], "\"\\\x7f") ? bytes[0] : -1;
    if (bytes[0] == 0xc2 && text.size > 1 && bytes[1] < 0xa0)
        return bytes[1];
    if (bytes[0] == 0xe2 && text.size > 2 && bytes[1] == 0x80 && (bytes[2] & 0xfe) == 0xa8)
        return 0x2000 + bytes[2] - 0x80;
    return -1;
}

/* Copies the run of ordinary ASCII that TEXT starts with, a block at a time. Returns its size. */
static inline size_t copy_plain(struct adr_str text, char **at)
{
    size_t size = 0;

#ifdef __SSE2__
    /* The last block overlaps the one before it. */
    for (size_t start; text.size >= 16 && size < text.size; size = start + 16) {
        start = ADR_MIN(size, text.size - 16);
        __m128i bytes = _mm_loadu_si128((const __m128i *)(text.data + start));
        __m128i special = _mm_or_si128(_mm_cmpeq_epi8(bytes, _mm_set1_epi8('"')),
                                       _mm_cmpeq_epi8(bytes, _mm_set1_epi8('\\')));
        int awkward = _mm_movemask_epi8(
            _mm_or_si128(special, _mm_cmplt_epi8(_mm_add_epi8(bytes, _mm_set1_epi8(1)),
                                                 _mm_set1_epi8(' ' + 1))));

        _mm_storeu_si128((__m128i *)(*at + start), bytes);
        if (awkward) {
            size = start + (size_t)__builtin_ctz((unsigned)awkward);
            break;
        }
    }
#endif
    for (; size < text.size && text.data[size] >= ' ' && text.data[size] < 0x7f &&
           text.data[size] != '"' && text.data[size] != '\\';
         size++)
        (*at)[size] = text.data[size];
    *at += size;
    return size;
}

void adr_json_put_string(struct adr_buffer *out, struct adr_str text)
{
    static const char SPECIAL[] = "\"\\\n\r\t", ESCAPES[] = "\"\\nrt";

    adr_buffer_room(out, 6 * text.size + 3);
    separate(out);
    char *at = out->data + out->size;

    *at++ = '"';
    for (size_t i = copy_plain(text, &at); i < text.size;
         i += 1 + copy_plain(adr_str_from(text, i + 1), &at)) {
        char byte = text.data[i];
        int code = awkward_code(adr_str_from(text, i));

        if (code < 0) {
            *at++ = byte;
        } else if (adr_is_one_of(byte, SPECIAL)) {
            *at++ = '\\';
            *at++ = ESCAPES[strchr(SPECIAL, byte) - SPECIAL];
        } else {
            at += snprintf(at, 7, "\\u%04x", (unsigned)code & 0xffff);
            i += (size_t)(code >= 0x80) + (code >= 0x800);
        }
    }
    *at++ = '"';
    out->size = (size_t)(at - out->data);
}

void adr_json_put_count(struct adr_buffer *out, uint64_t count)
{
    separate(out);
    char *end = adr_put_digits(adr_buffer_room(out, 20), count);
    out->size = (size_t)(end - out->data);
}

void adr_json_put_score(struct adr_buffer *out, double score)
{
    char digits[32];

    if (!(fabs(score) < 1e15)) {
        adr_json_put_raw(out, ADR_STR("null"));
        return;
    }
    size_t size = (size_t)snprintf(digits, sizeof digits, "%.4f", score);
    while (digits[size - 1] == '0')
        size--;
    adr_json_put_raw(out, (struct adr_str){digits, size - (digits[size - 1] == '.')});
}

void adr_json_put_member(struct adr_buffer *out, struct adr_str key, struct adr_str json)
{
    adr_json_put_raw(out, key);
    adr_buffer_byte(out, ':');
    adr_buffer_add(out, json);
}

void adr_json_put_text(struct adr_buffer *out, const char *name, struct adr_str text)
{
    if (!text.data)
        return;
    adr_json_put_key(out, name);
    adr_json_put_string(out, text);
}

void adr_json_put_number(struct adr_buffer *out, const char *name, uint64_t count)
{
    adr_json_put_key(out, name);
    adr_json_put_count(out, count);
}

void adr_json_put_flag(struct adr_buffer *out, const char *name, bool flag)
{
    adr_json_put_key(out, name);
    adr_json_put_raw(out, flag ? ADR_STR("true") : ADR_STR("false"));
}
