#include "stream/json_framer.h"

#include "text/utf8.h"

#include <stdint.h>

static void count_column(struct adr_json_framer *json, char c)
{
    json->column = c == '\n'                                     ? 0
                   : json->column != SIZE_MAX && adr_is_blank(c) ? json->column + 1
                                                                 : SIZE_MAX;
}

static size_t skip_gap(struct adr_json_framer *json, struct adr_str text)
{
    size_t at = 0;

    for (; at < text.size; at++) {
        char c = text.data[at];

        if (c == (json->framer.unfinished ? ']' : '['))
            json->framer.unfinished = c == '[' ? "the JSON array is cut short" : NULL;
        else if (!adr_is_blank(c) && c != ',' && c != ';' && !adr_is_one_of(c, ADR_BOM.data))
            break;
        count_column(json, c);
    }
    return at;
}

/* Whether C is the start of the next value, and so this one is cut short. */
static bool starts_afresh(const struct adr_json_framer *json, char c)
{
    return c == '{' && json->column != SIZE_MAX && json->column == json->indent &&
           !adr_is_one_of(json->last, "[,:");
}

/* Returns the size of the value, or 0 if it goes on. */
static size_t scan_value(struct adr_json_framer *json, struct adr_str text, size_t at)
{
    for (; at < text.size; at++) {
        char c = text.data[at];

        if (json->in_string) {
            json->in_string = c != '\n' && (c != '"' || json->escaped);
            json->escaped = c == '\\' && !json->escaped;
            json->column = c == '\n' ? 0 : SIZE_MAX;
            continue;
        }
        if (json->depth && at && starts_afresh(json, c))
            return at;
        count_column(json, c);
        if (!adr_is_blank(c))
            json->last = c;
        json->in_string = c == '"';
        json->depth += c == '{' || c == '[';
        if ((c == '}' || c == ']') && --json->depth == 0)
            return at + 1;
    }
    return 0;
}

/* To the end of the line; in an array, no further than the next comma. */
static size_t scan_other_text(struct adr_json_framer *json, struct adr_str text, size_t at)
{
    for (; at < text.size; at++) {
        char c = text.data[at];

        if (at && json->framer.unfinished && !json->in_string && adr_is_one_of(c, ",]"))
            return at;
        json->in_string ^= c == '"' && !json->escaped;
        json->escaped = c == '\\' && !json->escaped;
        count_column(json, c);
        if (c == '\n')
            return at + 1;
    }
    return 0;
}

static struct adr_piece cut(struct adr_framer *framer, struct adr_str text, size_t seen, bool ended)
{
    struct adr_json_framer *json = (struct adr_json_framer *)framer;

    if (json->place == ADR_BETWEEN) {
        size_t gap = skip_gap(json, text);

        if (gap)
            return (struct adr_piece){gap, .is_gap = true};
        json->place = adr_is_one_of(text.data[0], "{[") ? ADR_IN_VALUE : ADR_IN_OTHER_TEXT;
        json->indent = json->column;
        json->depth = 0;
        json->in_string = json->escaped = false;
    }
    size_t size = (json->place == ADR_IN_VALUE ? scan_value : scan_other_text)(json, text, seen);

    if (size)
        json->place = ADR_BETWEEN;
    return (struct adr_piece){.size = size || !ended ? size : text.size};
}

struct adr_json_framer adr_json_framer_new(void)
{
    return (struct adr_json_framer){.framer = {.cut = cut}};
}
