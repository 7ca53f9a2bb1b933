#include "twtok/roles.h"

#include "text/utf8.h"

#define ROLE_HEADING(constant, heading) heading,

int adr_roles_load(struct adr_ranked_names *names, struct adr_error *err)
{
    static const char *const HEADINGS[] = {ADR_ROLES(ROLE_HEADING)};

    return adr_field_names_read(names, NULL, HEADINGS, ADR_COUNT(HEADINGS), err);
}

struct adr_name adr_name_of(const struct adr_ranked_names *names, struct adr_str text)
{
    struct adr_field_meaning meaning = adr_field_meaning_of(names, text);

    if (meaning.role == ADR_NO_ROLE)
        return (struct adr_name){text, ADR_ROLE_UNKNOWN, .rank = 2 * names->count};
    return (struct adr_name){text, (enum adr_field_role)meaning.role, meaning.is_exact,
                             meaning.rank + (meaning.is_exact ? 0 : names->count)};
}

void adr_put_name(struct adr_buffer *out, struct adr_str name)
{
    enum { LONGEST = 40 };
    size_t size = ADR_MIN(name.size, LONGEST);

    while (size && size < name.size && adr_utf8_continues(name.data[size]))
        size--;
    for (size_t i = 0; i < size; i++)
        adr_buffer_byte(out, (char)((unsigned char)name.data[i] < ' ' ? '?' : name.data[i]));
    adr_buffer_add(out, size < name.size ? ADR_STR("...")
                        : size           ? ADR_STR("")
                                         : ADR_STR("(no name)"));
}
