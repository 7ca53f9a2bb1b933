#include "text/phones.h"

enum { MAX_GROUPS = 7, MAX_DIGITS = 15 }; /* ITU-T E.164 allows 15 digits. */

struct groups { /* Of digits. */
    size_t count, digits, sizes[MAX_GROUPS];
    size_t round; /* How many end in 0 or 5, as doses do. */
    size_t years;
    char first_separator;
};

static bool is_number(const struct groups *groups, struct adr_str text)
{
    const size_t *sizes = groups->sizes;
    size_t count = groups->count, digits = groups->digits;

    if (text.data[0] == '+')
        return digits >= 8;
    if (count > 2 && groups->first_separator != ' ' &&
        ((sizes[0] == 4 && sizes[1] <= 2 && sizes[2] <= 2) ||
         (sizes[0] <= 2 && sizes[1] <= 2 && sizes[2] == 4)))
        return false; /* A date. */
    if (text.data[0] == '(' || (text.data[0] == '0' && sizes[0] > 1))
        return digits >= 9 && (text.data[0] == '0' || sizes[count - 1] >= 4);
    if (count > 1 && (groups->round == count || groups->years == count))
        return false;
    if (count == 2 && sizes[0] == 3 && sizes[1] == 4)
        return groups->first_separator == '-';
    return digits >= 10 && digits <= 12 && count <= 4 && sizes[count - 1] >= 4;
}

size_t adr_phone_size(struct adr_str text)
{
    struct groups groups = {0};
    size_t longest = 0, at = 0;

    while (at < ADR_MIN(text.size, 2) && adr_is_one_of(text.data[at], "+("))
        at++;
    while (groups.count < MAX_GROUPS && at < text.size && adr_is_digit(text.data[at])) {
        size_t start = at;

        while (at < text.size && adr_is_digit(text.data[at]))
            at++;
        struct adr_str group = adr_str_slice(text, start, at);

        groups.sizes[groups.count++] = group.size;
        groups.digits += group.size;
        groups.round += group.size <= 4 && adr_is_one_of(text.data[at - 1], "05");
        groups.years += group.size == 4 && adr_str_among(adr_str_slice(group, 0, 2), "19 20");
        if (groups.digits > MAX_DIGITS || (at < text.size && adr_is_letter(text.data[at])))
            break;
        if (is_number(&groups, text))
            longest = at;
        if (groups.count == 1 && at < text.size)
            groups.first_separator = text.data[at];
        /* The last bytes are those of no-break spaces and hyphens. */
        for (size_t gap = 0; gap < 3 && at < text.size &&
                             adr_is_one_of(text.data[at], " -.()\xc2\xa0\xe2\x80\x90\x91\x93");
             gap++)
            at++;
    }
    return longest;
}
