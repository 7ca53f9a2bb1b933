#include "review/selection.h"

/* The costs come first, in the order of enum adr_cost. Left to itself, SQLite sorts every case. */
#define SHOWN_CASES(index)                                                                         \
    "SELECT shown, size, number, tiebreak, first_seen, created_at, urgency, is_open FROM cases "   \
    "INDEXED BY " index " WHERE shown > 0 AND "

struct selecting {
    struct adr_selection selection;
    struct adr_map taken;
    enum adr_cost cost;
    size_t spent;
};

/* A case that would not fit even by itself is passed over, so that it cannot hold up the rest. */
static void take(struct selecting *selecting, struct adr_rows row, size_t budget)
{
    struct adr_selection *selection = &selecting->selection;
    struct adr_arena *arena = selecting->taken.arena;

    while (adr_rows_next(&row)) {
        size_t cost = (size_t)adr_rows_int(&row, (int)selecting->cost);
        int64_t number = adr_rows_int(&row, 2);

        if (cost > budget || adr_map_get(&selecting->taken, (uint64_t)number))
            continue;
        if (selecting->spent + cost > budget)
            return;
        struct adr_selected item = {number,
                                    adr_rows_int(&row, 3),
                                    adr_arena_copy(arena, adr_rows_text(&row, 4)),
                                    adr_arena_copy(arena, adr_rows_text(&row, 5)),
                                    (enum adr_urgency)adr_rows_int(&row, 6),
                                    ADR_OLDER_CASE};
        bool is_open = adr_rows_int(&row, 7);

        /* Records that did not come through adrbatch keep their order, whatever their verdicts. */
        if (adr_str_compare(item.first_seen, selection->last_review) > 0)
            item.standing = ADR_NEW_CASE;
        else if (item.first_seen.size && !is_open)
            item.standing = ADR_REVIEWED_CASE;
        *adr_map_at(&selecting->taken, (uint64_t)number) = 1;
        selecting->spent += cost;
        selection->open_count += is_open;
        ADR_APPEND(arena, selection->items, selection->count, item);
    }
}

static int in_order_of_review(const void *left, const void *right)
{
    const struct adr_selected *a = left, *b = right;
    int order = (int)a->standing - (int)b->standing;

    if (!order)
        order = (int)a->urgency - (int)b->urgency;
    if (!order)
        order = adr_str_compare(b->first_seen, a->first_seen);
    if (!order)
        order = adr_str_compare(b->created_at, a->created_at);
    return order ? order : (a->order > b->order) - (a->order < b->order);
}

struct adr_selection adr_select_cases(struct adr_review *review, enum adr_cost cost, size_t budget,
                                      struct adr_arena *arena)
{
    static const char NEWEST[] = SHOWN_CASES(
        "newest") "is_open = ? ORDER BY first_seen DESC, urgency, created_at DESC, tiebreak";
    static const char MOST_URGENT[] = SHOWN_CASES(
        "most_urgent") "is_open = 1 ORDER BY urgency, first_seen DESC, created_at DESC, tiebreak";
    struct adr_db *db = &review->db;
    struct selecting selecting = {.taken = {.arena = arena}, .cost = cost};
    struct adr_selection *selection = &selecting.selection;

    selection->total = (size_t)ADR_RUN(db, "SELECT sum(cases) FROM totals");
    selection->open_total = (size_t)ADR_RUN(db, "SELECT sum(cases) FROM totals WHERE is_open");
    selection->last_review =
        ADR_FETCH(arena, db, "SELECT max(first_seen) FROM cases WHERE has_verdict = 1");
    take(&selecting, ADR_QUERY(db, NEWEST, ADR_SQL_INT(true)), budget / 2);
    take(&selecting, ADR_QUERY(db, MOST_URGENT), budget);
    take(&selecting, ADR_QUERY(db, NEWEST, ADR_SQL_INT(false)), budget);
    adr_sort(selection->items, selection->count, sizeof *selection->items, in_order_of_review);
    return *selection;
}

struct adr_str adr_omission_notice(const struct adr_selection *selection, struct adr_arena *arena)
{
    if (selection->count == selection->total)
        return ADR_STR("");
    return adr_str_of(adr_arena_printf(
        arena,
        "%zu of %zu posts are left out here, and %zu of those await a verdict. The newest and the "
        "most urgent that await one are shown first. To list those that came in on other days: "
        "zcat cases/*.gz | adruniq | adrreport --verdicts verdicts.tsv --since DAY --until DAY",
        selection->total - selection->count, selection->total,
        selection->open_total - selection->open_count));
}
