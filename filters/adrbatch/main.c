/* adrbatch - process each new dump once, then refresh the listing and the report. For cron. */
#include "adrbatch/dumps.h"
#include "adrbatch/manifests.h"
#include "adrbatch/purge.h"
#include "adrbatch/stored.h"
#include "adrbatch/suppress.h"
#include "adrbatch/views.h"

#include <signal.h>
#include <sys/stat.h>

/* One transaction, so a migration or a rebuild is done whole or not at all. */
static int catch_up(struct adr_index *index, struct adr_suppression *suppression,
                    struct adr_error *err)
{
    struct adr_folder *folder = index->folder;

    if (adr_views_take_store(folder, err) < 0)
        return -1;
    if (folder->is_ledger_new) /* No case has been entered without these verdicts. */
        ADR_RUN(folder->db, "DELETE FROM judged");
    adr_views_follow_settings(folder);
    if (adr_stored_sync(index, err) < 0 || adr_manifests_sync(folder, err) < 0)
        return -1;
    adr_suppression_begin(suppression);
    return adr_purge(index, &suppression->traces, err) < 0 ? -1
                                                           : adr_views_take_verdicts(index, err);
}

static int work(struct adr_folder *folder, const struct adr_stages *stages, bool is_afresh,
                struct adr_error *err)
{
    struct adr_index index = {.folder = folder};
    struct adr_suppression suppression = {.index = &index};

    adr_ledger_open(folder, is_afresh);
    int rc = adr_db_check(folder->db, 0, err) < 0 || catch_up(&index, &suppression, err) < 0
                 ? -1
                 : adr_process_dumps(&index, stages, err);

    if (rc >= 0) {
        adr_suppression_end(&suppression, rc > 0);
        rc = adr_purge(&index, &suppression.traces, err) < 0 ? -1 : adr_views_refresh(&index, err);
    }
    adr_index_release(&index);
    return adr_db_check(folder->db, rc, err);
}

static int run_in(struct adr_folder *folder, struct adr_error *err)
{
    struct adr_cli *cli = folder->cli;
    struct adr_stages stages;

    if (cli->operand_count != 2)
        return ADR_MISUSE(err, "name the folders IN and OUT; see adrbatch --help");
    cli->store.user_folder = NULL; /* --models is for the stages. */
    if (adr_review_load(&folder->review, &cli->config, &cli->store, err) < 0)
        return -1;
    int rc = adr_folder_open(folder, cli->operands[0], cli->operands[1], err);

    if (rc > 0)
        adr_report(folder, ADR_OK, "another run is at work in %s", folder->out);
    if (rc != 0 || adr_stages_probe(&stages, folder, err) < 0)
        return rc > 0 ? 0 : -1;
    rc = work(folder, &stages, false, err);
    if (rc < 0 && folder->db->is_damaged) {
        adr_report(folder, ADR_OK, "the ledger is damaged: %s", err->message);
        rc = work(folder, &stages, true, err);
    }
    return rc;
}

static int run(struct adr_cli *cli, struct adr_error *err)
{
    struct adr_folder folder = {cli, cli->arena, .lock = -1};

    umask(S_IRWXG | S_IRWXO);
    signal(SIGPIPE, SIG_IGN); /* A stage that dies fails its dump, and not the run. */
    int rc = run_in(&folder, err);

    for (size_t i = 0; i < folder.review.notices.count; i++)
        adr_report(&folder, ADR_OK, "%s", folder.review.notices.items[i]);
    adr_folder_close(&folder);
    return rc;
}

int main(int argc, char **argv)
{
    static const struct adr_option OPTIONS[] = {
        {"field", "NAME=PATH", "where a field is in the dumps, as for twtok", "twtok.fields"},
        {"models", "DIR", "use the models in DIR instead of the shipped ones", NULL},
        {"redo", NULL, "also process the dumps whose configuration or models have changed", NULL},
        {0},
    };
    const struct adr_program program = {
        .name = "adrbatch",
        .operands = "IN OUT",
        .summary = "Process each new or changed dump in the folder IN, and refresh the listing and "
                   "report in OUT.",
        .options = (const struct adr_option *const[]){OPTIONS, NULL},
        .run = run,
    };

    return adr_cli_main(&program, argc, argv);
}
