/* adrconv - convert annotations to gold records, and back. */
#include "adrconv/formats.h"
#include "base/files.h"

#include <stdio.h>
#include <sys/stat.h>

static bool has_extension(const char *path, const char *extensions)
{
    return strrchr(path, '.') && adr_str_among(adr_str_of(strrchr(path, '.') + 1), extensions);
}

static bool is_folder(const char *path)
{
    struct stat status;

    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

static const char *format_of(const char *path)
{
    if (is_folder(path) || has_extension(path, "ann"))
        return "brat";
    return has_extension(path, "conll bio iob") ? "conll"
           : has_extension(path, "tsv")         ? "smm4h"
                                                : "records";
}

/* brat makes an empty .ann file for a post with nothing in it, so this one was never annotated. */
static bool lacks_annotations(const char *path, struct adr_arena *arena)
{
    if (!has_extension(path, "txt") ||
        adr_str_among(adr_str_of(strrchr(path, '/') + 1), "readme.txt license.txt licence.txt"))
        return false;
    return !adr_file_exists(adr_arena_printf(arena, "%.*sann", (int)(strlen(path) - 3), path));
}

static int read_brat(struct adr_conversion *conversion, const char *path, struct adr_error *err)
{
    struct adr_list files = {0};

    if (!is_folder(path))
        return adr_brat_read(conversion, path, err);
    int rc = adr_list_files(path, &files, conversion->arena, err);
    for (size_t i = 0; rc == 0 && i < files.count; i++)
        if (has_extension(files.items[i], "ann"))
            rc = adr_brat_read(conversion, files.items[i], err);
        else if (lacks_annotations(files.items[i], conversion->arena))
            adr_conversion_refuse(conversion, files.items[i], 1,
                                  "no .ann file beside this text; an empty one means no reaction");
    return rc;
}

/* What is converted is a record's gold, or without any, what the stages found. */
static int read_records(struct adr_conversion *conversion, struct adr_error *err)
{
    struct adr_cli *cli = conversion->cli;
    struct adr_corpus corpus = {0};

    if (adr_corpus_read(&corpus, &cli->stream, cli->operands, cli->operand_count, cli->arena, err) <
        0)
        return -1;
    for (const struct adr_example *example = corpus.items; example < corpus.items + corpus.count;
         example++) {
        struct adr_gold gold = example->post->fields[ADR_GOLD].data
                                   ? example->gold
                                   : (struct adr_gold){.found = example->post->found};

        if (!adr_config_flag(&cli->config, "keep_all") && adr_post_is_marked(example->post, NULL))
            adr_reasons_add(&cli->stream.tally.dropped, "rejected", 1);
        else
            ADR_APPEND(cli->arena, conversion->items, conversion->count,
                       (struct adr_annotated){example->post, .gold = gold});
    }
    return 0;
}

static int read_all(struct adr_conversion *conversion, struct adr_error *err)
{
    const struct adr_cli *cli = conversion->cli;
    char *const *paths = cli->operand_count ? cli->operands : (char *const[]){"-"};
    const char *format =
        adr_cli_option(cli, "from") ? adr_cli_option(cli, "from") : format_of(paths[0]);
    size_t count = ADR_MAX(cli->operand_count, 1);
    int rc = 0;

    if (!adr_str_among(adr_str_of(format), "records brat conll smm4h"))
        return ADR_MISUSE(err, "--from takes records, brat, conll or smm4h");
    if (adr_str_among(adr_str_of(format), "records"))
        return read_records(conversion, err);
    if (adr_str_among(adr_str_of(format), "smm4h"))
        return adr_smm4h_read(conversion, paths, count, err);
    for (size_t i = 0; rc == 0 && i < count; i++)
        rc = (adr_lower(format[0]) == 'b' ? read_brat : adr_conll_read)(conversion, paths[i], err);
    return rc == 0 && !cli->stream.tally.read ? ADR_FAIL(err, "%s: no annotations here", paths[0])
                                              : rc;
}

static void note_unplaced(const struct adr_conversion *conversion)
{
    size_t posts = 0;

    for (const struct adr_annotated *item = conversion->items;
         item < conversion->items + conversion->count; item++) {
        const struct adr_findings *found = &item->gold.found;
        bool unplaced = item->gold.ae && !found->event_count;

        for (size_t i = 0; i < found->drug_count; i++)
            unplaced |= !found->drugs[i].span.placed;
        for (size_t i = 0; i < found->event_count; i++)
            unplaced |= !found->events[i].span.placed;
        posts += unplaced;
    }
    if (!posts)
        return;
    adr_reasons_add(&conversion->cli->stream.tally.noted, "unplaced", posts);
    fprintf(stderr,
            "adrconv: %zu posts have annotations without offsets, which this format cannot hold\n",
            posts);
}

static int run(struct adr_cli *cli, struct adr_error *err)
{
    const char *to = adr_cli_option(cli, "to") ? adr_cli_option(cli, "to") : "records",
               *folder = adr_cli_option(cli, "out");
    struct adr_conversion conversion = {.cli = cli, .arena = cli->arena};
    struct adr_buffer out = {.arena = cli->arena};

    if (strcmp(to, "records") != 0 && strcmp(to, "conll") != 0 && strcmp(to, "brat") != 0)
        return ADR_MISUSE(err, "--to takes records, brat or conll");
    if (!strcmp(to, "brat") != (folder != NULL))
        return ADR_MISUSE(err, "--to brat and --out go together");
    umask(S_IRWXG | S_IRWXO); /* brat's files hold posts. */
    if (read_all(&conversion, err) < 0)
        return -1;
    cli->stream.tally.written = conversion.count;
    if (strcmp(to, "records") != 0)
        note_unplaced(&conversion);
    if (folder)
        return adr_brat_write(&conversion, folder, err);
    for (size_t i = 0; i < conversion.count; i++)
        (strcmp(to, "conll") ? adr_gold_write : adr_conll_write)(&conversion.items[i], &out);
    return adr_cli_print(adr_buffer_str(&out), err);
}

int main(int argc, char **argv)
{
    static const struct adr_option OPTIONS[] = {
        {"from", "FORMAT", "records, brat, conll or smm4h (default: by the first file's name)",
         NULL},
        {"to", "FORMAT", "records (the default), brat or conll", NULL},
        {"out", "DIR", "the folder for brat's files", NULL},
        {"pos", NULL, "CoNLL's tags are parts of speech", NULL},
        {"encoding", "NAME", "of annotations without a byte-order mark (default: UTF-8)",
         "adrconv.encoding"},
        {0},
    };
    const struct adr_program program = {
        .name = "adrconv",
        .operands = "[FILE|DIR]...",
        .summary =
            "Convert brat, CoNLL or SMM4H annotations to gold, and records to brat or CoNLL.",
        .options = (const struct adr_option *const[]){OPTIONS, NULL},
        .run = run,
    };

    return adr_cli_main(&program, argc, argv);
}
