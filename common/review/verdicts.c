#include "review/verdicts.h"

#include "stream/output.h"
#include "text/csv.h"
#include "text/spreadsheet.h"

#define PARTS                                                                                      \
    "key, substance, term, verdict, note, correct_term, correct_substance, reviewer, "             \
    "reviewed_at, via, columns"
#define PLACES "?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?"

const char *const adr_verdict_names[ADR_V_COUNT] = {
    "key",      "substance",   "term", "verdict", "note", "correct_term", "correct_substance",
    "reviewer", "reviewed_at", "via",  "columns"};

/* `judged` has the keys whose verdicts have changed, until its user empties it.
 * `own_columns` has the columns that reviewers have added to the listing. */
const char adr_verdicts_schema[] = "CREATE TABLE verdicts (number INTEGER PRIMARY KEY, " PARTS ");"
                                   "CREATE INDEX verdicts_by_key ON verdicts (key);"
                                   "CREATE TABLE judged (key PRIMARY KEY) WITHOUT ROWID;"
                                   "CREATE TABLE own_columns (name UNIQUE, has_values)";

enum adr_meaning adr_meaning_of(struct adr_str answer)
{
    answer.size -= answer.size && adr_is_one_of(answer.data[answer.size - 1], ".!");
    return !answer.size || adr_str_among(answer, "unsure unclear maybe ?") ? ADR_OPEN
           : adr_str_among(answer, "yes y true 1")                         ? ADR_YES
           : adr_str_among(answer, "no n false 0")                         ? ADR_NO
                                                                           : ADR_UNREAD;
}

bool adr_verdict_is_on(const struct adr_verdict *verdict, struct adr_str substance,
                       struct adr_str term)
{
    return adr_str_same(verdict->parts[ADR_V_SUBSTANCE], adr_str_trim(substance)) &&
           adr_str_same(verdict->parts[ADR_V_TERM], adr_str_trim(term));
}

void adr_verdicts_of(struct adr_db *db, struct adr_str key, struct adr_verdicts *verdicts,
                     struct adr_arena *arena)
{
    size_t first = verdicts->count;

    for (struct adr_rows row = ADR_QUERY(
             db, "SELECT " PARTS " FROM verdicts WHERE key = ? ORDER BY number", ADR_SQL_TEXT(key));
         adr_rows_next(&row);) {
        struct adr_verdict verdict;
        size_t place = first;

        for (int part = 0; part < ADR_V_COUNT; part++)
            verdict.parts[part] = adr_arena_copy(arena, adr_rows_text(&row, part));
        while (place < verdicts->count &&
               !adr_verdict_is_on(&verdicts->items[place], verdict.parts[ADR_V_SUBSTANCE],
                                  verdict.parts[ADR_V_TERM]))
            place++;
        if (place < verdicts->count)
            verdicts->items[place] = verdict;
        else
            ADR_APPEND(arena, verdicts->items, verdicts->count, verdict);
    }
}

static void merge(struct adr_verdict *merged, const struct adr_verdict *other,
                  struct adr_arena *arena)
{
    for (size_t part = 0; part < ADR_V_COUNT; part++) {
        struct adr_str *have = &merged->parts[part], given = other->parts[part];

        if (!have->size)
            *have = given;
        else if (given.size && part == ADR_V_ANSWER &&
                 adr_meaning_of(*have) != adr_meaning_of(given))
            *have = ADR_STR("unsure");
        else if (given.size && part == ADR_V_NOTE &&
                 !memmem(have->data, have->size, given.data, given.size))
            *have = adr_str_of(
                adr_arena_printf(arena, "%.*s; %.*s", ADR_STR_ARG(*have), ADR_STR_ARG(given)));
    }
}

struct adr_verdict adr_verdict_among(struct adr_verdicts verdicts, struct adr_str key,
                                     struct adr_str substance, struct adr_str term,
                                     struct adr_arena *arena)
{
    struct adr_verdict own = {0}, carried = {0};

    for (size_t i = 0; i < verdicts.count; i++)
        if (adr_verdict_is_on(&verdicts.items[i], substance, term))
            merge(adr_str_equal(verdicts.items[i].parts[ADR_V_KEY], key) ? &own : &carried,
                  &verdicts.items[i], arena);
    for (size_t part = 0; part < ADR_V_COUNT; part++)
        if (!own.parts[part].size)
            own.parts[part] = carried.parts[part];
    return own;
}

/* The parameters of SQL are the verdict's parts, and then perhaps NUMBER. */
static int64_t run_with(struct adr_db *db, const char *sql, const struct adr_verdict *verdict,
                        int64_t number)
{
    struct adr_db_value values[ADR_V_COUNT + 2] = {[ADR_V_COUNT + 1] = {.number = number}};

    for (size_t part = 0; part < ADR_V_COUNT; part++)
        values[part + 1] = ADR_SQL_TEXT(verdict->parts[part]);
    return adr_rows_first_int(adr_db_query(db, sql, values));
}

int64_t adr_verdicts_latest(struct adr_db *db)
{
    return ADR_RUN(db, "SELECT max(number) FROM verdicts");
}

bool adr_verdicts_have(struct adr_db *db, const struct adr_verdict *verdict, int64_t latest)
{
    return run_with(db, "SELECT 1 FROM verdicts WHERE (" PARTS ") = (" PLACES ") AND number <= ?",
                    verdict, latest);
}

static void note_judged(struct adr_db *db, struct adr_str key)
{
    ADR_RUN(db, "INSERT OR IGNORE INTO judged VALUES (?)", ADR_SQL_TEXT(key));
}

void adr_verdicts_add(struct adr_db *db, const struct adr_verdict *verdict)
{
    run_with(db, "INSERT INTO verdicts (" PARTS ") VALUES (" PLACES ")", verdict, 0);
    note_judged(db, verdict->parts[ADR_V_KEY]);
}

void adr_verdicts_forget(struct adr_db *db, struct adr_str key)
{
    if (ADR_RUN(db, "DELETE FROM verdicts WHERE key = ? RETURNING 1", ADR_SQL_TEXT(key)))
        note_judged(db, key);
}

int adr_verdicts_save(struct adr_db *db, const char *path, struct adr_error *err)
{
    struct adr_arena arena = {0}, scratch = {0};
    struct adr_output output;
    struct adr_str cells[ADR_V_COUNT];

    adr_output_open(&output, path, false, &arena);
    for (size_t part = 0; part < ADR_V_COUNT; part++)
        cells[part] = adr_str_of(adr_verdict_names[part]);
    adr_csv_put_row(&output.text, '\t', cells, ADR_V_COUNT);
    for (struct adr_rows row = ADR_QUERY(db, "SELECT " PARTS " FROM verdicts ORDER BY number");
         adr_rows_next(&row); adr_arena_reset(&scratch)) {
        for (int part = 0; part < ADR_V_COUNT; part++)
            cells[part] = part == ADR_V_COLUMNS /* JSON is no formula, and must not be cut. */
                              ? adr_rows_text(&row, part)
                              : adr_cell_guard(adr_rows_text(&row, part), false, &scratch);
        adr_csv_put_row(&output.text, '\t', cells, ADR_V_COUNT);
        adr_output_drain(&output);
    }
    int rc = adr_output_commit(&output, adr_db_check(db, 0, err), err);

    adr_arena_release(&scratch);
    adr_arena_release(&arena);
    return rc;
}
