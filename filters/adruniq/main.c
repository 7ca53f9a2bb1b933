/* adruniq - collapse repeats, and suppress deleted posts. */
#include "adruniq/uniq.h"
#include "repeats/groups.h"
#include "stream/text_file.h"

#include <stdlib.h>

enum { SHORTEST_KEY = 16 };

static int choose_job(struct adr_uniq *uniq, struct adr_error *err)
{
    const struct adr_cli *cli = uniq->cli;
    bool lists = adr_cli_option(cli, "list-suppressed"),
         traces = adr_cli_option(cli, "trace-suppressed"),
         versions = adr_cli_option(cli, "trace-versions");

    if (lists + traces + versions > 1)
        return ADR_MISUSE(
            err, "give only one of --list-suppressed, --trace-suppressed and --trace-versions");
    uniq->job = lists                                  ? ADR_LIST_SUPPRESSED
                : traces                               ? ADR_TRACE_SUPPRESSED
                : versions                             ? ADR_TRACE_VERSIONS
                : !adr_cli_option(cli, "keep-repeats") ? ADR_COLLAPSE
                : uniq->list.count                     ? ADR_KEEP_REPEATS
                                                       : ADR_PASS;
    return 0;
}

static int read_key_and_list(struct adr_uniq *uniq, struct adr_error *err)
{
    const char *key = adr_cli_option(uniq->cli, "aggregate");
    struct adr_list paths = adr_config_list(&uniq->cli->config, "adruniq.suppress");

    if (key && adr_input_slurp(key, NULL, uniq->cli->arena, &uniq->list.aggregate_key, err) < 0)
        return -1;
    if (key && uniq->list.aggregate_key.size < SHORTEST_KEY)
        return ADR_MISUSE(err, "%s: a key needs at least %d bytes", key, SHORTEST_KEY);
    for (size_t i = 0; i < paths.count; i++)
        if (adr_deleted_list_read(&uniq->list, paths.items[i], err) < 0)
            return -1;
    return 0;
}

static int run(struct adr_cli *cli, struct adr_error *err)
{
    struct adr_uniq uniq = {cli, .list = {.by_name = {.arena = cli->arena}}};

    if (read_key_and_list(&uniq, err) < 0 || choose_job(&uniq, err) < 0)
        return -1;
    int rc = adr_uniq_read(&uniq, err);

    if (rc == 0 && uniq.job > ADR_TRACE_VERSIONS) {
        adr_group_copies(uniq.copies);
        rc = adr_uniq_check_entries(&uniq, err) < 0 ? -1 : adr_uniq_write(&uniq, err);
    }
    free(uniq.copies.items);
    adr_spool_release(&uniq.spool);
    return rc;
}

int main(int argc, char **argv)
{
    static const struct adr_option OPTIONS[] = {
        {"suppress", "FILE", "drop the posts with these ids or keys, their edits and their reposts",
         "adruniq.suppress"},
        {"list-suppressed", NULL, "print the ids of what that drops, instead of records", NULL},
        {"trace-suppressed", NULL, "print traces of it, by which later runs know its reposts",
         NULL},
        {"trace-versions", NULL, "print only a trace of each post that could be an edit", NULL},
        {"aggregate", "KEYFILE", "replace text and ids by hashes made with this key", NULL},
        {"keep-repeats", NULL, "collapse nothing", NULL},
        {0},
    };
    const struct adr_program program = {
        .name = "adruniq",
        .operands = "[FILE]...",
        .summary =
            "Collapse copies, reposts, edits and near copies of a post into one, with a count.",
        .options = (const struct adr_option *const[]){OPTIONS, NULL},
        .run = run,
    };

    return adr_cli_main(&program, argc, argv);
}
