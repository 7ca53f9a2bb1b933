#include "fuzz.h"

#include "base/buffer.h"
#include "base/files.h"
#include "model/model.h"

#include <archive.h>
#include <archive_entry.h>
#include <fcntl.h>
#include <getopt.h>
#include <stdio.h>
#include <unistd.h>

/* The build renames each program's main. */
typedef int program(int argc, char **argv);
program twtok_main, adrfilter_main, adrner_main, adrrel_main, adrconv_main, adrdict_main,
    adrvec_main;

struct trial {
    program *main;
    const char *arguments, *files; /* Each divides at spaces. */
};

static void write_file(const char *path, struct adr_str bytes)
{
    int fd = open(path, O_WRONLY | O_CREAT | O_TRUNC, 0600);

    REQUIRE(fd >= 0 && adr_write_all(fd, path, bytes, &(struct adr_error){0}) == 0 &&
            close(fd) == 0);
}

static void run(program *main, const char *arguments, struct adr_arena *arena)
{
    char **argv = NULL;
    size_t count = 0;

    for (struct adr_str rest = adr_str_of(adr_arena_printf(arena, "fuzz -j1 %s", arguments)), word;
         adr_str_cut(&rest, ' ', &word);)
        ADR_APPEND(arena, argv, count, (char *)adr_arena_copy(arena, word).data);
    ADR_APPEND(arena, argv, count, NULL);
    int sink = open("/dev/null", O_WRONLY); /* Programs close their output. */

    if (sink != STDOUT_FILENO) {
        dup2(sink, STDOUT_FILENO);
        close(sink);
    }
    optind = 0;
    REQUIRE(main((int)count - 1, argv) <= 3);
}

/* The first byte picks the trial, and the byte 034 ends each file but the last. */
static void try_one(const struct trial *trials, size_t count, struct adr_str input,
                    struct adr_arena *arena)
{
    if (!input.size)
        return;
    const struct trial *trial = &trials[(size_t)(input.data[0] & 15) % count];

    input = adr_str_from(input, 1);
    for (struct adr_str files = adr_str_of(trial->files), name; adr_str_cut(&files, ' ', &name);) {
        struct adr_str contents = input;

        if (files.size)
            adr_str_cut(&input, '\034', &contents);
        write_file(adr_arena_copy(arena, name).data, contents);
    }
    run(trial->main, trial->arguments, arena);
}

void fuzz_dumps(struct adr_str input, struct adr_arena *arena)
{
    static const struct trial TRIALS[] = {
        {twtok_main, "--keep gold,user in", "in"},
        {twtok_main, "--encoding windows-1252 --timezone UTC --field text=2 in.csv", "in.csv"},
        {twtok_main, "-s twtok.shapes=shapes.yaml in", "shapes.yaml in"},
        {twtok_main, "--explain in", "in"},
    };

    try_one(TRIALS, ADR_COUNT(TRIALS), input, arena);
}

/* The parts are put in a tar, since a zip's checksums would stop nearly every change. */
void fuzz_workbooks(struct adr_str input, struct adr_arena *arena)
{
    static const char *const PARTS[] = {"xl/worksheets/sheet1.xml", "xl/sharedStrings.xml"};
    struct archive *tar = archive_write_new();

    archive_write_set_format_ustar(tar);
    REQUIRE(archive_write_open_filename(tar, "in") == ARCHIVE_OK);
    for (size_t i = 0; i < ADR_COUNT(PARTS); i++) {
        struct archive_entry *entry = archive_entry_new();
        struct adr_str part = ADR_STR("");

        adr_str_cut(&input, '\034', &part);
        archive_entry_set_pathname(entry, PARTS[i]);
        archive_entry_set_filetype(entry, AE_IFREG);
        archive_entry_set_size(entry, (la_int64_t)part.size);
        archive_write_header(tar, entry);
        archive_write_data(tar, part.data, part.size);
        archive_entry_free(entry);
    }
    archive_write_free(tar);
    run(twtok_main, "in", arena);
}

void fuzz_annotations(struct adr_str input, struct adr_arena *arena)
{
    static const struct trial TRIALS[] = {
        {adrconv_main, "a.ann", "a.txt a.ann"},     {adrconv_main, "--to conll a.conll", "a.conll"},
        {adrconv_main, "--pos a.conll", "a.conll"}, {adrconv_main, "a.tsv b.tsv", "a.tsv b.tsv"},
        {adrconv_main, "a.json", "a.json"},
    };

    try_one(TRIALS, ADR_COUNT(TRIALS), input, arena);
}

void fuzz_vectors(struct adr_str input, struct adr_arena *arena)
{
    static const struct trial TRIALS[] = {
        {adrvec_main, "--train out -s adrvec.clusters=3 -s adrvec.iterations=2 in", "in"}};

    try_one(TRIALS, ADR_COUNT(TRIALS), input, arena);
}

void fuzz_terminologies(struct adr_str input, struct adr_arena *arena)
{
    static const struct trial TRIALS[] = {
        {adrdict_main, "meddra", "meddra/mdhier.asc meddra/llt.asc"},
        {adrdict_main, "b3", "b3/DD.csv"},
        {adrdict_main, "b3-fixed", "b3-fixed/DD.txt"},
        {adrdict_main, "c3", "c3/MP.csv c3/ING.csv c3/SUN.csv"},
        {adrdict_main, "rxnorm", "rxnorm/RXNCONSO.RRF rxnorm/RXNREL.RRF"},
        {adrner_main,
         "-s adrner.engines=dictionary -s terms.drugs=d.tsv -s terms.events=e.tsv records",
         "d.tsv e.tsv"},
    };

    try_one(TRIALS, ADR_COUNT(TRIALS), input, arena);
}

/* The checksum is mended, or nothing behind it would be reached. */
void fuzz_models(struct adr_str input, struct adr_arena *arena)
{
    enum { KIND_AT = 48 };
    static const struct trial TRIALS[] = {
        {adrfilter_main, "--models m records", "linear frequencies"},
        {adrfilter_main, "--models m -c webradr records", "indicator"},
        {adrner_main, "--models m -s adrner.engines=blstm records", "blstm vectors"},
        {adrner_main, "--models m -s adrner.engines=classifiers,pos,crf records",
         "classifiers pos crf"},
        {adrrel_main, "--models m records", "logistic clusters"},
    };
    struct adr_buffer model = {.arena = arena};

    if (input.size <= KIND_AT)
        return;
    adr_buffer_add(&model, input);
    adr_model_finish(&model);
    struct adr_str kind = adr_str_of(adr_arena_copy(arena, adr_str_from(input, KIND_AT)).data);

    for (size_t i = 0; i < ADR_COUNT(TRIALS); i++) {
        if (!adr_str_among(kind, TRIALS[i].files))
            continue;
        const char *path = adr_arena_printf(arena, "m/%s.model", kind.data);

        write_file(path, adr_buffer_str(&model));
        run(TRIALS[i].main, TRIALS[i].arguments, arena);
        unlink(path);
    }
}
