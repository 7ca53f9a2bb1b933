#include "review/casebook.h"

#include "repeats/collapse.h"
#include "json/reader.h"

/* `shown` is the number of a case's rows in the listing, and `size` about its bytes in the page.
 * `totals` spares a run from reading every case. */
const char adr_casebook_schema[] =
    "CREATE TABLE records (number INTEGER PRIMARY KEY, json);"
    "CREATE TABLE cases (number INTEGER PRIMARY KEY, copies, stands_for, first_seen, created_at,"
    "  tiebreak, urgency, is_open, has_verdict, stands, shown, size, pairs);"
    "CREATE INDEX newest ON cases (is_open, first_seen DESC, urgency, created_at DESC, tiebreak)"
    "  WHERE shown > 0;"
    "CREATE INDEX most_urgent ON cases (urgency, first_seen DESC, created_at DESC, tiebreak)"
    "  WHERE shown > 0 AND is_open = 1;"
    "CREATE INDEX reviewed ON cases (first_seen) WHERE has_verdict = 1;"
    "CREATE INDEX counted ON cases (created_at) WHERE pairs != x'';"
    "CREATE TABLE counts (kind, substance, code, term COLLATE NOCASE, posts,"
    "  PRIMARY KEY (kind, substance, code, term)) WITHOUT ROWID;"
    "CREATE TABLE totals (day, urgency, is_open, stands, cases,"
    "  PRIMARY KEY (day, urgency, is_open, stands)) WITHOUT ROWID;"
    "CREATE TRIGGER entered AFTER INSERT ON cases WHEN new.shown > 0 BEGIN"
    "  INSERT INTO totals VALUES (substr(new.created_at, 1, 10), new.urgency, new.is_open,"
    "    new.stands, 1) ON CONFLICT DO UPDATE SET cases = cases + 1; END;"
    "CREATE TRIGGER removed AFTER DELETE ON cases WHEN old.shown > 0 BEGIN"
    "  UPDATE totals SET cases = cases - 1 WHERE (day, urgency, is_open, stands) ="
    "    (substr(old.created_at, 1, 10), old.urgency, old.is_open, old.stands); END";

static bool has_usual_tokens(const struct adr_post *post)
{
    struct adr_tokens usual = adr_tokenise(post->text, post->arena);

    return usual.count == post->tokens.count &&
           (!usual.count ||
            !memcmp(usual.items, post->tokens.items, usual.count * sizeof *usual.items));
}

int64_t adr_record_store(struct adr_review *review, const struct adr_post *post)
{
    struct adr_post stored = *post;
    struct adr_buffer json = {.arena = post->arena};

    if (has_usual_tokens(post))
        stored.fields[ADR_TOKENS] = (struct adr_str){0};
    adr_post_write(&stored, &json);
    int64_t number = ADR_RUN(&review->db, "SELECT max(number) FROM records") + 1;

    ADR_RUN(&review->db, "INSERT INTO records VALUES (?, ?)", ADR_SQL_INT(number),
            ADR_SQL_TEXT(adr_buffer_str(&json)));
    return number;
}

bool adr_record_load(struct adr_review *review, int64_t number, struct adr_post *post,
                     struct adr_arena *arena)
{
    struct adr_db *db = &review->db;
    const char *fault = adr_post_parse(
        post,
        ADR_FETCH(arena, db, "SELECT json FROM records WHERE number = ?", ADR_SQL_INT(number)),
        arena);

    if (fault && !db->fault.status) {
        adr_error_set(&db->fault, ADR_FAILURE, "%s: a stored record is unreadable", db->name);
        db->is_damaged = true;
    }
    return !fault;
}

static void change_counts(struct adr_review *review, struct adr_str pairs, int weight)
{
    if (!review->changes)
        review->changes = adr_census_new(&review->counting, ADR_OVERALL, &review->uncommitted);
    adr_census_add(review->changes, pairs, (struct adr_str){0}, weight, &review->uncommitted);
}

void adr_casebook_enter(struct adr_review *review, int64_t number, const struct adr_case *found,
                        int64_t order, bool is_counted)
{
    enum { CASE_BYTES = 350, ROW_BYTES = 250 }; /* In the page, beside the text. */
    const struct adr_post *post = found->post;
    struct adr_str pairs = is_counted ? adr_case_pairs(review, found) : ADR_STR("");
    size_t copies = 1;

    adr_json_index(adr_post_member(post, "count"), &copies);
    ADR_RUN(&review->db, "INSERT INTO cases VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            ADR_SQL_INT(number), ADR_SQL_INT(copies),
            ADR_SQL_TEXT(adr_post_member(post, "stands_for")), ADR_SQL_TEXT(found->first_seen),
            ADR_SQL_TEXT(found->created_at), ADR_SQL_INT(order), ADR_SQL_INT(found->urgency),
            ADR_SQL_INT(found->is_open), ADR_SQL_INT(found->has_verdict),
            ADR_SQL_INT(found->stands), ADR_SQL_INT(found->shown_count),
            ADR_SQL_INT(post->fields[ADR_TEXT].size + CASE_BYTES + ROW_BYTES * found->shown_count),
            ADR_SQL_BLOB(pairs));
    change_counts(review, pairs, 1);
}

void adr_casebook_remove(struct adr_review *review, int64_t number)
{
    struct adr_rows row =
        ADR_QUERY(&review->db, "SELECT pairs FROM cases WHERE number = ?", ADR_SQL_INT(number));

    if (!adr_rows_next(&row))
        return;
    change_counts(review, adr_rows_text(&row, 0), -1);
    ADR_RUN(&review->db, "DELETE FROM cases WHERE number = ?", ADR_SQL_INT(number));
}

void adr_casebook_settle(struct adr_review *review)
{
    struct adr_count count;

    for (size_t i = 0; review->changes && adr_census_count_at(review->changes, i, &count); i++) {
        struct adr_db_value values[] = {{0},
                                        ADR_SQL_INT(count.kind),
                                        ADR_SQL_TEXT(count.substance),
                                        ADR_SQL_TEXT(count.group.code),
                                        ADR_SQL_TEXT(count.group.name),
                                        ADR_SQL_INT(count.posts)};

        if (count.posts)
            adr_rows_first_int(adr_db_query(&review->db,
                                            "INSERT INTO counts VALUES (?1, ?2, ?3, ?4, ?5) "
                                            "ON CONFLICT DO UPDATE SET posts = posts + ?5",
                                            values));
        if (count.posts < 0)
            adr_rows_first_int(adr_db_query(&review->db,
                                            "DELETE FROM counts WHERE posts = 0 AND "
                                            "(kind, substance, code, term) = (?1, ?2, ?3, ?4)",
                                            values));
    }
    review->changes = NULL;
    adr_arena_reset(&review->uncommitted);
}

bool adr_casebook_load(struct adr_review *review, int64_t number, struct adr_case *found,
                       struct adr_arena *arena)
{
    struct adr_post *post = ADR_NEW(arena, struct adr_post, 1);
    struct adr_rows row =
        ADR_QUERY(&review->db, "SELECT copies, first_seen, stands_for FROM cases WHERE number = ?",
                  ADR_SQL_INT(number));

    if (!adr_record_load(review, number, post, arena) || !adr_rows_next(&row))
        return false;
    struct adr_str stands_for = adr_rows_text(&row, 2);

    adr_post_set_group(post, &(struct adr_collapsed){
                                 .count = (size_t)adr_rows_int(&row, 0),
                                 .first_seen = adr_rows_text(&row, 1),
                                 .stands_for = stands_for.size ? stands_for : (struct adr_str){0}});
    *found = adr_case_of(review, post);
    return true;
}

/* Of every case by PERIOD; or overall, of only the cases of the latest period. */
static struct adr_census *recount(struct adr_review *review, enum adr_period period,
                                  struct adr_arena *arena)
{
    struct adr_census *census = adr_census_new(&review->counting, period, arena);
    struct adr_arena scratch = {0};
    struct adr_str latest = {0};

    for (struct adr_rows row =
             ADR_QUERY(&review->db, "SELECT pairs, created_at FROM cases "
                                    "WHERE pairs != x'' ORDER BY created_at DESC");
         adr_rows_next(&row); adr_arena_reset(&scratch)) {
        struct adr_str time = adr_rows_text(&row, 1),
                       own = adr_period_at(time, review->counting.recent, &scratch);

        if (!period && (!time.size || (latest.data && !adr_str_equal(own, latest))))
            break;
        if ((period || own.data) &&
            adr_census_add(census, adr_rows_text(&row, 0), time, 1, &scratch) && !latest.data)
            latest = adr_arena_copy(arena, own);
    }
    adr_arena_release(&scratch);
    return census;
}

struct adr_signals adr_casebook_signals(struct adr_review *review, enum adr_period period,
                                        struct adr_arena *arena)
{
    struct adr_census *recent = recount(review, period, arena);

    if (period)
        return adr_census_signals(recent);
    struct adr_census *census = adr_census_new(&review->counting, ADR_OVERALL, arena);

    adr_casebook_settle(review);
    adr_census_reserve(census, (size_t)ADR_RUN(&review->db, "SELECT count(*) FROM counts"));
    for (struct adr_rows row =
             ADR_QUERY(&review->db, "SELECT kind, substance, term, code, posts FROM counts");
         adr_rows_next(&row);)
        adr_census_restore(census,
                           (struct adr_count){(enum adr_count_kind)adr_rows_int(&row, 0),
                                              adr_rows_text(&row, 1),
                                              {adr_rows_text(&row, 2), adr_rows_text(&row, 3)},
                                              adr_rows_int(&row, 4)});
    struct adr_signals signals = adr_census_signals(census);

    /* A pair is new if all its posts are in the latest period. */
    for (struct adr_ranked_pair *pair = signals.items; pair < signals.items + signals.count; pair++)
        pair->is_new =
            adr_census_table(recent, pair->substance->name, *pair->term).a == pair->posts;
    return signals;
}
