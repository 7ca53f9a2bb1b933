/* database.h - SQLite, with statements that are prepared once and failures that stick.
 * After a failure, every query is empty. So check before you act on what a query did not find. */
#ifndef ADR_REVIEW_DATABASE_H
#define ADR_REVIEW_DATABASE_H
#include "base/error.h"
#include "base/map.h"

struct adr_db {
    struct sqlite3 *handle;
    const char *name;
    struct adr_error fault;
    bool is_damaged; /* The fault is in the file, and not in the disk or the machine. */

    struct adr_map by_sql;
    struct sqlite3_stmt **statements;
    size_t count;
};

/* With a NULL PATH it is a temporary database, which moves from memory to a nameless file. */
void adr_db_open(struct adr_db *db, const char *path, struct adr_arena *arena);
void adr_db_close(struct adr_db *db);

/* Returns RC, unless the database has failed. */
int adr_db_check(const struct adr_db *db, int rc, struct adr_error *err);

/* Any number of statements, without parameters. It ends the queries that are under way. */
void adr_db_script(struct adr_db *db, const char *sql);

struct adr_db_value {
    enum { ADR_DB_INTEGER, ADR_DB_STRING, ADR_DB_BYTES } type;
    int64_t number;
    struct adr_str bytes; /* Absent ones are stored as empty. */
};

#define ADR_SQL_INT(value) ((struct adr_db_value){ADR_DB_INTEGER, .number = (int64_t)(value)})
#define ADR_SQL_TEXT(text) ((struct adr_db_value){ADR_DB_STRING, .bytes = (text)})
#define ADR_SQL_BLOB(blob) ((struct adr_db_value){ADR_DB_BYTES, .bytes = (blob)})

struct adr_rows {
    struct adr_db *db;
    struct sqlite3_stmt *statement;
};

/* SQL is a string constant, and must not be queried again while its rows are being read:
 *     for (struct adr_rows row = ADR_QUERY(db, "SELECT ...", values...); adr_rows_next(&row);) */
#define ADR_QUERY(db, sql, ...) adr_db_query(db, sql, (struct adr_db_value[]){{0}, __VA_ARGS__})
struct adr_rows adr_db_query(struct adr_db *db, const char *sql, const struct adr_db_value *values);
bool adr_rows_next(struct adr_rows *rows);
int64_t adr_rows_int(const struct adr_rows *rows, int column);
struct adr_str adr_rows_text(const struct adr_rows *rows, int column); /* Until the next row. */

/* Runs a statement to its end. The results are its first value, and 0 or empty if it has none. */
#define ADR_RUN(...) adr_rows_first_int(ADR_QUERY(__VA_ARGS__))
#define ADR_FETCH(arena, ...) adr_rows_first_text(ADR_QUERY(__VA_ARGS__), arena)
int64_t adr_rows_first_int(struct adr_rows rows);
struct adr_str adr_rows_first_text(struct adr_rows rows, struct adr_arena *arena);

#endif
