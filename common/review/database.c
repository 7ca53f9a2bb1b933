#include "review/database.h"

#include <sqlite3.h>

/* Returns whether CODE is a success. */
static bool note(struct adr_db *db, int code)
{
    if (code == SQLITE_OK || code == SQLITE_ROW || code == SQLITE_DONE)
        return true;
    if (!db->fault.status) {
        adr_error_set(&db->fault, ADR_FAILURE, "%s: %s", db->name, sqlite3_errmsg(db->handle));
        db->is_damaged = code == SQLITE_CORRUPT || code == SQLITE_NOTADB || code == SQLITE_ERROR ||
                         code == SQLITE_CONSTRAINT;
    }
    return false;
}

void adr_db_open(struct adr_db *db, const char *path, struct adr_arena *arena)
{
    enum { WAIT_MS = 60000 }; /* For someone who is looking into the file. */

    *db = (struct adr_db){.name = path ? path : "a temporary database", .by_sql = {.arena = arena}};
    if (note(db, sqlite3_open_v2(path ? path : "", &db->handle,
                                 SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE | SQLITE_OPEN_NOMUTEX,
                                 NULL)))
        sqlite3_busy_timeout(db->handle, WAIT_MS);
    /* The text of a suppressed post must not linger in a free page. */
    adr_db_script(db, "PRAGMA secure_delete = ON; PRAGMA cache_size = -32000;"
                      "PRAGMA temp_store = MEMORY");
}

void adr_db_close(struct adr_db *db)
{
    for (size_t i = 0; i < db->count; i++)
        sqlite3_finalize(db->statements[i]);
    sqlite3_close(db->handle);
    *db = (struct adr_db){0};
}

int adr_db_check(const struct adr_db *db, int rc, struct adr_error *err)
{
    return db->fault.status ? ADR_FAIL(err, "%s", db->fault.message) : rc;
}

void adr_db_script(struct adr_db *db, const char *sql)
{
    for (size_t i = 0; i < db->count; i++)
        sqlite3_reset(db->statements[i]);
    if (!db->fault.status)
        note(db, sqlite3_exec(db->handle, sql, NULL, NULL, NULL));
}

static sqlite3_stmt *prepared(struct adr_db *db, const char *sql)
{
    uint32_t *place = adr_map_at(&db->by_sql, (uintptr_t)sql);
    sqlite3_stmt *statement;

    if (!*place) {
        if (!note(db, sqlite3_prepare_v2(db->handle, sql, -1, &statement, NULL)))
            return NULL;
        ADR_APPEND(db->by_sql.arena, db->statements, db->count, statement);
        *place = (uint32_t)db->count;
    }
    sqlite3_reset(db->statements[*place - 1]);
    return db->statements[*place - 1];
}

struct adr_rows adr_db_query(struct adr_db *db, const char *sql, const struct adr_db_value *values)
{
    sqlite3_stmt *statement = db->fault.status ? NULL : prepared(db, sql);

    for (int i = 1; statement && i <= sqlite3_bind_parameter_count(statement); i++) {
        struct adr_str bytes = values[i].bytes.data ? values[i].bytes : ADR_STR("");

        if (values[i].type == ADR_DB_INTEGER)
            note(db, sqlite3_bind_int64(statement, i, values[i].number));
        else if (values[i].type == ADR_DB_BYTES)
            note(db, sqlite3_bind_blob64(statement, i, bytes.data, bytes.size, SQLITE_TRANSIENT));
        else
            note(db, sqlite3_bind_text64(statement, i, bytes.data, bytes.size, SQLITE_TRANSIENT,
                                         SQLITE_UTF8));
    }
    return (struct adr_rows){db, statement};
}

bool adr_rows_next(struct adr_rows *rows)
{
    int code = rows->db->fault.status ? SQLITE_DONE : sqlite3_step(rows->statement);

    return note(rows->db, code) && code == SQLITE_ROW;
}

int64_t adr_rows_int(const struct adr_rows *rows, int column)
{
    return sqlite3_column_int64(rows->statement, column);
}

struct adr_str adr_rows_text(const struct adr_rows *rows, int column)
{
    const char *bytes = sqlite3_column_blob(rows->statement, column);

    return bytes ? (struct adr_str){bytes, (size_t)sqlite3_column_bytes(rows->statement, column)}
                 : ADR_STR("");
}

int64_t adr_rows_first_int(struct adr_rows rows)
{
    int64_t number = adr_rows_next(&rows) ? adr_rows_int(&rows, 0) : 0;

    note(rows.db, sqlite3_reset(rows.statement));
    return number;
}

struct adr_str adr_rows_first_text(struct adr_rows rows, struct adr_arena *arena)
{
    struct adr_str text =
        adr_arena_copy(arena, adr_rows_next(&rows) ? adr_rows_text(&rows, 0) : ADR_STR(""));

    note(rows.db, sqlite3_reset(rows.statement));
    return text;
}
