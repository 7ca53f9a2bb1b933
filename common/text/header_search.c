#include "text/header_search.h"

#include "text/utf8.h"

enum { MAX_LINES = 50 };

static bool next_line(struct adr_header_search *search)
{
    struct adr_str rest = search->number ? search->below : search->text;
    size_t size = 0;

    search->above = adr_str_slice(search->text, 0, search->text.size - rest.size);
    if (adr_str_starts(rest, ADR_BOM))
        rest = adr_str_from(rest, ADR_BOM.size);
    while (size < rest.size && !adr_is_one_of(rest.data[size], "\r\n"))
        size++;
    search->line = adr_str_slice(rest, 0, size);
    search->below = adr_str_from(rest, size);
    search->below =
        adr_str_from(search->below, adr_csv_measure((struct adr_dialect){0}, search->below, true));
    search->next_delimiter = 0;
    return rest.size && ++search->number <= MAX_LINES;
}

static bool has_known_name(const struct adr_header_search *search)
{
    for (size_t i = 0; i < search->row.count; i++)
        if (adr_field_meaning_of(search->names, search->row.cells[i]).role != ADR_NO_ROLE)
            return true;
    return false;
}

bool adr_header_search_next(struct adr_header_search *search)
{
    for (;;) {
        if ((!search->number || search->next_delimiter == sizeof ADR_DELIMITERS) &&
            !next_line(search))
            return false;
        struct adr_str line = search->line;

        search->delimiter = ADR_DELIMITERS[search->next_delimiter++]; /* The NUL comes last. */
        if (!adr_str_starts(line, ADR_STR("# ")) &&
            adr_csv_take((struct adr_dialect){search->delimiter, 0}, &line, &search->row,
                         search->arena) &&
            (search->row.count > 1 || !search->delimiter) && has_known_name(search))
            return true;
    }
}

bool adr_is_caption(struct adr_str cell)
{
    cell = adr_str_trim(cell);
    return cell.size && cell.data[cell.size - 1] == ':';
}

bool adr_header_search_role(struct adr_header_search *search, size_t role)
{
    while (adr_header_search_next(search)) {
        size_t column = adr_best_column(search->names, role, search->row);

        if (column != SIZE_MAX && !adr_is_caption(search->row.cells[column]))
            return true;
    }
    return false;
}
