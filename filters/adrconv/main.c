/* adrconv - convert annotations to gold records, and back. */
#include "adrconv/formats.h"

#include <stdio.h>
#include <sys/stat.h>

static const struct format {
    const char *names, *extensions; /* Each divides at spaces. */
    int (*read)(struct adr_conversion *conversion, struct adr_error *err);
} FORMATS[] = {
    {"records doccano prodigy label-studio", "", adr_json_read},
    {"brat", "", adr_brat_read},
    {"conll", "conll conllu bio iob", adr_conll_read},
    {"smm4h", "tsv", adr_smm4h_read},
};

/* NULL if --from names none. */
static const struct format *format_of(const struct adr_cli *cli)
{
    const char *name = adr_cli_option(cli, "from"), *path = cli->operands[0];

    if (!name && adr_is_brat(path))
        name = "brat";
    for (const struct format *format = FORMATS; format < FORMATS + ADR_COUNT(FORMATS); format++)
        if (name ? adr_str_among(adr_str_of(name), format->names)
                 : adr_has_extension(path, format->extensions))
            return format;
    return name ? NULL : FORMATS;
}

static void note(struct adr_cli *cli, const char *reason, size_t posts, const char *message)
{
    if (!posts)
        return;
    adr_reasons_add(&cli->stream.tally.noted, reason, posts);
    fprintf(stderr, "adrconv: %zu posts %s\n", posts, message);
}

static int convert(struct adr_conversion *conversion, const struct format *format,
                   struct adr_error *err)
{
    struct adr_cli *cli = conversion->cli;
    const char *folder = adr_cli_option(cli, "out");

    if (format->read(conversion, err) < 0)
        return -1;
    if (format != FORMATS && !cli->stream.tally.written && cli->stream.status == ADR_OK)
        return ADR_FAIL(err, "%s: no annotations here", cli->operands[0]);
    note(cli, "unplaced", conversion->unplaced_posts,
         "have annotations without offsets, which this format cannot hold");
    note(cli, "several annotations", conversion->posts_with_rivals,
         "were annotated more than once, with no ground truth; each has its last annotation");
    return folder ? adr_brat_save(conversion, folder, err) : 0;
}

static int run(struct adr_cli *cli, struct adr_error *err)
{
    static char *standard_input[] = {"-"};
    const char *to = adr_cli_option(cli, "to") ? adr_cli_option(cli, "to") : "records";
    struct adr_conversion conversion = {cli, &cli->config,
                                        .writes_records = !strcmp(to, "records")};

    if (!cli->operand_count) {
        cli->operands = standard_input;
        cli->operand_count = 1;
    }
    const struct format *format = format_of(cli);

    conversion.write = conversion.writes_records ? adr_gold_write
                       : !strcmp(to, "conll")    ? adr_conll_write
                       : !strcmp(to, "brat")     ? adr_brat_write
                                                 : NULL;
    if (!format)
        return ADR_MISUSE(
            err, "--from takes records, doccano, prodigy, label-studio, brat, conll or smm4h");
    if (!conversion.write)
        return ADR_MISUSE(err, "--to takes records, brat or conll");
    if (!strcmp(to, "brat") != (adr_cli_option(cli, "out") != NULL))
        return ADR_MISUSE(err, "--to brat and --out go together");
    umask(S_IRWXG | S_IRWXO); /* brat's files hold posts. */
    int rc = convert(&conversion, format, err);

    adr_arena_release(&conversion.scratch);
    adr_buffer_release(&conversion.out);
    return rc;
}

int main(int argc, char **argv)
{
    static const struct adr_option OPTIONS[] = {
        {"from", "FORMAT", "records, doccano, prodigy, label-studio, brat, conll or smm4h", NULL},
        {"to", "FORMAT", "records (the default), brat or conll", NULL},
        {"out", "DIR", "the folder for brat's files", NULL},
        {"keep-all", NULL, "convert rejected records too", "keep_all"},
        {"pos", NULL, "CoNLL's tags are parts of speech", NULL},
        {"encoding", "NAME", "of annotations without a byte-order mark (default: UTF-8)",
         "adrconv.encoding"},
        {0},
    };
    const struct adr_program program = {
        .name = "adrconv",
        .operands = "[FILE|DIR]...",
        .summary = "Convert annotations to gold, and records to brat or CoNLL.",
        .options = (const struct adr_option *const[]){OPTIONS, NULL},
        .run = run,
    };

    return adr_cli_main(&program, argc, argv);
}
