/* spreadsheet.h - cells that a spreadsheet must leave as text. */
#ifndef ADR_TEXT_SPREADSHEET_H
#define ADR_TEXT_SPREADSHEET_H
#include "base/arena.h"

/* Puts an apostrophe before TEXT if it could pass for a formula, or has one already. An ID also
 * gets one if it starts with a digit, and could be rounded or become a date. */
struct adr_str adr_cell_guard(struct adr_str text, bool is_id, struct adr_arena *arena);

static inline struct adr_str adr_cell_unguard(struct adr_str cell)
{
    return adr_str_starts(cell, ADR_STR("'")) ? adr_str_from(cell, 1) : cell;
}

/* Whether ID looks like 1.3674E+18. */
static inline bool adr_is_rounded_id(struct adr_str id)
{
    return id.size > 4 && adr_is_digit(id.data[0]) &&
           adr_str_among(adr_str_slice(id, id.size - 4, id.size - 2), "e+");
}

#endif
