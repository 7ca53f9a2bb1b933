#include "text/masking.h"

#include "text/english.h"
#include "text/log_lines.h"
#include "text/phones.h"
#include "text/tokens.h"

#include <utf8proc.h>

/* The size of the letter, accent, digit or underscore at AT, in any script; 0 if there is none. */
static size_t name_character(struct adr_str text, size_t at)
{
    struct adr_str rest = adr_str_from(text, at);
    int32_t code;

    if (adr_str_starts(rest, ADR_STR("\\_")) || adr_str_starts(rest, ADR_STR("\\-")))
        return 2; /* As Reddit's Markdown has them. */
    utf8proc_ssize_t size =
        utf8proc_iterate((const uint8_t *)rest.data, (utf8proc_ssize_t)rest.size, &code);

    if (size <= 0)
        return 0;
    utf8proc_category_t category = utf8proc_category(code);
    bool is_in_names = (category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_PC) ||
                       category == UTF8PROC_CATEGORY_CF;

    return is_in_names ? (size_t)size : 0;
}

/* Past "fern", "fern.bsky.social" or "fern@some-host.example". JOINERS count only within it. */
static size_t skip_name(struct adr_str text, size_t at, const char *joiners)
{
    for (size_t size; at < text.size; at += size) {
        size = name_character(text, at);
        if (!size && adr_is_one_of(text.data[at], joiners) && name_character(text, at + 1))
            size = 1;
        if (!size)
            break;
    }
    return at;
}

/* Past "@fern" or "u/fern"; START if there is neither. */
static size_t skip_handle(struct adr_str text, size_t start)
{
    enum { SHORTEST_ON_REDDIT = 3 }; /* Which spares units such as U/L and U/ml. */
    struct adr_str rest = adr_str_from(text, start);
    bool is_reddit = adr_str_starts(rest, ADR_STR("u/")) || adr_str_starts(rest, ADR_STR("U/"));
    size_t sign = rest.data[0] == '@'                             ? 1
                  : is_reddit                                     ? 2
                  : adr_str_starts(rest, ADR_STR("\xef\xbc\xa0")) ? 3
                                                                  : 0;

    if (!sign)
        return start;
    size_t name = start + sign, end = skip_name(text, name, ".-+@");

    while (is_reddit && end < text.size && text.data[end] == '-')
        end = skip_name(text, end + 1, "");
    return end - name >= (is_reddit ? SHORTEST_ON_REDDIT : 1) ? end : start;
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

/* Whether one of the PHRASES, in which _ stands for a space, comes right before the word at AT. */
static bool follows(struct adr_str text, size_t at, struct adr_str phrases)
{
    for (struct adr_str phrase; adr_str_cut(&phrases, ' ', &phrase);) {
        if (at <= phrase.size || text.data[at - 1] != ' ')
            continue;
        size_t start = at - 1 - phrase.size, i = 0;

        while (i < phrase.size &&
               adr_lower(text.data[start + i]) == (phrase.data[i] == '_' ? ' ' : phrase.data[i]))
            i++;
        if (i == phrase.size && (!start || !adr_is_letter(text.data[start - 1])))
            return true;
    }
    return false;
}

static bool is_capitalised(struct adr_str text, size_t at)
{
    return at + 1 < text.size && text.data[at] != adr_lower(text.data[at]) &&
           text.data[at + 1] == adr_lower(text.data[at + 1]) && name_character(text, at + 1);
}

/* Past the name by which the writer introduces themself; START if there is none. */
static size_t skip_own_name(struct adr_str text, size_t start)
{
    if (!is_capitalised(text, start))
        return start;
    size_t first = skip_name(text, start, "-'"), end = first;

    if (is_capitalised(text, first + 1) && text.data[first] == ' ')
        end = skip_name(text, first + 1, "-'");
    bool is_full_name = end > first && !is_capitalised(text, end + 1);

    return follows(text, start, ADR_STR(ADR_ENGLISH_NAMING)) ||
                   (is_full_name && follows(text, start, ADR_STR(ADR_ENGLISH_INTRODUCING)))
               ? end
               : start;
}

struct adr_mask adr_next_mask(struct adr_str text, size_t from)
{
    for (size_t at = from, end; at < text.size; at = ADR_MAX(end, at + 1)) {
        struct adr_str rest = adr_str_from(text, at), sender = {0};

        if (!at || text.data[at - 1] == '\n')
            sender = adr_log_line_of(rest).sender;
        if (sender.data) {
            at = (size_t)(sender.data - text.data);
            return (struct adr_mask){at, at + sender.size, ADR_KEY("@user")};
        }
        if ((end = skip_handle(text, at)) > at || (end = skip_own_name(text, at)) > at)
            return (struct adr_mask){at, end, ADR_KEY("@user")};
        end = at + adr_phone_size(rest);
        if (end > at && (end == text.size || text.data[end] != '@'))
            return (struct adr_mask){at, end, ADR_KEY("[phone]")};
        end = at;
        if (!name_character(text, at))
            continue;
        end = skip_name(text, at, ".-+@'");
        if (memchr(text.data + at, '@', end - at))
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
