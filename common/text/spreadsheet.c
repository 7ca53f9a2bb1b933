#include "text/spreadsheet.h"

#include "text/utf8.h"

enum { LONGEST = 32000 }; /* Bytes. Excel's limit is 32,767 characters, past which rows break. */

struct adr_str adr_cell_guard(struct adr_str text, bool is_id, struct adr_arena *arena)
{
    struct adr_str start = adr_str_trim(text);
    size_t size = ADR_MIN(text.size, LONGEST);

    if (!text.size)
        return text;
    while (size < text.size && adr_utf8_continues(text.data[size]))
        size--;
    /* Some locales also read the full-width signs. */
    bool risky =
        adr_is_one_of(text.data[0], "\t\r\n'") || adr_str_starts(start, ADR_STR("\xef\xbc")) ||
        (start.size &&
         (adr_is_one_of(start.data[0], "=+-@") || (is_id && !adr_is_letter(start.data[0]))));

    if (!risky && size == text.size)
        return text;
    return adr_str_of(adr_arena_printf(arena, "%s%.*s%s", risky ? "'" : "", (int)size, text.data,
                                       size < text.size ? "\xe2\x80\xa6" : ""));
}
