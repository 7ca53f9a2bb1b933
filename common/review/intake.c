#include "review/intake.h"

#include "base/files.h"
#include "review/columns.h"
#include "review/stamps.h"
#include "signal/key.h"
#include "stream/text_file.h"
#include "text/header_search.h"
#include "text/spreadsheet.h"
#include "text/utf8.h"
#include "json/reader.h"
#include "json/writer.h"

#include <errno.h>
#include <pwd.h>
#include <stdio.h>
#include <sys/stat.h>

struct table {
    struct adr_review *review;
    const char *path;
    struct adr_arena arena, scratch;
    struct adr_columns columns; /* The listing's, and then the store's last two. */
    struct adr_dialect dialect;
    struct adr_str rest;

    /* By the place of a cell. A role is one of `columns`, or else ADR_NO_ROLE. */
    struct adr_row header, row;
    size_t *roles;
    struct adr_str *cells; /* The present row's, by role. */

    struct adr_str owner, saved_at, name;
    int64_t latest;         /* The store's last entry before this file. */
    struct adr_map answers; /* By pair, the meaning that this file first gave it, plus one. */
    size_t unplaced;
    struct adr_str unread_answer;
};

static void find_roles(struct table *table, const struct adr_ranked_names *names)
{
    table->roles = ADR_NEW(&table->arena, size_t, table->header.count);
    for (size_t i = 0; i < table->header.count; i++)
        table->roles[i] = ADR_NO_ROLE;
    for (size_t role = 0; role < table->columns.count; role++) {
        size_t place = adr_best_column(names, role, table->header);

        if (place != SIZE_MAX && adr_field_meaning_of(names, table->header.cells[place]).is_exact)
            table->roles[place] = role;
    }
}

static bool find_header(struct table *table, struct adr_str text)
{
    struct adr_ranked_names names = {.ranks = {.arena = &table->arena}};

    table->columns = adr_listing_columns(&table->arena);
    for (size_t part = ADR_V_VIA; part < ADR_V_COUNT; part++)
        ADR_APPEND(&table->arena, table->columns.items, table->columns.count,
                   (struct adr_column){adr_verdict_names[part], ADR_TYPED_CELL});
    for (size_t role = 0; role < table->columns.count; role++)
        adr_ranked_names_add(&names, role, adr_str_of(table->columns.items[role].name));
    for (struct adr_header_search search = {&names, text, .arena = &table->arena};
         adr_header_search_next(&search);) {
        if (adr_best_column(&names, ADR_L_KEY, search.row) == SIZE_MAX &&
            adr_best_column(&names, ADR_L_VERDICT, search.row) == SIZE_MAX)
            continue;
        table->header = search.row;
        table->dialect = (struct adr_dialect){search.delimiter, search.row.count};
        table->rest = search.below;
        table->cells = ADR_NEW(&table->arena, struct adr_str, table->columns.count);
        find_roles(table, &names);
        return true;
    }
    return false;
}

/* Returns 1 if the file is no such table. It leaves no rows if the file is empty or missing. */
static int open_table(struct table *table, struct adr_error *err)
{
    const char *slash = strrchr(table->path, '/');
    struct adr_str text;
    struct stat file;

    if (stat(table->path, &file) < 0)
        return errno == ENOENT ? 0 : ADR_FAIL(err, "%s: %s", table->path, strerror(errno));
    /* Excel's plain CSV is in the code page of Windows. */
    if (adr_input_slurp(table->path, NULL, &table->arena, &text, err) < 0 ||
        (!adr_utf8_valid(text) &&
         adr_input_slurp(table->path, "WINDOWS-1252", &table->arena, &text, err) < 0))
        return -1;
    const struct passwd *owner = getpwuid(file.st_uid);

    table->owner = adr_arena_copy(&table->arena, adr_str_of(owner ? owner->pw_name : ""));
    table->saved_at = adr_time_text(file.st_mtime, &table->arena);
    table->name = adr_str_of(slash ? slash + 1 : table->path);
    table->latest = adr_verdicts_latest(&table->review->db);
    table->answers.arena = &table->arena;
    return adr_str_trim(text).size && !find_header(table, text);
}

static size_t role_at(const struct table *table, size_t place)
{
    return place < table->header.count ? table->roles[place] : ADR_NO_ROLE;
}

static bool next_row(struct table *table)
{
    adr_arena_reset(&table->scratch);
    table->row = (struct adr_row){0};
    if (!table->rest.size ||
        !adr_csv_take(table->dialect, &table->rest, &table->row, &table->scratch))
        return false;
    memset(table->cells, 0, table->columns.count * sizeof *table->cells);
    for (size_t i = 0; i < table->row.count; i++)
        if (role_at(table, i) != ADR_NO_ROLE)
            table->cells[role_at(table, i)] = adr_str_trim(table->row.cells[i]);
    return true;
}

static int close_table(struct table *table, int rc, struct adr_error *err)
{
    if (table->unplaced)
        ADR_NOTICE(table->review,
                   "%s: %zu rows name no post and pair; what was typed there is kept with the "
                   "verdicts, as notes without a key",
                   table->path, table->unplaced);
    if (table->unread_answer.size)
        ADR_NOTICE(table->review,
                   "%s: the verdict '%s' is kept, but only yes and no change the counts",
                   table->path, table->unread_answer.data);
    adr_arena_release(&table->scratch);
    adr_arena_release(&table->arena);
    return adr_db_check(&table->review->db, rc, err);
}

/* A cell as it was typed. A byte that no encoding explained becomes a question mark. */
static struct adr_str typed(struct table *table, struct adr_str cell)
{
    cell = adr_cell_unguard(adr_str_trim(cell));
    if (adr_utf8_valid(cell) && !(cell.size && memchr(cell.data, '\0', cell.size)))
        return cell;
    char *plain = adr_arena_alloc(&table->scratch, cell.size, 1);

    for (size_t i = 0; i < cell.size; i++)
        plain[i] = (char)((signed char)cell.data[i] > 0 ? cell.data[i] : '?');
    return (struct adr_str){plain, cell.size};
}

static struct adr_verdict verdict_in_row(struct table *table)
{
    struct adr_verdict verdict;

    for (size_t part = 0; part < ADR_V_COUNT; part++)
        verdict.parts[part] = typed(
            table, table->cells[part < ADR_V_VIA ? table->columns.of_part[part]
                                                 : table->columns.count - (ADR_V_COUNT - part)]);
    verdict.parts[ADR_V_KEY] = adr_lower_case(verdict.parts[ADR_V_KEY], &table->scratch);
    return verdict;
}

static void add_entry(struct table *table, const struct adr_verdict *verdict)
{
    struct adr_db *db = &table->review->db;

    adr_verdicts_add(db, verdict);
    for (struct adr_json_walk column = adr_json_walk(verdict->parts[ADR_V_COLUMNS]);
         adr_json_next(&column);)
        ADR_RUN(db,
                "INSERT INTO own_columns VALUES (?, 1) ON CONFLICT DO UPDATE SET has_values = 1",
                ADR_SQL_TEXT(adr_json_string(column.key, &table->scratch)));
}

int adr_take_store(struct adr_review *review, const char *path, struct adr_error *err)
{
    struct table table = {review, .path = path};
    int rc = open_table(&table, err);

    while (rc == 0 && next_row(&table)) {
        struct adr_verdict verdict = verdict_in_row(&table);

        if (!adr_row_is_blank(table.row) && !adr_verdicts_have(&review->db, &verdict, table.latest))
            add_entry(&table, &verdict);
    }
    return close_table(&table, rc, err);
}

/* A column without a name, or with one that is taken, is called by its place. */
static struct adr_str own_name(struct table *table, size_t place)
{
    struct adr_str name =
        place < table->header.count ? typed(table, table->header.cells[place]) : ADR_STR("");

    for (size_t i = 0; name.size && i < place; i++)
        if (adr_name_hash(table->header.cells[i]) == adr_name_hash(name))
            return adr_str_of(
                adr_arena_printf(&table->scratch, "%.*s %zu", ADR_STR_ARG(name), place + 1));
    return name.size ? name
                     : adr_str_of(adr_arena_printf(&table->scratch, "column %zu", place + 1));
}

/* OBJECT with NAME set to VALUE. */
static struct adr_str with_member(struct adr_str object, struct adr_str name, struct adr_str value,
                                  struct adr_arena *arena)
{
    struct adr_buffer out = {.arena = arena}, key = out, json = out;
    bool is_set = false;

    adr_json_put_string(&key, name);
    adr_json_put_string(&json, value);
    adr_json_open(&out, '{');
    for (struct adr_json_walk member = adr_json_walk(object); adr_json_next(&member);) {
        bool is_it = adr_str_equal(member.key, adr_buffer_str(&key));

        adr_json_put_member(&out, member.key, is_it ? adr_buffer_str(&json) : member.value);
        is_set |= is_it;
    }
    if (!is_set)
        adr_json_put_member(&out, adr_buffer_str(&key), adr_buffer_str(&json));
    adr_buffer_byte(&out, '}');
    return adr_buffer_str(&out);
}

/* Adds to OBJECT the reviewer's own columns, and what was typed over the program's cells. */
static struct adr_str with_other_cells(struct table *table, struct adr_seal seal,
                                       struct adr_str object)
{
    for (size_t i = 0; i < table->row.count; i++) {
        size_t role = role_at(table, i);
        bool is_own = role >= table->columns.count - (ADR_V_COUNT - ADR_V_VIA);

        if (!is_own &&
            (!seal.is_changed[role] || table->columns.items[role].kind == ADR_NAMING_CELL))
            continue;
        struct adr_str value = typed(table, table->row.cells[i]);

        if (value.size)
            object =
                with_member(object,
                            is_own ? own_name(table, i)
                                   : adr_str_of(adr_arena_printf(&table->scratch, "edited %s",
                                                                 table->columns.items[role].name)),
                            value, &table->scratch);
    }
    return object;
}

/* The post's words are left out of the note, since without a key they could not be suppressed. */
static void keep_unplaced(struct table *table)
{
    struct adr_buffer note = {.arena = &table->scratch};
    struct adr_db *db = &table->review->db;

    for (size_t i = 0; i < table->row.count; i++) {
        size_t role = role_at(table, i);
        struct adr_str value = typed(table, table->row.cells[i]);
        bool is_listed = table->cells[ADR_L_SEAL].size || table->cells[ADR_L_COPIES].size;

        if (value.size && role != ADR_L_SEAL &&
            !(is_listed && (role == ADR_L_TEXT || role == ADR_L_EVIDENCE)))
            adr_buffer_printf(&note, "%s%.*s: %.*s", note.size ? "; " : "",
                              ADR_STR_ARG(own_name(table, i)), ADR_STR_ARG(value));
    }
    if (ADR_RUN(db, "SELECT 1 FROM verdicts WHERE key = '' AND note = ?",
                ADR_SQL_TEXT(adr_buffer_str(&note))))
        return;
    adr_verdicts_add(db, &(struct adr_verdict){{[ADR_V_NOTE] = adr_buffer_str(&note),
                                                [ADR_V_REVIEWER] = table->owner,
                                                [ADR_V_REVIEWED_AT] = table->saved_at,
                                                [ADR_V_VIA] = table->name}});
    table->unplaced++;
}

/* Typing over the substance or the term corrects it. Returns whether the row names its pair. */
static bool restore_names(const struct table *table, struct adr_seal seal,
                          struct adr_verdict *given, bool *is_corrected)
{
    const struct adr_str sealed[] = {seal.substance, seal.term};
    const size_t corrections[] = {ADR_V_CORRECT_SUBSTANCE, ADR_V_CORRECT_TERM};
    bool is_named = adr_is_post_key(given->parts[ADR_V_KEY]) && !seal.is_changed[ADR_L_KEY];

    for (size_t i = 0; i < ADR_COUNT(sealed); i++) {
        struct adr_str *name = &given->parts[ADR_V_SUBSTANCE + i];

        if (table->cells[ADR_L_SUBSTANCE + i].data && !seal.is_changed[ADR_L_SUBSTANCE + i])
            continue;
        if (name->size && !given->parts[corrections[i]].size) {
            given->parts[corrections[i]] = *name;
            *is_corrected = true;
        }
        *name = sealed[i];
        is_named &= sealed[i].data != NULL;
    }
    return is_named && given->parts[ADR_V_TERM].size;
}

static struct adr_verdict stored_state(struct table *table, const struct adr_verdict *given)
{
    struct adr_verdicts stored = {0};

    adr_verdicts_of(&table->review->db, given->parts[ADR_V_KEY], &stored, &table->scratch);
    return adr_verdict_among(stored, given->parts[ADR_V_KEY], given->parts[ADR_V_SUBSTANCE],
                             given->parts[ADR_V_TERM], &table->scratch);
}

/* Where two rows of one file disagree over a pair, neither can be trusted. */
static struct adr_str agreed_answer(struct table *table, const struct adr_verdict *given)
{
    struct adr_str answer = given->parts[ADR_V_ANSWER];
    uint64_t pair = 0;

    for (size_t part = ADR_V_KEY; part <= ADR_V_TERM; part++)
        pair = adr_hash_pair(pair, adr_hash_folded(given->parts[part]));
    uint32_t *first = adr_map_at(&table->answers, pair);

    if (!*first)
        *first = adr_meaning_of(answer) + 1;
    return *first == adr_meaning_of(answer) + 1 ? answer : ADR_STR("unsure");
}

static void take_row(struct table *table)
{
    struct adr_seal seal = adr_seal_check(&table->columns, table->cells, &table->scratch);
    struct adr_verdict given = verdict_in_row(table);
    bool is_corrected = false, is_named = restore_names(table, seal, &given, &is_corrected);
    bool says_anything = with_other_cells(table, seal, ADR_STR("")).size > 0;

    for (size_t part = ADR_V_ANSWER; part < ADR_V_REVIEWER; part++)
        says_anything |= given.parts[part].size > 0;
    if (!is_named &&
        (says_anything || (!table->cells[ADR_L_SEAL].size && !table->cells[ADR_L_COPIES].size)))
        keep_unplaced(table);
    if (!is_named || (!says_anything && !given.parts[ADR_V_REVIEWER].size))
        return;
    struct adr_verdict before = stored_state(table, &given), after = before;
    /* An old copy of the listing must not undo what has since come from elsewhere. */
    bool is_stale =
        seal.is_untouched && !is_corrected && !adr_str_equal(before.parts[ADR_V_VIA], table->name);
    bool is_new = false;

    if (given.parts[ADR_V_ANSWER].size && !is_stale)
        given.parts[ADR_V_ANSWER] = agreed_answer(table, &given);
    given.parts[ADR_V_COLUMNS] = with_other_cells(table, seal, before.parts[ADR_V_COLUMNS]);
    for (size_t part = ADR_V_ANSWER; part < ADR_V_COUNT; part++) {
        if (given.parts[part].size &&
            (part == ADR_V_COLUMNS || (part <= ADR_V_REVIEWER && !is_stale))) {
            is_new |= !adr_str_equal(given.parts[part], before.parts[part]);
            after.parts[part] = given.parts[part];
        }
    }
    /* The page notes the time of each verdict. In a listing, that cell has the earlier one's. */
    bool is_timed = !table->cells[ADR_L_SEAL].data && given.parts[ADR_V_REVIEWED_AT].size;

    memcpy(after.parts, given.parts, ADR_V_ANSWER * sizeof *after.parts);
    after.parts[ADR_V_REVIEWER] =
        given.parts[ADR_V_REVIEWER].size ? given.parts[ADR_V_REVIEWER] : table->owner;
    after.parts[ADR_V_REVIEWED_AT] = is_timed ? given.parts[ADR_V_REVIEWED_AT] : table->saved_at;
    after.parts[ADR_V_VIA] = table->name;
    if (!is_new || (is_timed && adr_verdicts_have(&table->review->db, &after, table->latest)))
        return;
    add_entry(table, &after);
    if (adr_meaning_of(given.parts[ADR_V_ANSWER]) == ADR_UNREAD)
        table->unread_answer = adr_arena_copy(&table->arena, given.parts[ADR_V_ANSWER]);
}

/* An own column stays while the listing has it, or while any verdict has a value in it. */
static void note_own_columns(struct table *table)
{
    struct adr_db *db = &table->review->db;

    ADR_RUN(db, "DELETE FROM own_columns WHERE NOT has_values");
    for (size_t i = 0; i < table->header.count; i++)
        if (table->roles[i] == ADR_NO_ROLE && adr_str_trim(table->header.cells[i]).size)
            ADR_RUN(db, "INSERT OR IGNORE INTO own_columns VALUES (?, 0)",
                    ADR_SQL_TEXT(own_name(table, i)));
}

int adr_take_verdicts(struct adr_review *review, const char *path, struct adr_error *err)
{
    struct table table = {review, .path = path};
    int rc = open_table(&table, err);

    for (size_t i = 0; rc == 0 && i < table.header.count; i++)
        if (table.roles[i] == ADR_L_SEAL)
            note_own_columns(&table);
    while (rc == 0 && next_row(&table))
        if (!adr_row_is_blank(table.row) && !adr_str_is(table.cells[ADR_L_SEAL], ADR_NOTICE_SEAL))
            take_row(&table);
    return close_table(&table, rc, err);
}

int adr_set_aside_unread(struct adr_review *review, const char *path, int rc, struct adr_error *err)
{
    const char *aside = adr_arena_printf(review->arena, "%s.unread", path);

    if (rc <= 0)
        return rc;
    for (int number = 2; adr_file_exists(aside); number++)
        aside = adr_arena_printf(review->arena, "%s.%d.unread", path, number);
    if (rename(path, aside) < 0)
        return ADR_FAIL(err, "cannot move %s aside: %s", path, strerror(errno));
    ADR_NOTICE(review,
               "%s is no table with the columns key and verdict, so no verdict was taken "
               "from it; it is now %s, which you should save as CSV or delete",
               path, aside);
    return 0;
}

int adr_need_table(int rc, const char *path, bool is_needed, struct adr_error *err)
{
    if (is_needed && !adr_file_exists(path))
        return ADR_FAIL(err, "%s: no such file", path);
    return rc > 0 ? ADR_FAIL(err, "%s: not a table with the columns key and verdict", path) : rc;
}
