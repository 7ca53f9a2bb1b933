#include "adrbatch/dumps.h"

#include "adrbatch/contents.h"
#include "adrbatch/editions.h"
#include "adrbatch/manifests.h"
#include "adrbatch/names.h"
#include "review/stamps.h"

#include <dirent.h>
#include <errno.h>
#include <sys/stat.h>
#include <unistd.h>

struct survey {
    struct adr_index *index;
    struct adr_folder *folder;
    const struct adr_stages *stages;
    struct adr_list paths; /* Within IN. */
    time_t newest;
    bool redoes, has_processed;
};

struct dump {
    const char *relative, *path;
    struct adr_str stamp;
};

/* A link may lead back to a folder that it is in. */
struct ancestor {
    struct stat status;
    const struct ancestor *parent;
};

static bool is_among(const struct stat *status, const struct ancestor *ancestor)
{
    while (ancestor &&
           (ancestor->status.st_dev != status->st_dev || ancestor->status.st_ino != status->st_ino))
        ancestor = ancestor->parent;
    return ancestor;
}

static void list_dumps(struct survey *survey, const char *prefix, const struct ancestor *parent)
{
    struct adr_folder *folder = survey->folder;
    const char *path = adr_arena_printf(folder->arena, "%s/%s", folder->in, prefix);
    DIR *entries = opendir(path);
    struct ancestor child = {.parent = parent};

    if (!entries) {
        adr_report(folder, ADR_FAILURE, "cannot list %s: %s", path, strerror(errno));
        return;
    }
    for (const struct dirent *entry; (entry = readdir(entries));) {
        const char *name = entry->d_name;

        if (name[0] == '.')
            continue;
        if (fstatat(dirfd(entries), name, &child.status, 0) < 0) {
            if (errno != ENOENT)
                adr_report(folder, ADR_FAILURE, "cannot read %s%s: %s", path, name,
                           strerror(errno));
        } else if (S_ISDIR(child.status.st_mode) && !is_among(&child.status, parent)) {
            list_dumps(survey, adr_arena_printf(folder->arena, "%s%s/", prefix, name), &child);
        } else if (S_ISREG(child.status.st_mode) && !adr_is_unfinished(name)) {
            ADR_APPEND(folder->arena, survey->paths.items, survey->paths.count,
                       adr_arena_printf(folder->arena, "%s%s", prefix, name));
            survey->newest = ADR_MAX(survey->newest, child.status.st_mtime);
        }
    }
    closedir(entries);
}

static int by_name(const void *left, const void *right)
{
    return strcmp(*(const char *const *)left, *(const char *const *)right);
}

/* A dump that has changed since it was stamped is left for the next run, which is said aloud, since
 * a collector may go on writing it for days. */
static bool waits(struct survey *survey, const struct dump *dump, bool is_open)
{
    if (!is_open && adr_str_equal(dump->stamp, adr_stamp_of(dump->path, survey->folder->arena)))
        return false;
    adr_report(survey->folder, ADR_OK, "%s is still being written, so it waits for a later run",
               dump->path);
    return true;
}

static bool is_being_written(struct survey *survey, const struct dump *dump)
{
    enum { LONGEST_WAIT = 10 };
    time_t settle =
        (time_t)adr_config_whole(&survey->folder->cli->config, "adrbatch.settle_seconds");
    struct stat file = {0};

    stat(dump->path, &file);
    time_t age = time(NULL) - file.st_mtime;
    bool is_fresh = age >= 0 && age < settle;

    if (is_fresh && settle <= LONGEST_WAIT)
        sleep((unsigned)(settle - age));
    return waits(survey, dump,
                 (is_fresh && settle > LONGEST_WAIT) || adr_is_open_for_writing(dump->path));
}

/* An edition that a later one has replaced is not read again, or it would bring back what was
 * corrected. */
static bool is_due(struct survey *survey, const struct adr_manifest *manifest)
{
    struct adr_folder *folder = survey->folder;

    if (!survey->redoes || adr_str_equal(manifest->setup, survey->stages->setup))
        return false;
    const char *name = adr_parts_of_edition(adr_str_of(manifest->edition), folder->arena).name,
               *latest = adr_latest_manifest(folder, name).edition;

    return latest && !strcmp(latest, manifest->edition);
}

static struct adr_manifest manifest_with_sum(struct adr_folder *folder, struct adr_str sha256)
{
    return adr_manifest_of(
        folder, ADR_FETCH(folder->arena, folder->db,
                          "SELECT max(edition) FROM manifests WHERE sha256 = ? AND bytes > 0",
                          ADR_SQL_TEXT(sha256)));
}

/* The manifest of a dump that this one is a copy of, or was before it was gzipped. */
static struct adr_manifest twin_of(struct adr_folder *folder, const struct dump *dump,
                                   struct adr_str sha256)
{
    struct adr_manifest twin = manifest_with_sum(folder, sha256);
    struct adr_contents inflated;

    if (!twin.edition &&
        ADR_RUN(folder->db, "SELECT 1 FROM manifests WHERE bytes % (1 << 32) = ?",
                ADR_SQL_INT(adr_inflated_size(dump->path))) &&
        adr_contents_of(dump->path, true, 0, &inflated, folder->arena, &(struct adr_error){0}) == 0)
        twin = manifest_with_sum(folder, inflated.sha256);
    return twin;
}

/* Finds the manifest that the dump has, or makes the one that it will have, whose setup is absent.
 */
static int identify(struct adr_folder *folder, const struct dump *dump,
                    struct adr_manifest *manifest, struct adr_error *err)
{
    const char *name = adr_name_of_dump(dump->relative, folder->arena);
    struct adr_manifest latest = adr_latest_manifest(folder, name);
    struct adr_contents contents;

    if (!latest.edition)
        latest = adr_latest_manifest(folder, name = adr_short_name(name, folder->arena));
    if (adr_contents_of(dump->path, false, latest.bytes, &contents, folder->arena, err) < 0)
        return -1;
    *manifest = adr_str_equal(contents.sha256, latest.sha256)
                    ? latest
                    : twin_of(folder, dump, contents.sha256);
    if (manifest->edition)
        return 0;
    long number =
        latest.edition ? adr_parts_of_edition(adr_str_of(latest.edition), folder->arena).number : 0;
    bool has_only_grown = latest.edition && adr_str_equal(contents.start_sha256, latest.sha256);

    *manifest =
        (struct adr_manifest){adr_edition_name(name, number + !has_only_grown, folder->arena),
                              contents.bytes, contents.sha256, .read_at = folder->now};
    return 0;
}

static int store(struct survey *survey, const struct dump *dump, struct adr_manifest *manifest,
                 struct adr_harvest *harvest, struct adr_error *err)
{
    struct adr_folder *folder = survey->folder;
    struct adr_tally *tally = &folder->cli->stream.tally;

    tally->read++;
    if (!adr_manifest_of(folder, adr_str_of(manifest->edition)).edition && harvest->posts.size) {
        /* Packed in any other way, a dump still has the same posts. */
        struct adr_str twin = ADR_FETCH(folder->arena, folder->db,
                                        "SELECT max(edition) FROM manifests WHERE posts = ?",
                                        ADR_SQL_TEXT(harvest->posts));

        if (twin.size) {
            *manifest = adr_manifest_of(folder, twin);
            if (!is_due(survey, manifest))
                return 0;
        }
    }
    manifest->posts = harvest->posts;
    manifest->read_at = harvest->read_at;
    manifest->setup = survey->stages->setup;
    if (adr_edition_store(survey->index, manifest->edition, harvest, err) < 0 ||
        adr_manifest_write(folder, manifest, harvest->is_damaged, harvest->stats, err) < 0)
        return -1;
    tally->written++;
    if (harvest->is_damaged)
        adr_report(folder, ADR_DAMAGED, "%s is damaged; the cases in the rest of it are kept",
                   dump->path);
    if (!harvest->posts.size)
        adr_report(folder, ADR_DAMAGED, "%s yielded no post", dump->path);
    survey->has_processed = true;
    return 0;
}

/* The manifest marks the dump as done, and the stamp saves reading it again. */
static int process(struct survey *survey, const char *relative, struct adr_error *err)
{
    struct adr_folder *folder = survey->folder;
    struct dump dump = {relative,
                        .path = adr_arena_printf(folder->arena, "%s/%s", folder->in, relative)};

    dump.stamp = adr_stamp_of(dump.path, folder->arena);
    struct adr_rows known =
        ADR_QUERY(folder->db, "SELECT edition, sha256 FROM dumps WHERE path = ? AND stamp = ?",
                  ADR_SQL_TEXT(adr_str_of(relative)), ADR_SQL_TEXT(dump.stamp));
    struct adr_manifest manifest = adr_rows_next(&known)
                                       ? adr_manifest_of(folder, adr_rows_text(&known, 0))
                                       : (struct adr_manifest){0};
    /* An old copy of a dump that has since grown must not be read again in its place. */
    bool is_done = manifest.edition && (!is_due(survey, &manifest) ||
                                        !adr_str_equal(manifest.sha256, adr_rows_text(&known, 1)));
    int rc = 0;

    if (!dump.stamp.size || is_done || is_being_written(survey, &dump))
        return 0;
    if (!manifest.edition && identify(folder, &dump, &manifest, err) < 0)
        return -1;
    if (!manifest.setup.data || is_due(survey, &manifest)) {
        struct adr_harvest harvest = {.read_at = manifest.read_at};

        rc = adr_stages_run(survey->stages, dump.path, &harvest, err);
        if (waits(survey, &dump, false))
            rc = 1;
        else if (rc == 0)
            rc = store(survey, &dump, &manifest, &harvest, err);
        adr_harvest_release(&harvest);
    }
    if (rc == 0)
        ADR_RUN(folder->db, "REPLACE INTO dumps VALUES (?, ?, ?, ?)",
                ADR_SQL_TEXT(adr_str_of(relative)), ADR_SQL_TEXT(dump.stamp),
                ADR_SQL_TEXT(adr_str_of(manifest.edition)), ADR_SQL_TEXT(manifest.sha256));
    return rc;
}

static void report_silence(struct survey *survey)
{
    enum { DAY = 24 * 60 * 60 };
    struct adr_folder *folder = survey->folder;
    size_t days = adr_config_whole(&folder->cli->config, "adrbatch.stale_days");
    struct stat manifests;

    /* Old dumps may have been cleared away. */
    if (!survey->newest && stat(ADR_PATH(folder, "%s", "manifests"), &manifests) == 0)
        survey->newest = manifests.st_mtime;
    if (!survey->has_processed && days && time(NULL) - survey->newest >= (time_t)days * DAY)
        adr_report(folder, ADR_DAMAGED, "no new dump in %s for at least %zu days", folder->in,
                   days);
}

static void report_older_results(struct survey *survey)
{
    struct adr_folder *folder = survey->folder;
    struct adr_str setup = survey->stages->setup;

    if (adr_str_equal(adr_recall(folder, "setup"), setup))
        return;
    int64_t older =
        ADR_RUN(folder->db, "SELECT count(*) FROM manifests WHERE setup != ?", ADR_SQL_TEXT(setup));

    if (older && !survey->redoes)
        adr_report(folder, ADR_OK,
                   "the version, settings, dictionaries or models have changed; the older "
                   "results of %lld dumps stand until a run with --redo",
                   (long long)older);
    adr_remember(folder, "setup", setup);
}

int adr_process_dumps(struct adr_index *index, const struct adr_stages *stages,
                      struct adr_error *err)
{
    struct adr_folder *folder = index->folder;
    struct survey survey = {index, folder, stages, .redoes = adr_cli_option(folder->cli, "redo")};
    struct ancestor out = {0}, in = {.parent = &out};

    stat(folder->out, &out.status);
    stat(folder->in, &in.status);
    list_dumps(&survey, "", &in);
    adr_sort(survey.paths.items, survey.paths.count, sizeof *survey.paths.items, by_name);
    for (size_t i = 0; i < survey.paths.count; i++) {
        if (process(&survey, survey.paths.items[i], err) < 0 && !folder->db->fault.status)
            adr_report(folder, ADR_FAILURE, "%s/%s failed, and will be tried again: %s", folder->in,
                       survey.paths.items[i], err->message);
        if (adr_ledger_commit(folder, err) < 0)
            return -1;
    }
    report_silence(&survey);
    report_older_results(&survey);
    return survey.has_processed;
}
