#include "adruniq/list.h"

#include "adruniq/fingerprint.h"
#include "base/hash.h"
#include "stream/text_file.h"
#include "text/csv.h"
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

/* The column of ids if ROW is a header, and else SIZE_MAX. The most exact name wins. */
static size_t id_column(struct adr_row row, struct adr_arena *arena)
{
    static const char *const NAMES[] = {
        "key",
        "id_str tweetid tweetids tweet_id tweet_ids postid postids post_id post_ids "
        "statusid statusids status_id status_ids commentid commentids comment_id comment_ids",
        "id ids"};

    for (size_t name = 0; name < ADR_COUNT(NAMES); name++)
        for (size_t i = 0; i < row.count; i++)
            if (is_like(adr_column_key(row.cells[i], arena), NAMES[name], arena))
                return i;
    return SIZE_MAX;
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

static void add_name(struct adr_deleted_list *list, struct adr_str name)
{
    struct adr_arena *arena = list->by_name.arena;
    struct adr_str forms[] = {
        name, list->aggregate_key.data ? adr_keyed_id(name, list->aggregate_key, arena) : name};

    for (size_t i = 0; i < ADR_COUNT(forms); i++) {
        uint32_t *entry = adr_map_at(&list->by_name, adr_hash(forms[i]));

        *entry = *entry ? *entry : (uint32_t)list->count;
    }
}

static void add_entry(struct adr_deleted_list *list, struct adr_deleted_entry entry)
{
    static const char *const REDDIT_KINDS[] = {"t1_", "t3_"};
    struct adr_arena *arena = list->by_name.arena;

    if (adr_map_get(&list->by_name, adr_hash(entry.name)))
        return;
    ADR_APPEND(arena, list->entries, list->count, entry);
    add_name(list, entry.name);
    for (size_t i = 0; i < ADR_COUNT(REDDIT_KINDS); i++)
        add_name(list, adr_str_of(adr_arena_printf(arena, "%s%.*s", REDDIT_KINDS[i],
                                                   ADR_STR_ARG(entry.name))));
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
    entry.name = adr_arena_copy(list->by_name.arena, entry.name);
    if (entry.name.size)
        add_entry(list, entry);
    return NULL;
}

int adr_deleted_list_read(struct adr_deleted_list *list, const char *path, struct adr_error *err)
{
    struct adr_arena scratch = {0};
    struct layout layout = {0};
    struct adr_str rest;
    size_t first = list->count, line = 1;
    const char *fault = NULL;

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
        size_t column = id_column(row, &scratch);
        bool is_skipped = is_comment(row.cells[0], &scratch);

        if (!is_skipped && column != SIZE_MAX) {
            for (size_t i = first; !layout.has_header && i < list->count; i++)
                list->entries[i].is_doubtful = false; /* Titles. */
            layout = (struct layout){dialect.delimiter, true, column};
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
