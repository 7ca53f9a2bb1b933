#include "json/writer.h"

#include <math.h>
#include <stdio.h>

static void separate(struct adr_buffer *out)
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
    enum { BLOCK = 16 };
    size_t size = 0;

    for (; size + BLOCK <= text.size; size += BLOCK) {
        unsigned char awkward = 0;

        for (size_t i = size; i < size + BLOCK; i++)
            awkward |= (unsigned char)(((unsigned char)(text.data[i] - ' ') >= 0x7f - ' ') |
                                       (text.data[i] == '"') | (text.data[i] == '\\'));
        if (awkward)
            break;
        memcpy(*at + size, text.data + size, BLOCK);
    }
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

    adr_json_open(out, '"');
    char *at = adr_buffer_room(out, 6 * text.size + 1);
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
