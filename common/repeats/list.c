#include "repeats/list.h"

#include "base/hash.h"
#include "config/field_names.h"
#include "repeats/aggregate.h"
#include "stream/text_file.h"
#include "text/header_search.h"
#include "text/spreadsheet.h"
#include "text/utf8.h"

#include <fnmatch.h>

struct layout {
    char delimiter; /* NUL until a header shows it. */
    bool has_header;
    size_t column;
};

/* PATTERNS are the shell's, with spaces between. */
static bool is_like(struct adr_str text, const char *patterns, struct adr_arena *arena)
{
    enum { LONGEST = 256 }; /* fnmatch is slow on long texts, and no id is longer. */
    const char *subject =
        adr_arena_copy(arena, adr_str_slice(text, 0, ADR_MIN(text.size, LONGEST))).data;

    for (struct adr_str rest = adr_str_of(patterns), pattern; adr_str_cut(&rest, ' ', &pattern);)
        if (!fnmatch(adr_arena_copy(arena, pattern).data, subject, FNM_CASEFOLD))
            return true;
    return false;
}

/* The same, with each run of digits in TEXT read as one 9. */
static bool is_shaped_like(struct adr_str text, const char *patterns, struct adr_arena *arena)
{
    struct adr_buffer shape = {.arena = arena};

    for (size_t i = 0; i < text.size; i++)
        if (!adr_is_digit(text.data[i]))
            adr_buffer_byte(&shape, text.data[i]);
        else if (!i || !adr_is_digit(text.data[i - 1]))
            adr_buffer_byte(&shape, '9');
    return is_like(adr_buffer_str(&shape), patterns, arena);
}

/* The size of the first line, up to any comment at its end. */
static size_t line_size(struct adr_str text)
{
    size_t size = 0;

    while (size < text.size && !adr_is_one_of(text.data[size], "\r\n") &&
           !(text.data[size] == '#' && size && adr_is_blank(text.data[size - 1])))
        size++;
    return size;
}

static char delimiter_of(struct adr_str text)
{
    for (const char *delimiter = ADR_DELIMITERS; *delimiter; delimiter++)
        if (memchr(text.data, *delimiter, line_size(text)))
            return *delimiter;
    return '\0';
}

/* "#12" may be an id, and "#REF!" is what a spreadsheet has left of one. */
static bool is_comment(struct adr_str cell, struct adr_arena *arena)
{
    return is_like(adr_str_trim(cell), "#?*", arena) &&
           !is_shaped_like(adr_str_trim(cell),
                           "#9 #N/A #REF[?!] #VALUE[?!] #NUM[?!] #DIV/9[?!] #NULL[?!] #NAME[?!]",
                           arena);
}

static struct adr_str name_in(struct adr_str cell, struct adr_arena *arena)
{
    size_t size = is_comment(cell, arena) || adr_str_is(cell, "#") ? 0 : line_size(cell);
    struct adr_str name = adr_cell_unguard(adr_str_trim(adr_str_slice(cell, 0, size)));

    if (is_like(name, "*[/.]twitter.com/*/status/* *[/.]x.com/*/status/*", arena) &&
        is_shaped_like(name, "*/*.com/*/status/9 */*.com/*/status/9[?]*", arena)) {
        const char *digits = strcasestr(adr_arena_copy(arena, name).data, "/status/") + 8;

        return (struct adr_str){digits, strcspn(digits, "?")};
    }
    if (is_like(name, "*.0", arena) &&
        is_shaped_like(name, "9.9", arena)) /* A column with gaps, from pandas. */
        name.size -= 2;
    return name;
}

/* Prose, JSON, a date, a number with separators, or the address of a page. */
static bool is_unlike_an_id(struct adr_str name, struct adr_arena *arena)
{
    return is_shaped_like(name,
                          "*[!a-z0-9_.:/-]* 9[-/.]9[-/.]9* 9. "
                          "*reddit.com/* *redd.it/* *bsky.app/* *twitter.com/* *x.com/*",
                          arena);
}

struct adr_id_forms adr_id_forms_of(const struct adr_deleted_list *list, struct adr_str name,
                                    struct adr_arena *arena)
{
    static const char *const PREFIXES[] = {"", "t1_", "t3_"}; /* Reddit's. */
    struct adr_id_forms forms = {0};

    for (size_t i = 0; i < ADR_COUNT(PREFIXES); i++) {
        struct adr_str id =
            adr_str_of(adr_arena_printf(arena, "%s%.*s", PREFIXES[i], ADR_STR_ARG(name)));

        forms.items[forms.count++] = id;
        if (list->aggregate_key.data)
            forms.items[forms.count++] = adr_keyed_id(id, list->aggregate_key, arena);
    }
    return forms;
}

void adr_deleted_list_add(struct adr_deleted_list *list, struct adr_deleted_entry entry)
{
    struct adr_arena *arena = list->by_name.arena;
    uint32_t earlier = adr_string_map_get(&list->by_name, entry.name);

    if (earlier && adr_str_equal(list->entries[earlier - 1].name, entry.name)) {
        list->entries[earlier - 1].repeats++;
        return;
    }
    struct adr_id_forms forms = adr_id_forms_of(list, entry.name, arena);

    entry.name = forms.items[0];
    ADR_APPEND(arena, list->entries, list->count, entry);
    list->by_hash.arena = arena;
    for (size_t i = 0; i < forms.count; i++) {
        uint32_t *number = adr_string_map_at(&list->by_name, forms.items[i]);

        *number = *number ? *number : (uint32_t)list->count;
        *adr_map_at(&list->by_hash, adr_hash(forms.items[i])) = *number;
    }
}

uint32_t adr_deleted_list_find(const struct adr_deleted_list *list, struct adr_str id,
                               uint64_t hash)
{
    uint32_t number = hash ? adr_map_get(&list->by_hash, hash) : 0;

    return number && id.data ? adr_string_map_get(&list->by_name, id) : number;
}

/* Returns what is wrong with the row, or NULL. ENTRY comes with its place set. */
static const char *take_row(struct adr_deleted_list *list, struct adr_row row, struct layout layout,
                            struct adr_deleted_entry entry, struct adr_arena *scratch)
{
    size_t column = row.count > 1 ? layout.column : 0; /* A bare id may be added to a table. */
    bool has_others = false;

    entry.name = name_in(column < row.count ? row.cells[column] : ADR_STR(""), scratch);
    for (size_t i = 0; i < row.count; i++) {
        struct adr_str other = name_in(row.cells[i], scratch);

        if (i == column || !other.size)
            continue;
        if (!entry.name.size)
            return "this row has no id";
        if (!layout.has_header && (is_shaped_like(other, "9", scratch) ||
                                   is_like(other, "t[13]_* post-* *://*", scratch)))
            return "more than one cell could be an id; put one on each line, or head their column "
                   "'id'";
        has_others = true;
    }
    if (adr_is_rounded_id(entry.name))
        return "this id was saved as a number, and has lost digits; keep the column as text";
    entry.is_doubtful =
        is_unlike_an_id(entry.name, scratch) ||
        (has_others && !layout.has_header && !is_like(entry.name, "*[0-9]*", scratch));
    if (entry.name.size)
        adr_deleted_list_add(list, entry);
    return NULL;
}

/* Whether the first line of TEXT is a header. Lists that were joined may have several. */
static bool take_header(const struct adr_ranked_names *names, struct adr_str text,
                        struct layout *layout, struct adr_arena *scratch)
{
    struct adr_header_search search = {names, adr_str_slice(text, 0, line_size(text)),
                                       .arena = scratch};

    if (!adr_header_search_role(&search, 0))
        return false;
    *layout = (struct layout){search.delimiter, true, adr_best_column(names, 0, search.row)};
    return true;
}

int adr_deleted_list_read(struct adr_deleted_list *list, const char *path, struct adr_error *err)
{
    struct adr_arena scratch = {0};
    struct layout layout = {0};
    struct adr_str rest;
    size_t first = list->count, line = 1;
    const char *fault = NULL;
    struct adr_ranked_names names = {.ranks = {.arena = list->by_name.arena}};

    if (adr_field_names_read(&names, NULL, (const char *const[]){"listed_id"}, 1, err) < 0)
        return -1;
    if (adr_input_slurp(path, NULL, list->by_name.arena, &rest, err) < 0) {
        err->status = ADR_USAGE;
        return -1;
    }
    if (memchr(rest.data, '\0', rest.size))
        return ADR_MISUSE(err, "%s: not text; save it as CSV UTF-8", path);
    for (; rest.size; adr_arena_reset(&scratch)) {
        struct adr_str start =
            adr_str_starts(rest, ADR_BOM) ? adr_str_from(rest, ADR_BOM.size) : rest;
        struct adr_dialect dialect = {
            (char)(layout.delimiter ? layout.delimiter : delimiter_of(start)), 0};
        struct adr_row row = {0};

        rest = start;
        if (!adr_csv_take(dialect, &rest, &row, &scratch))
            break;
        bool is_skipped = is_comment(row.cells[0], &scratch), had_header = layout.has_header;

        if (!is_skipped && take_header(&names, start, &layout, &scratch)) {
            for (size_t i = first; !had_header && i < list->count; i++)
                list->entries[i].is_doubtful = false; /* Titles. */
        } else if (!is_skipped &&
                   (fault = take_row(list, row, layout,
                                     (struct adr_deleted_entry){.path = path, line}, &scratch))) {
            break;
        }
        line += ADR_MAX(1, adr_str_count(adr_str_slice(start, 0, start.size - rest.size), '\n'));
    }
    adr_arena_release(&scratch);
    return fault ? ADR_MISUSE(err, "%s:%zu: %s", path, line, fault) : 0;
}
