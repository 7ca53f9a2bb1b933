#include "json/reader.h"

#include "json/leap.h"

#ifdef __SSE2__
#include <emmintrin.h>
#endif

/* Each skip_ function returns the end of what it skipped, or NULL if the syntax is wrong. */

static inline const char *skip_blanks(const char *at, const char *end)
{
    while (at < end && (unsigned char)*at <= ' ' && adr_is_blank(*at))
        at++;
    return at;
}

/* Stops at a quote, a backslash or a control character. Most bytes of a dump pass through here. */
static inline const char *skip_plain(const char *at, const char *end)
{
#ifdef __SSE2__
    for (; end - at >= 16; at += 16) {
        __m128i bytes = _mm_loadu_si128((const __m128i *)at);
        __m128i control = _mm_cmpeq_epi8(_mm_min_epu8(bytes, _mm_set1_epi8(0x1f)), bytes);
        __m128i special = _mm_or_si128(_mm_cmpeq_epi8(bytes, _mm_set1_epi8('"')),
                                       _mm_cmpeq_epi8(bytes, _mm_set1_epi8('\\')));
        unsigned stops = (unsigned)_mm_movemask_epi8(_mm_or_si128(control, special));

        if (stops)
            return at + __builtin_ctz(stops);
    }
#endif
    while (at < end && *at != '"' && *at != '\\' && (unsigned char)*at >= ' ')
        at++;
    return at;
}

static inline __attribute__((always_inline)) const char *skip_string(const char *at,
                                                                     const char *end)
{
    if (at == end || *at != '"')
        return NULL;
    for (at++; at; at = adr_json_skip_escape(at, end)) {
        at = skip_plain(at, end);
        if (at < end && *at == '"')
            return at + 1;
    }
    return NULL;
}

static inline const char *skip_digits(const char *at, const char *end)
{
    const char *start = at;

    while (at < end && adr_is_digit(*at))
        at++;
    return at > start ? at : NULL;
}

static inline const char *skip_number(const char *at, const char *end)
{
    at += *at == '-';
    at = at < end && *at == '0' ? at + 1 : skip_digits(at, end);
    if (at && at < end && *at == '.')
        at = skip_digits(at + 1, end);
    if (at && at < end && (*at == 'e' || *at == 'E')) {
        at++;
        at = skip_digits(at + (at < end && (*at == '+' || *at == '-')), end);
    }
    return at;
}

static inline const char *skip_word(const char *at, const char *end, struct adr_str word)
{
    return adr_str_starts((struct adr_str){at, (size_t)(end - at)}, word) ? at + word.size : NULL;
}

static inline __attribute__((always_inline)) const char *skip_scalar(const char *at,
                                                                     const char *end)
{
    switch (*at) {
    case '"':
        return skip_string(at, end);
    case 't':
        return skip_word(at, end, ADR_STR("true"));
    case 'f':
        return skip_word(at, end, ADR_STR("false"));
    case 'n':
        return skip_word(at, end, ADR_STR("null"));
    default:
        return skip_number(at, end);
    }
}

/* Skips a key and its colon. */
static inline __attribute__((always_inline)) const char *
skip_key(const char *at, const char *end, struct adr_str *key, bool *is_plain)
{
    const char *start = skip_blanks(at, end);

    if (start == end || *start != '"')
        return NULL;
    at = skip_plain(start + 1, end);
    *is_plain = at < end && *at == '"';
    if (!(at = *is_plain ? at + 1 : skip_string(start, end)))
        return NULL;
    *key = (struct adr_str){start, (size_t)(at - start)};
    at = skip_blanks(at, end);
    return at < end && *at == ':' ? at + 1 : NULL;
}

/* A list such as [[0,8],[9,13]], as tokens are most of a record. NULL for anything else. */
static const char *skip_pairs(const char *at, const char *end)
{
    do {
        for (const char *before = "[,"; *before; before++) {
            at += *before == '[';
            if (end - at < 2 || *at++ != *before ||
                !(at = *at == '0' ? at + 1 : skip_digits(at, end)))
                return NULL;
        }
        if (end - at < 2 || *at++ != ']')
            return NULL;
    } while (*at == ',');
    return *at == ']' ? at + 1 : NULL;
}

static const char *skip_container(const char *at, const char *end, const char **fault)
{
    char closers[ADR_JSON_MAX_DEPTH - 1]; /* The walk itself is one level. */
    size_t depth = 0;
    struct adr_str key;

    while (at && (at = skip_blanks(at, end)) < end) {
        bool opens = *at == '{' || *at == '[';

        if (opens && depth == sizeof closers) {
            *fault = "JSON nested more than 256 deep";
            break;
        }
        if (opens)
            closers[depth++] = *at == '{' ? '}' : ']';
        at = opens ? at + 1 : skip_scalar(at, end);
        while (at && depth && (at = skip_blanks(at, end)) < end && *at == closers[depth - 1]) {
            at++;
            depth--;
            opens = false;
        }
        if (!at || !depth)
            return at;
        if (!opens && (at == end || *at++ != ','))
            break;
        if (closers[depth - 1] == '}')
            at = skip_key(at, end, &key, &(bool){0});
    }
    return NULL;
}

static inline const char *skip_value(const char *at, const char *end, struct adr_json_walk *walk)
{
    if (at == end)
        return NULL;
    if (*at != '{' && *at != '[')
        return skip_scalar(at, end);
    const char *past = *at == '{' ? adr_json_leap(at, end, walk->is_checked) : skip_pairs(at, end);

    return past ? past : skip_container(at, end, &walk->fault);
}

struct adr_json_walk adr_json_walk(struct adr_str text)
{
    text = adr_str_trim(text);
    if (!adr_json_is_object(text) && !adr_json_is_array(text))
        return (struct adr_json_walk){.fault = "not a JSON object"};
    return (struct adr_json_walk){
        .at = text.data + 1, .end = text.data + text.size, .closer = *text.data == '{' ? '}' : ']'};
}

struct adr_json_walk adr_json_walk_again(struct adr_str value)
{
    struct adr_json_walk walk = adr_json_walk(value);

    walk.is_checked = true;
    return walk;
}

bool adr_json_next(struct adr_json_walk *walk)
{
    if (!walk->at)
        return false;
    const char *end = walk->end, *at = skip_blanks(walk->at, end);

    walk->at = NULL;
    if (at < end && *at == walk->closer) {
        walk->fault = at + 1 < end ? "more text after the JSON value" : NULL;
        return false;
    }
    if (walk->started)
        at = at < end && *at == ',' ? at + 1 : NULL;
    if (at && walk->closer == '}')
        at = skip_key(at, end, &walk->key, &walk->has_plain_key);
    if (at) {
        at = skip_blanks(at, end);
        walk->at = skip_value(at, end, walk);
    }
    if (!at || !walk->at) {
        if (!walk->fault)
            walk->fault = end[-1] == walk->closer ? "not valid JSON" : "JSON that is cut short";
        return false;
    }
    walk->value = (struct adr_str){at, (size_t)(walk->at - at)};
    return walk->started = true;
}

static inline size_t find_name(struct adr_str name, const struct adr_str *names, size_t count)
{
    size_t i = 0;

    while (i < count && (name.size != names[i].size || name.data[0] != names[i].data[0] ||
                         !adr_str_equal(name, names[i])))
        i++;
    return i;
}

size_t adr_json_which(struct adr_str key, const struct adr_str *names, size_t count)
{
    size_t found = find_name(adr_str_slice(key, 1, key.size - 1), names, count);

    if (found == count && memchr(key.data, '\\', key.size)) {
        struct adr_arena arena = {0};

        found = find_name(adr_json_string(key, &arena), names, count);
        adr_arena_release(&arena);
    }
    return found;
}

const char *adr_json_pick(struct adr_str object, const struct adr_str *names, size_t count,
                          struct adr_str *values)
{
    struct adr_json_walk member = adr_json_walk(object);

    for (size_t i = 0; i < count; i++)
        values[i] = (struct adr_str){0};
    if (member.closer != '}')
        return "not a JSON object";
    while (adr_json_next(&member)) {
        size_t which = adr_json_which(member.key, names, count);

        if (which < count && member.value.data[0] != 'n')
            values[which] = member.value;
    }
    return member.fault;
}

struct adr_str adr_json_get(struct adr_str object, const char *name)
{
    struct adr_str wanted = adr_str_of(name), value;

    adr_json_pick(object, &wanted, 1, &value);
    return value;
}
