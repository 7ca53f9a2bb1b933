#include "text/masking.h"

#include "text/tokens.h"

static bool is_name_byte(char c)
{
    return adr_is_letter(c) || adr_is_digit(c) || c == '_';
}

/* Past "fern", "fern.bsky.social" or "fern@some-host.example". */
static size_t skip_name(struct adr_str text, size_t at)
{
    while (at < text.size && (is_name_byte(text.data[at]) ||
                              (at + 1 < text.size && adr_is_one_of(text.data[at], ".-+@") &&
                               is_name_byte(text.data[at + 1]))))
        at++;
    return at;
}

static size_t skip_to_blank(struct adr_str text, size_t at)
{
    while (at < text.size && !adr_is_blank(text.data[at]) && !adr_is_one_of(text.data[at], "\"<>"))
        at++;
    while (adr_is_one_of(text.data[at - 1], ".,;:!?)]'"))
        at--;
    return at;
}

/* Any scheme, or a host with a path. "pain.and/or" is masked too, which is the safer mistake. */
static bool starts_link(struct adr_str text, size_t start, size_t end)
{
    struct adr_str name = adr_str_slice(text, start, end), rest = adr_str_from(text, end);
    const char *dot = memrchr(name.data, '.', name.size);

    return adr_str_starts(rest, ADR_STR("://")) ||
           (dot && adr_is_letter(dot[1]) && rest.size > 1 && rest.data[0] == '/' &&
            !adr_is_blank(rest.data[1])) ||
           (dot && adr_link_size(adr_str_from(text, start)));
}

struct adr_mask adr_next_mask(struct adr_str text, size_t from)
{
    for (size_t at = from, end; at < text.size; at = ADR_MAX(end, at + 1)) {
        struct adr_str rest = adr_str_from(text, at);
        size_t sign = rest.data[0] == '@'                             ? 1
                      : adr_str_starts(rest, ADR_STR("\xef\xbc\xa0")) ? 3
                      : adr_str_starts(rest, ADR_STR("u/")) && (!at || !is_name_byte(rest.data[-1]))
                          ? 2
                          : 0;

        end = sign || is_name_byte(rest.data[0]) ? skip_name(text, at + sign) : at;
        if (end == at + sign)
            continue;
        if (sign || memchr(rest.data, '@', end - at))
            return (struct adr_mask){at, end, ADR_KEY("@user")};
        if (starts_link(text, at, end))
            return (struct adr_mask){at, skip_to_blank(text, end), ADR_KEY("[link]")};
    }
    return (struct adr_mask){text.size, text.size, ADR_KEY("")};
}

struct adr_str adr_without_people(struct adr_str text, struct adr_arena *arena)
{
    struct adr_buffer out = {.arena = arena};

    for (size_t at = 0; at < text.size;) {
        struct adr_mask mask = adr_next_mask(text, at);

        adr_buffer_add(&out, adr_str_slice(text, at, mask.start));
        adr_buffer_byte(&out, ' ');
        at = mask.end;
    }
    return adr_buffer_str(&out);
}
