/* adrdict - turn MedDRA, WHODrug or RxNorm into a dictionary. */
#include "adrdict/release.h"
#include "base/files.h"

#include <stdio.h>

static const struct terminology {
    const char *sign; /* A file that only it has. */
    int (*read)(struct adr_release *release, struct adr_error *err);
    int (*write)(const struct adr_release *release, struct adr_buffer *pruned,
                 struct adr_error *err);
} TERMINOLOGIES[] = {
    {"llt.asc", adr_meddra_read, adr_write_events},
    {"DD.txt DD.csv", adr_whodrug_b3_read, adr_write_drugs},
    {"MP.txt MP.csv", adr_whodrug_c3_read, adr_write_drugs},
    {"RXNCONSO.RRF", adr_rxnorm_read, adr_write_drugs},
};

static int report_pruned(struct adr_cli *cli, struct adr_str rows, struct adr_error *err)
{
    enum { SHOWN = 12 };
    const char *path = adr_cli_option(cli, "pruned");
    struct adr_buffer text = {.arena = cli->arena};
    size_t count = 0;

    for (struct adr_str rest = rows, row; adr_str_cut(&rest, '\n', &row); count++)
        if (count < SHOWN)
            adr_buffer_printf(&text, "%s%.*s", count ? ", " : "", (int)strcspn(row.data, "\t"),
                              row.data);
    adr_reasons_add(&cli->stream.tally.noted, "pruned", count);
    if (path)
        return adr_replace_file(path,
                                adr_str_of(adr_arena_printf(
                                    cli->arena, "name\tconcept\treason\n%.*s", ADR_STR_ARG(rows))),
                                err);
    if (count)
        fprintf(stderr, "adrdict: pruned %zu names (--pruned FILE lists them all): %s\n", count,
                text.data);
    return 0;
}

static int run(struct adr_cli *cli, struct adr_error *err)
{
    struct adr_release release = {
        cli, cli->arena, .encoding = adr_config_word(&cli->config, "adrdict.encoding"),
        .concepts_by_name = {.arena = cli->arena}, .names_seen = {.arena = cli->arena}};
    struct adr_buffer pruned = {.arena = cli->arena};
    const struct terminology *chosen = NULL;

    if (cli->operand_count != 1)
        return ADR_MISUSE(err, "name the folder of one release; see adrdict --help");
    if (adr_cli_check_output(cli, "pruned", err) < 0 ||
        adr_list_files(cli->operands[0], &release.files, cli->arena, err) < 0)
        return -1;
    for (size_t i = 0; i < ADR_COUNT(TERMINOLOGIES); i++) {
        if (chosen && adr_release_find(&release, TERMINOLOGIES[i].sign))
            return ADR_MISUSE(err, "%s holds several releases; name the folder of one",
                              cli->operands[0]);
        if (adr_release_find(&release, TERMINOLOGIES[i].sign))
            chosen = &TERMINOLOGIES[i];
    }
    if (!chosen)
        return ADR_FAIL(err, "%s has none of llt.asc (MedDRA), DD or MP (WHODrug) and RXNCONSO.RRF",
                        cli->operands[0]);
    if (adr_release_narrow(&release, chosen->sign, err) < 0 || chosen->read(&release, err) < 0)
        return -1;
    if (!release.name_count)
        return ADR_FAIL(err, "%s: the release has no names", cli->operands[0]);
    return chosen->write(&release, &pruned, err) < 0
               ? -1
               : report_pruned(cli, adr_buffer_str(&pruned), err);
}

int main(int argc, char **argv)
{
    static const struct adr_option OPTIONS[] = {
        {"pruned", "FILE", "list the pruned names there, with the reasons, as TSV", NULL},
        {"encoding", "NAME", "of the release's files, if it is not the usual one",
         "adrdict.encoding"},
        {0},
    };
    const struct adr_program program = {
        .name = "adrdict",
        .operands = "DIR",
        .summary = "Print the MedDRA, WHODrug Global or RxNorm release in DIR as a dictionary.",
        .options = (const struct adr_option *const[]){OPTIONS, NULL},
        .run = run,
    };

    return adr_cli_main(&program, argc, argv);
}
