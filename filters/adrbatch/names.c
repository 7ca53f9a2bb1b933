#include "adrbatch/names.h"

#include "base/hash.h"
#include "text/utf8.h"
#include "json/writer.h"

#include <inttypes.h>
#include <stdlib.h>

const char *adr_name_of_dump(const char *path, struct adr_arena *arena)
{
    struct adr_buffer name = {.arena = arena};

    for (; *path; path++)
        adr_buffer_printf(&name, adr_is_one_of(*path, "%/\"\\\n\t~") ? "%%%02X" : "%c", *path);
    return name.data;
}

const char *adr_short_name(const char *name, struct adr_arena *arena)
{
    enum { LONGEST = 255 - sizeof "~00002.versions.gz" + 1, KEPT = 200 };
    size_t size = strlen(name), start = size - KEPT;

    if (size <= LONGEST)
        return name;
    while (adr_utf8_continues(name[start]) || name[start - 1] == '%' || name[start - 2] == '%')
        start++;
    return adr_arena_printf(arena, "%016" PRIx64 "...%s", adr_hash(adr_str_of(name)), name + start);
}

const char *adr_edition_name(const char *name, long number, struct adr_arena *arena)
{
    return number > 1 ? adr_arena_printf(arena, "%s~%05ld", name, number) : name;
}

struct adr_edition_parts adr_parts_of_edition(struct adr_str edition, struct adr_arena *arena)
{
    char *name = adr_arena_printf(arena, "%.*s", ADR_STR_ARG(edition)), *tilde = strchr(name, '~');

    if (tilde)
        *tilde = '\0';
    return (struct adr_edition_parts){name, tilde ? strtol(tilde + 1, NULL, 10) : 1};
}

struct adr_str adr_printable(struct adr_str text, struct adr_arena *arena)
{
    struct adr_buffer out = {.arena = arena};

    for (size_t i = 0; i < text.size; i++)
        adr_buffer_printf(&out, text.data[i] < ' ' || text.data[i] > '~' ? "%%%02X" : "%c",
                          (unsigned char)text.data[i]);
    return adr_buffer_str(&out);
}

struct adr_str adr_source_of(const char *name, struct adr_arena *arena)
{
    struct adr_buffer path = {.arena = arena}, json = path;

    for (; *name; name++) {
        bool is_escape = name[0] == '%' && name[1] && name[2];

        adr_buffer_byte(
            &path, (char)(is_escape ? strtol((char[]){name[1], name[2], '\0'}, NULL, 16) : *name));
        name += is_escape ? 2 : 0;
    }
    struct adr_str text = adr_buffer_str(&path);

    adr_json_put_string(&json, adr_utf8_valid(text) ? text : adr_printable(text, arena));
    return adr_buffer_str(&json);
}
