#include "twtok/ids.h"

enum { EXACT_DIGITS = 15, SURE_ZEROS = 3 };

static size_t count_leading(struct adr_str text, const char *set)
{
    size_t count = 0;

    while (count < text.size && adr_is_one_of(text.data[count], set))
        count++;
    return count;
}

struct adr_str adr_usable_id(struct adr_str id, enum adr_id_source source, bool *destroyed)
{
    bool from_table = source != ADR_ID_FROM_JSON;

    if (!id.size)
        return (struct adr_str){0};
    id = adr_str_trim(id);
    if (from_table && id.size > 3 && adr_str_starts(id, ADR_STR("=\"")) &&
        id.data[id.size - 1] == '"')
        id = adr_str_slice(id, 2, id.size - 1);
    else if (from_table && adr_str_starts(id, ADR_STR("'")))
        id = adr_str_from(id, 1);
    size_t digits = 0;

    while (digits < id.size && adr_is_digit(id.data[digits]))
        digits++;
    if (!digits ||
        (digits == id.size && (source != ADR_ID_FROM_TABLE || id.data[digits - 1] != '0')))
        return id.size ? id : (struct adr_str){0};
    struct adr_str rest = adr_str_from(id, digits),
                   exponent = adr_str_from(rest, count_leading(rest, ".,0123456789"));
    bool is_float =
        adr_str_among(rest, ".0 .00") ||
        (digits == 1 && exponent.size > 2 && adr_str_among(adr_str_slice(exponent, 0, 2), "e+")) ||
        (digits == 1 && exponent.size == 3 && exponent.size < rest.size &&
         adr_lower(exponent.data[0]) == 'e');
    bool is_rounded = source == ADR_ID_FROM_TABLE && !rest.size &&
                      digits >= EXACT_DIGITS + SURE_ZEROS &&
                      count_leading(adr_str_from(id, EXACT_DIGITS), "0") == digits - EXACT_DIGITS;

    if (is_float && !exponent.size && digits <= EXACT_DIGITS)
        return adr_str_slice(id, 0, digits);
    *destroyed |= is_float || is_rounded;
    return is_float || is_rounded ? (struct adr_str){0} : id;
}

bool adr_is_destroyed_id(struct adr_str id)
{
    bool destroyed = false;

    adr_usable_id(id, ADR_ID_FROM_EXACT_TABLE, &destroyed);
    return destroyed;
}

bool adr_is_exact_long_id(struct adr_str id)
{
    return id.size > EXACT_DIGITS && count_leading(id, "0123456789") == id.size &&
           count_leading(adr_str_from(id, EXACT_DIGITS), "0") < id.size - EXACT_DIGITS;
}
