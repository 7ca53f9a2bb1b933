#include "review/columns.h"

#include "review/shown.h"
#include "text/spreadsheet.h"

enum { TYPED_CHECKSUM_SIZE = 8 };

static const struct adr_column FIRST_COLUMNS[ADR_L_FIRST_FACT] = {
    {"id", ADR_NUMBER_CELL},         {"created_at", ADR_NUMBER_CELL},
    {"substance", ADR_NAMING_CELL},  {"term", ADR_NAMING_CELL},
    {"verdict", ADR_TYPED_CELL},     {"note", ADR_TYPED_CELL},
    {"serious", ADR_TEXT_CELL},      {"drug", ADR_TEXT_CELL},
    {"event", ADR_TEXT_CELL},        {"text", ADR_TEXT_CELL},
    {"score", ADR_NUMBER_CELL},      {"copies", ADR_NUMBER_CELL},
    {"hlt", ADR_TEXT_CELL},          {"soc", ADR_TEXT_CELL},
    {"key", ADR_NAMING_CELL},        {"seal", ADR_TYPED_CELL},
    {"first_seen", ADR_NUMBER_CELL}, {"source", ADR_NUMBER_CELL},
    {"new", ADR_TEXT_CELL},          {"lead", ADR_TEXT_CELL},
    {"evidence", ADR_TEXT_CELL},     {"term_score", ADR_NUMBER_CELL},
    {"indication", ADR_TEXT_CELL},   {"pt", ADR_NUMBER_CELL},
};

struct adr_columns adr_listing_columns(struct adr_arena *arena)
{
    struct adr_columns columns = {
        .of_part = {ADR_L_KEY, ADR_L_SUBSTANCE, ADR_L_TERM, ADR_L_VERDICT, ADR_L_NOTE}};
    struct adr_list facts = adr_fact_keys(arena);

    for (size_t i = 0; i < ADR_COUNT(FIRST_COLUMNS); i++)
        ADR_APPEND(arena, columns.items, columns.count, FIRST_COLUMNS[i]);
    for (size_t i = 0; i < facts.count; i++) /* A dose such as "1/2" may become a date. */
        ADR_APPEND(arena, columns.items, columns.count,
                   (struct adr_column){facts.items[i], ADR_NUMBER_CELL});
    columns.end_of_facts = columns.count;
    for (size_t part = ADR_V_CORRECT_TERM; part <= ADR_V_REVIEWED_AT; part++) {
        columns.of_part[part] = columns.count;
        ADR_APPEND(arena, columns.items, columns.count,
                   (struct adr_column){adr_verdict_names[part], ADR_TYPED_CELL});
    }
    return columns;
}

/* Exact, unlike the others: any change to these cells is the reviewer's. */
static void put_typed_checksum(const struct adr_columns *columns, const struct adr_str *cells,
                               struct adr_buffer *out)
{
    uint64_t hash = 0;

    for (size_t part = ADR_V_ANSWER; part <= ADR_V_REVIEWER; part++)
        hash = adr_hash_pair(
            hash, adr_hash(adr_cell_unguard(adr_str_trim(cells[columns->of_part[part]]))));
    for (size_t i = 0; i < TYPED_CHECKSUM_SIZE; i++)
        adr_buffer_byte(out, (char)('a' + adr_random(&hash) % 26));
}

struct adr_str adr_seal_of(const struct adr_columns *columns, const struct adr_str *cells,
                           struct adr_arena *arena)
{
    struct adr_buffer seal = {.arena = arena};

    for (size_t i = 0; i < columns->count; i++)
        if (columns->items[i].kind != ADR_TYPED_CELL)
            adr_cell_checksum_put(&seal, cells[i], columns->items[i].kind);
    put_typed_checksum(columns, cells, &seal);
    for (size_t i = ADR_L_SUBSTANCE; i <= ADR_L_TERM; i++) {
        adr_buffer_byte(&seal, ':');
        for (struct adr_str name = adr_cell_unguard(cells[i]); name.size;
             name = adr_str_from(name, 1))
            adr_buffer_add(&seal, name.data[0] == ':' && i == ADR_L_SUBSTANCE
                                      ? ADR_STR(";")
                                      : adr_str_slice(name, 0, 1));
    }
    return adr_buffer_str(&seal);
}

struct adr_seal adr_seal_check(const struct adr_columns *columns, const struct adr_str *cells,
                               struct adr_arena *arena)
{
    struct adr_seal seal = {.is_changed = ADR_NEW(arena, bool, columns->count)};
    struct adr_str names = cells[ADR_L_SEAL], letters = {0};
    struct adr_buffer typed = {.arena = arena};

    adr_str_cut(&names, ':', &letters);
    if (adr_str_cut(&names, ':', &seal.substance))
        seal.term = names;
    /* A seal from 0.1.0 ends after its last column. */
    for (size_t i = 0; i < columns->count && letters.size >= ADR_CELL_CHECKSUM_SIZE; i++) {
        if (columns->items[i].kind == ADR_TYPED_CELL)
            continue;
        seal.is_changed[i] =
            cells[i].data && !adr_cell_checksum_holds(letters, cells[i], columns->items[i].kind);
        letters = adr_str_from(letters, ADR_CELL_CHECKSUM_SIZE);
    }
    put_typed_checksum(columns, cells, &typed);
    seal.is_untouched = adr_str_same(letters, adr_buffer_str(&typed));
    return seal;
}
