#include "stream/json_framer.h"

#include "text/scan.h"
#include "text/utf8.h"

#include "json/leap.h"

#include <stdint.h>

static void count_column(struct adr_json_framer *json, char c)
{
    json->column = c == '\n'                                     ? 0
                   : json->column != SIZE_MAX && adr_is_blank(c) ? json->column + 1
                                                                 : SIZE_MAX;
}

static struct adr_open_value *innermost(struct adr_json_framer *json)
{
    return &json->open[json->open_count];
}

static void open_value(struct adr_json_framer *json, struct adr_str start, char bracket)
{
    struct adr_json_opener *opener = json->opener;
    const void *format =
        opener ? opener->open(opener, json->open_count ? innermost(json)->format : opener->format,
                              start)
               : NULL;

    json->open[++json->open_count] = (struct adr_open_value){format, bracket == '{' ? '}' : ']'};
    json->framer.unfinished = json->open[1].closer == ']' ? "the JSON array is cut short"
                                                          : "the JSON object is cut short";
    json->place = ADR_BETWEEN;
}

static size_t skip_gap(struct adr_json_framer *json, struct adr_str text)
{
    size_t at = 0;

    for (; at < text.size; at++) {
        char c = text.data[at];

        if (c == '[' && !json->open_count) {
            open_value(json, (struct adr_str){0}, c);
        } else if (json->open_count && c == innermost(json)->closer) {
            json->framer.unfinished = --json->open_count ? json->framer.unfinished : NULL;
        } else if (!adr_is_blank(c) && c != ',' && c != ';' && !adr_is_one_of(c, ADR_BOM.data)) {
            break;
        }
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

        if (json->in_string && !json->escaped && !adr_is_one_of(c, "\"\\\n")) {
            at += adr_span_without(adr_str_from(text, at), "\"\\\n") - 1;
            continue;
        }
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

/* Either a run of members that are neither lists nor objects, or one member that is. */
static size_t scan_members(struct adr_json_framer *json, struct adr_str text, size_t at)
{
    enum { LONGEST_RUN = 1 << 20 };

    for (; at < text.size && !json->depth; at++) {
        char c = text.data[at];

        if (!json->in_string && adr_is_one_of(c, "{[")) {
            if (json->last_comma)
                return json->last_comma;
            json->value_start = at;
            break;
        }
        if (!json->in_string && at &&
            (c == '}' || (c == ',' && (at > LONGEST_RUN || json->is_refused))))
            return at;
        json->last_comma = c == ',' && !json->in_string ? at : json->last_comma;
        json->in_string ^= c == '"' && !json->escaped;
        json->escaped = c == '\\' && !json->escaped;
    }
    return scan_value(json, text, at);
}

static void begin_piece(struct adr_json_framer *json, char first)
{
    json->place = innermost(json)->closer == '}' ? ADR_IN_MEMBERS
                  : adr_is_one_of(first, "{[")   ? ADR_IN_VALUE
                                                 : ADR_IN_OTHER_TEXT;
    json->indent = json->place == ADR_IN_MEMBERS ? SIZE_MAX : json->column;
    json->depth = json->last_comma = json->value_start = 0;
    json->in_string = json->escaped = json->is_refused = false;
}

static size_t scan(struct adr_json_framer *json, struct adr_str text, size_t seen)
{
    if (json->place == ADR_IN_VALUE && !seen && !json->is_refused && text.data[0] == '{') {
        const char *end = adr_json_leap(text.data, text.data + text.size, false);

        if (end) {
            json->column = SIZE_MAX;
            return (size_t)(end - text.data);
        }
    }
    return (json->place == ADR_IN_VALUE     ? scan_value
            : json->place == ADR_IN_MEMBERS ? scan_members
                                            : scan_other_text)(json, text, seen);
}

static struct adr_piece cut(struct adr_framer *framer, struct adr_str text, size_t seen, bool ended)
{
    enum { LONGEST_KEY = 1024 };
    struct adr_json_framer *json = (struct adr_json_framer *)framer;

    if (json->place == ADR_BETWEEN) {
        size_t gap = skip_gap(json, text);

        if (gap)
            return (struct adr_piece){gap, .is_gap = true};
        begin_piece(json, text.data[0]);
    }
    size_t size = scan(json, text, seen), start = json->value_start;

    if ((size ? size : text.size) > ADR_MAX_LINE) {
        if (json->opener && !json->is_refused && json->open_count < ADR_MAX_OPEN_VALUES &&
            start < LONGEST_KEY && json->place != ADR_IN_OTHER_TEXT &&
            adr_is_one_of(text.data[start], "{[")) {
            open_value(json, adr_str_slice(text, 0, start + 1), text.data[start]);
            return (struct adr_piece){start + 1, .is_gap = true};
        }
        json->is_refused = true;
        json->last_comma = 0;
    }
    if (size && json->place == ADR_IN_MEMBERS && !start && !json->is_refused)
        json->opener->see_members(json->opener, innermost(json)->format,
                                  adr_str_slice(text, 0, size));
    if (size)
        json->place = ADR_BETWEEN;
    return (struct adr_piece){size || !ended ? size : text.size,
                              .format = json->open_count || !json->opener ? innermost(json)->format
                                                                          : json->opener->format};
}

struct adr_json_framer adr_json_framer_new(void)
{
    return (struct adr_json_framer){.framer = {.cut = cut}};
}
