#include "adrbatch/folder.h"

#include "base/files.h"
#include "review/casebook.h"
#include "review/stamps.h"
#include "stream/output.h"
#include "stream/text_file.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/file.h>
#include <unistd.h>

/* A ledger of another version is rebuilt from the files. */
enum { LEDGER_VERSION = 2 };

/* index.c describes `copies`, `links` and `bands`, and suppress.c `entries` and `local_posts`. */
static const char SCHEMA[] =
    "CREATE TABLE memory (name PRIMARY KEY, value) WITHOUT ROWID;"
    "CREATE TABLE dumps (path PRIMARY KEY, stamp, edition, sha256) WITHOUT ROWID;"
    "CREATE TABLE manifests (edition PRIMARY KEY, stamp, json, bytes, sha256, posts, setup);"
    "CREATE INDEX manifests_by_sum ON manifests (sha256);"
    "CREATE TABLE files (number INTEGER PRIMARY KEY, name UNIQUE, stamp, records);"
    "CREATE TABLE copies (number INTEGER PRIMARY KEY, file, line, form, cluster, is_deleted);"
    "CREATE INDEX copies_by_file ON copies (file);"
    "CREATE INDEX copies_by_cluster ON copies (cluster);"
    "CREATE INDEX deleted ON copies (form, file) WHERE is_deleted = 1;"
    "CREATE TABLE links (hash, seeks, copy, PRIMARY KEY (hash, seeks, copy)) WITHOUT ROWID;"
    "CREATE TABLE bands (findings, copy, bands, PRIMARY KEY (findings, copy)) WITHOUT ROWID;"
    "CREATE TABLE entries (name PRIMARY KEY, state, repeats, keys) WITHOUT ROWID;"
    "CREATE TABLE local_posts (edition PRIMARY KEY, hashes)";

void adr_report(struct adr_folder *folder, enum adr_status status, const char *format, ...)
{
    va_list args;

    va_start(args, format);
    fputs("adrbatch: ", stderr);
    vfprintf(stderr, format, args);
    fputc('\n', stderr);
    va_end(args);
    if (status && folder->cli->stream.status != ADR_FAILURE)
        folder->cli->stream.status = status;
}

static int resolve(const char *path, const char **real, struct adr_arena *arena,
                   struct adr_error *err)
{
    char *found = realpath(adr_arena_printf(arena, "%s/", path), NULL);

    if (!found || !*path)
        return free(found), ADR_FAIL(err, "%s is not a folder", path);
    *real = adr_arena_printf(arena, "%s", found);
    free(found);
    return 0;
}

static void remove_files(struct adr_folder *folder, const char *subfolder, const char *pattern)
{
    DIR *entries = opendir(ADR_PATH(folder, "%s", subfolder));

    if (!entries)
        return;
    for (const struct dirent *entry; (entry = readdir(entries));)
        if (!fnmatch(pattern, entry->d_name, 0))
            unlinkat(dirfd(entries), entry->d_name, 0);
    closedir(entries);
}

/* What a killed run may have left, of this version or of 0.1.0. It can hold the text of posts. */
static void remove_leftovers(struct adr_folder *folder)
{
    static const char *const LEFTOVERS[][2] = {{".", ".*.[0-9]*.tmp"},
                                               {"cases", ".*.tmp"},
                                               {"manifests", ".*.tmp"},
                                               {".work", "*"},
                                               {".", "listing.csv.*.tmp"},
                                               {".", "verdicts.tsv.*.tmp"},
                                               {".", "report.html.*.tmp"},
                                               {".", ".busy"},
                                               {".stamps", "*"}};

    for (size_t i = 0; i < ADR_COUNT(LEFTOVERS); i++)
        remove_files(folder, LEFTOVERS[i][0], LEFTOVERS[i][1]);
    rmdir(ADR_PATH(folder, "%s", ".stamps"));
}

static int write_file(struct adr_folder *folder, const char *name, const char *text,
                      struct adr_error *err)
{
    struct adr_output output;

    adr_output_open(&output, ADR_PATH(folder, "%s", name), false, folder->arena);
    adr_buffer_printf(&output.text, "%s\n", text);
    return adr_output_commit(&output, 0, err);
}

/* A folder keeps the form that it began with: text that is stored would stay stored. */
static int check_format(struct adr_folder *folder, bool is_aggregate, struct adr_error *err)
{
    const char *path = ADR_PATH(folder, "%s", "format"), *flag = is_aggregate ? "true" : "false",
               *wanted = adr_arena_printf(folder->arena, "adrbatch 2 aggregate_only=%s", flag);
    struct adr_str found = ADR_KEY("");

    if (adr_file_exists(path) && adr_input_slurp(path, NULL, folder->arena, &found, err) < 0)
        return -1;
    found = adr_str_trim(found);
    if (adr_str_is(found, wanted))
        return 0;
    folder->is_from_0_1 =
        adr_str_is(found, adr_arena_printf(folder->arena, "adrbatch 1 aggregate_only=%s", flag));
    if (found.size && !folder->is_from_0_1)
        return ADR_MISUSE(err, "%s was made as '%.*s', not '%s'; use another folder", folder->out,
                          ADR_STR_ARG(found), wanted);
    return write_file(folder, "format", wanted, err);
}

static int read_key(struct adr_folder *folder, struct adr_error *err)
{
    const char *path = ADR_PATH(folder, "%s", "key");
    struct adr_buffer hex = {.arena = folder->arena};
    uint8_t random[32];

    if (!adr_file_exists(path)) {
        if (getentropy(random, sizeof random) < 0)
            return ADR_FAIL(err, "cannot make a key: %s", strerror(errno));
        for (size_t i = 0; i < sizeof random; i++)
            adr_buffer_printf(&hex, "%02x", random[i]);
        if (write_file(folder, "key", hex.data, err) < 0)
            return -1;
    }
    return adr_input_slurp(path, NULL, folder->arena, &folder->key, err);
}

int adr_folder_open(struct adr_folder *folder, const char *in, const char *out,
                    struct adr_error *err)
{
    static const char *const SUBFOLDERS[] = {"cases", "manifests", ".work", "inbox"};
    struct adr_arena *arena = folder->arena;
    bool is_aggregate = adr_config_flag(&folder->cli->config, "adrbatch.aggregate_only");

    if (resolve(in, &folder->in, arena, err) < 0 || adr_make_folder(out, err) < 0 ||
        resolve(out, &folder->out, arena, err) < 0)
        return -1;
    if (adr_str_starts(adr_str_of(adr_arena_printf(arena, "%s/", folder->in)),
                       adr_str_of(ADR_PATH(folder, "%s", ""))))
        return ADR_MISUSE(err, "IN must not be OUT, or lie within it");
    int lock = open(ADR_PATH(folder, "%s", ".lock"), O_WRONLY | O_CREAT | O_CLOEXEC, 0600);

    if (lock < 0 || flock(lock, LOCK_EX | LOCK_NB) < 0) {
        int rc =
            errno == EWOULDBLOCK ? 1 : ADR_FAIL(err, "cannot lock %s: %s", out, strerror(errno));

        if (lock >= 0)
            close(lock);
        return rc;
    }
    folder->lock = lock;
    folder->now = adr_time_text(time(NULL), arena);
    if (check_format(folder, is_aggregate, err) < 0)
        return -1;
    remove_leftovers(folder);
    for (size_t i = 0; i < ADR_COUNT(SUBFOLDERS) - is_aggregate; i++)
        if (adr_make_folder(ADR_PATH(folder, "%s", SUBFOLDERS[i]), err) < 0)
            return -1;
    return is_aggregate ? read_key(folder, err) : 0;
}

void adr_folder_close(struct adr_folder *folder)
{
    adr_review_close(&folder->review);
    if (folder->lock < 0)
        return;
    remove_files(folder, ".work", "*");
    rmdir(ADR_PATH(folder, "%s", ".work"));
    close(folder->lock);
}

void adr_ledger_open(struct adr_folder *folder, bool is_afresh)
{
    struct adr_db *db = folder->db = &folder->review.db;

    adr_review_close(&folder->review);
    if (is_afresh)
        remove_files(folder, ".", "ledger.sqlite*");
    adr_db_open(db, ADR_PATH(folder, "%s", "ledger.sqlite"), folder->arena);
    adr_db_script(db, "BEGIN");
    int64_t version = ADR_RUN(db, "PRAGMA user_version");

    if (version && version != LEDGER_VERSION) {
        adr_ledger_open(folder, true);
        return;
    }
    folder->is_ledger_new = !version;
    if (version)
        return;
    adr_review_create_tables(&folder->review);
    adr_db_script(db, SCHEMA);
    adr_db_script(db, adr_arena_printf(folder->arena, "PRAGMA user_version = %d", LEDGER_VERSION));
}

int adr_ledger_commit(struct adr_folder *folder, struct adr_error *err)
{
    adr_casebook_settle(&folder->review);
    adr_db_script(folder->db, "COMMIT; BEGIN");
    return adr_db_check(folder->db, 0, err);
}

struct adr_str adr_recall(struct adr_folder *folder, const char *name)
{
    return ADR_FETCH(folder->arena, folder->db, "SELECT value FROM memory WHERE name = ?",
                     ADR_SQL_TEXT(adr_str_of(name)));
}

void adr_remember(struct adr_folder *folder, const char *name, struct adr_str value)
{
    ADR_RUN(
        folder->db,
        "INSERT INTO memory VALUES (?1, ?2) ON CONFLICT DO UPDATE SET value = ?2 WHERE value != ?2",
        ADR_SQL_TEXT(adr_str_of(name)), ADR_SQL_TEXT(value));
}

void adr_outdate_views(struct adr_folder *folder)
{
    adr_remember(folder, "views", ADR_STR(""));
}
