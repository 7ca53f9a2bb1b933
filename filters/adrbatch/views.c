#include "adrbatch/views.h"

#include "base/files.h"
#include "review/casebook.h"
#include "review/intake.h"
#include "review/listing.h"
#include "review/page.h"
#include "review/stamps.h"
#include "signal/rows.h"

#include <unistd.h>

static const char *store_path(struct adr_folder *folder)
{
    return ADR_PATH(folder, "%s", "verdicts.tsv");
}

static bool has_store_changed(struct adr_folder *folder)
{
    return !adr_str_equal(adr_stamp_of(store_path(folder), folder->arena),
                          adr_recall(folder, "verdicts"));
}

int adr_views_take_store(struct adr_folder *folder, struct adr_error *err)
{
    const char *path = store_path(folder);

    return has_store_changed(folder)
               ? adr_set_aside_unread(&folder->review, path,
                                      adr_take_store(&folder->review, path, err), err)
               : 0;
}

static struct adr_str digest_for(struct adr_folder *folder, const char *program)
{
    return adr_str_of(adr_arena_printf(folder->arena, PACKAGE_VERSION " %" PRIx64,
                                       adr_config_digest(&folder->cli->config, program)));
}

void adr_views_follow_settings(struct adr_folder *folder)
{
    struct adr_str digest = digest_for(folder, "adrsignal");
    struct adr_arena scratch = {0};
    struct adr_case found;

    if (adr_str_equal(digest, adr_recall(folder, "counting")))
        return;
    for (int64_t number = 0;
         !folder->is_ledger_new &&
         (number = ADR_RUN(folder->db, "SELECT min(number) FROM cases WHERE number > ?",
                           ADR_SQL_INT(number))) &&
         adr_casebook_load(&folder->review, number, &found, &scratch);
         adr_arena_reset(&scratch)) {
        adr_casebook_remove(&folder->review, number);
        adr_casebook_enter(&folder->review, number, &found, adr_order_of(found.key), true);
    }
    adr_arena_release(&scratch);
    adr_remember(folder, "counting", digest);
    adr_outdate_views(folder);
}

static struct adr_listing listing_of(struct adr_folder *folder)
{
    return (struct adr_listing){ADR_PATH(folder, "%s", "listing.csv"),
                                adr_config_whole(&folder->cli->config, "adrbatch.max_rows"),
                                adr_recall(folder, "listing")};
}

/* Such a file stays as it is, and the run goes on. Verdicts are looked for more than once in a run.
 */
static void report_unreadable(struct adr_folder *folder, const struct adr_error *err)
{
    folder->said.arena = folder->arena;
    if (!folder->db->fault.status &&
        !(*adr_map_at(&folder->said, adr_hash(adr_str_of(err->message))))++)
        adr_report(folder, ADR_FAILURE,
                   "%s; the file is left alone, and its verdicts are not taken", err->message);
}

/* TAKEN gets the files that can go once their verdicts are stored. */
static int take_inbox(struct adr_folder *folder, struct adr_list *taken, struct adr_error *err)
{
    struct adr_list paths = {0};

    if (adr_list_files(ADR_PATH(folder, "%s", "inbox"), &paths, folder->arena, err) < 0)
        return -1;
    for (size_t i = 0; i < paths.count; i++) {
        const char *path = paths.items[i], *ending = strrchr(path, '.');

        if (adr_is_unfinished(strrchr(path, '/') + 1) || (ending && !strcmp(ending, ".unread")) ||
            adr_is_open_for_writing(path))
            continue;
        if (adr_set_aside_unread(&folder->review, path,
                                 adr_take_verdicts(&folder->review, path, err), err) < 0)
            report_unreadable(folder, err);
        else
            ADR_APPEND(folder->arena, taken->items, taken->count, path);
    }
    return 0;
}

/* Returns whether any verdict has changed. */
static bool apply_verdicts(struct adr_index *index)
{
    struct adr_folder *folder = index->folder;
    struct adr_arena scratch = {0};
    bool has_changed = false;

    for (struct adr_rows row = ADR_QUERY(folder->db, "SELECT key FROM judged"); adr_rows_next(&row);
         adr_arena_reset(&scratch)) {
        struct adr_str key = adr_arena_copy(&scratch, adr_rows_text(&row, 0));

        if (adr_index_is_deleted(index, key)) /* An old copy of the listing may still have it. */
            adr_verdicts_forget(folder->db, key);
        else
            adr_index_touch(index, key);
        has_changed = true;
    }
    adr_index_settle(index);
    if (has_changed)
        ADR_RUN(folder->db, "DELETE FROM judged");
    adr_arena_release(&scratch);
    return has_changed;
}

int adr_views_take_verdicts(struct adr_index *index, struct adr_error *err)
{
    struct adr_folder *folder = index->folder;
    struct adr_listing listing = listing_of(folder);
    struct adr_list taken = {0};

    if (!folder->key.data) {
        if (adr_listing_take(&folder->review, &listing, err) < 0)
            report_unreadable(folder, err);
        if (take_inbox(folder, &taken, err) < 0)
            return -1;
    }
    if (!adr_str_equal(listing.stamp, adr_recall(folder, "listing")))
        adr_outdate_views(folder);
    adr_remember(folder, "listing", listing.stamp);
    if (apply_verdicts(index) || has_store_changed(folder)) {
        if (adr_verdicts_save(folder->db, store_path(folder), err) < 0)
            return -1;
        adr_remember(folder, "verdicts", adr_stamp_of(store_path(folder), folder->arena));
    }
    if (adr_ledger_commit(folder, err) < 0)
        return -1;
    for (size_t i = 0; i < taken.count; i++)
        unlink(taken.items[i]);
    return 0;
}

static struct adr_str stage_counts(struct adr_folder *folder, struct adr_arena *arena)
{
    struct adr_buffer lines = {.arena = arena};
    int64_t read =
                ADR_RUN(folder->db, "SELECT sum(records) FROM files WHERE name GLOB '*.jsonl.gz'"),
            written = ADR_RUN(folder->db, "SELECT count(*) FROM cases");

    for (struct adr_rows row = ADR_QUERY(folder->db, "SELECT json FROM manifests ORDER BY edition");
         adr_rows_next(&row);)
        adr_buffer_printf(&lines, "%.*s\n", ADR_STR_ARG(adr_rows_text(&row, 0)));
    adr_buffer_printf(&lines,
                      "{\"program\":\"adruniq\",\"read\":%" PRId64 ",\"written\":%" PRId64
                      ",\"dropped\":{\"repeat_or_retracted\":%" PRId64 "}}\n",
                      read, written, read - written);
    return adr_buffer_str(&lines);
}

static int write_signals_and_page(struct adr_folder *folder, struct adr_error *err)
{
    const struct adr_config *config = &folder->cli->config;
    enum adr_period period = adr_period_named(adr_config_word(config, "adrsignal.by"));
    struct adr_arena arena = {0};
    struct adr_page page = {ADR_PATH(folder, "%s", "report.html"),
                            adr_casebook_signals(&folder->review, ADR_OVERALL, &arena),
                            .counts = stage_counts(folder, &arena)};
    struct adr_output output;

    adr_output_open(&output, ADR_PATH(folder, "%s", "signals.csv"), false, &arena);
    adr_write_signals(period ? adr_casebook_signals(&folder->review, period, &arena) : page.signals,
                      config, true, &output);
    int rc = adr_output_commit(&output, adr_db_check(folder->db, 0, err), err) < 0
                 ? -1
                 : adr_page_write(&folder->review, &page, err);

    adr_arena_release(&arena);
    return rc;
}

/* Returns 1 if the listing was left alone. */
static int write_views(struct adr_folder *folder, struct adr_error *err)
{
    struct adr_listing listing = listing_of(folder);
    struct adr_str digest = adr_str_of(adr_arena_printf(
        folder->arena, "%s %zu", digest_for(folder, "adrreport").data, listing.max_rows));

    if (adr_str_equal(digest, adr_recall(folder, "views")) &&
        adr_file_exists(ADR_PATH(folder, "%s", "signals.csv")) &&
        adr_file_exists(ADR_PATH(folder, "%s", "report.html")))
        return 0;
    if (write_signals_and_page(folder, err) < 0)
        return -1;
    int rc = folder->key.data ? 0 : adr_listing_write(&folder->review, &listing, err);

    if (rc != 0)
        return rc;
    adr_review_check_products(&folder->review);
    adr_remember(folder, "listing", listing.stamp);
    adr_remember(folder, "views", digest);
    return adr_ledger_commit(folder, err);
}

int adr_views_refresh(struct adr_index *index, struct adr_error *err)
{
    enum { TRIES = 2 };
    int rc = 1;

    for (int tried = 0; rc > 0 && tried < TRIES; tried++)
        rc = adr_views_take_verdicts(index, err) < 0 ? -1 : write_views(index->folder, err);
    if (rc > 0 && !index->folder->said.count)
        adr_report(index->folder, ADR_OK,
                   "%s/listing.csv is open or is being saved, so a later run will refresh it",
                   index->folder->out);
    return rc < 0 ? -1 : 0;
}
