#include "twtok/python.h"

#include "text/utf8.h"
#include "twtok/entities.h"

#include "json/reader.h"
#include "json/writer.h"

#include <stdlib.h>
#include <utf8proc.h>

/* Takes what follows a backslash. In bytes, \xe9 is a byte; in a string it is a character. */
static void take_escape(struct adr_str *text, bool is_bytes, struct adr_buffer *out)
{
    char kind = text->data[0], digits[9] = {0}, *end;
    size_t size = kind == 'x' ? 2 : kind == 'u' ? 4 : kind == 'U' ? 8 : 0;

    *text = adr_str_from(*text, 1);
    memcpy(digits, text->data, ADR_MIN(size, text->size));
    long code = strtol(digits, &end, 16);

    if (!size || end != digits + size) {
        adr_buffer_byte(out, (char)(kind == 'n'   ? '\n'
                                    : kind == 'r' ? '\r'
                                    : kind == 't' ? '\t'
                                                  : kind));
        return;
    }
    *text = adr_str_from(*text, size);
    if (is_bytes && kind == 'x' && code > 0)
        adr_buffer_byte(out, (char)code);
    else
        adr_put_character(out, code > 0 && code <= 0x10ffff && utf8proc_codepoint_valid((int)code)
                                   ? (int)code
                                   : 0xfffd);
}

/* Takes the quoted string that TEXT starts with. Absent if it does not end. */
static struct adr_str take_string(struct adr_str *text, bool is_bytes, struct adr_arena *arena)
{
    struct adr_buffer out = {.arena = arena};
    char quote = text->data[0];

    for (*text = adr_str_from(*text, 1); text->size;) {
        char c = text->data[0];

        *text = adr_str_from(*text, 1);
        if (c == quote)
            return adr_buffer_str(&out);
        if (c == '\\' && text->size)
            take_escape(text, is_bytes, &out);
        else
            adr_buffer_byte(&out, c);
    }
    return (struct adr_str){0};
}

struct adr_str adr_decode_python_bytes(struct adr_str text, struct adr_arena *arena)
{
    if (text.size < 3 || text.data[0] != 'b' || !adr_is_one_of(text.data[1], "'\""))
        return text;
    struct adr_str rest = adr_str_from(text, 1), bytes = take_string(&rest, true, arena);

    return bytes.data && !adr_str_trim(rest).size && adr_utf8_valid(bytes) ? bytes : text;
}

static bool is_json(struct adr_str text)
{
    struct adr_json_walk walk = adr_json_walk(text);

    while (adr_json_next(&walk))
        continue;
    return !walk.fault;
}

struct adr_str adr_json_in_text(struct adr_str text, struct adr_arena *arena)
{
    struct adr_buffer json = {.arena = arena};

    text = adr_str_trim(text);
    if (text.size < 2 || !adr_is_one_of(text.data[0], "[{") ||
        !adr_is_one_of(text.data[text.size - 1], "]}"))
        return (struct adr_str){0};
    if (is_json(text))
        return text;
    while (text.size) {
        size_t size = 0;

        while (size < text.size && adr_is_letter(text.data[size]))
            size++;
        struct adr_str word = adr_str_slice(text, 0, ADR_MAX(size, 1));

        if (adr_is_one_of(text.data[0], "'\"")) {
            struct adr_buffer string = {.arena = arena};

            if (!(word = take_string(&text, false, arena)).data)
                return word;
            adr_json_put_string(&string, word);
            adr_buffer_add(&json, adr_buffer_str(&string));
            continue;
        }
        adr_buffer_add(&json, adr_str_among(word, "none nan") ? ADR_STR("null")
                              : adr_str_is(word, "True")      ? ADR_STR("true")
                              : adr_str_is(word, "False")     ? ADR_STR("false")
                                                              : word);
        text = adr_str_from(text, word.size);
    }
    return is_json(adr_buffer_str(&json)) ? adr_buffer_str(&json) : (struct adr_str){0};
}
