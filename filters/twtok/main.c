/* twtok - read dumps, keep the few fields that matter, tokenise. */
#include "cli/cli.h"
#include "twtok/twitter.h"

enum format { JSON_LINES, PLAIN_TEXT };

struct twtok {
    struct adr_drafting drafting; /* Without its batch. */
    const char *format;
};

/* Whether LINE starts as a JSON object does, or a list of them. "{sigh}" and "[1] " do not. */
static bool starts_as_json(struct adr_str line)
{
    line = adr_str_trim(line);
    if (adr_str_starts(line, ADR_STR("[")))
        line = adr_str_trim(adr_str_from(line, 1));
    if (!adr_str_starts(line, ADR_STR("{")))
        return adr_str_is(line, "]");
    line = adr_str_trim(adr_str_from(line, 1));
    return !line.size || adr_is_one_of(line.data[0], "\"}'");
}

static const char *recognise(const void *context, struct adr_str line, int *format)
{
    const struct twtok *twtok = context;
    /* A capture or a `split` can begin in the middle of an object. */
    bool ends_as_json = line.data[line.size - 1] == '}' && memmem(line.data, line.size, "\":", 2);

    if (strcmp(twtok->format, "auto") != 0) {
        *format = strcmp(twtok->format, "json") ? PLAIN_TEXT : JSON_LINES;
        return NULL;
    }
    *format = starts_as_json(line) || ends_as_json ? JSON_LINES : PLAIN_TEXT;
    if (adr_str_among(line, "{ [ [{"))
        return "this JSON is spread over lines; put each value on one with: jq -c .";
    return NULL;
}

static const char *read_text(const struct adr_drafting *drafting, struct adr_str line)
{
    if (memchr(line.data, '\0', line.size))
        return "not text: it holds a NUL byte";
    return adr_draft_write(drafting, &(struct adr_draft){.text = line});
}

static void read_batch(void *context, struct adr_batch *batch)
{
    const struct twtok *twtok = context;
    struct adr_drafting drafting = twtok->drafting;
    bool automatic = !strcmp(twtok->format, "auto");

    drafting.batch = batch;
    for (struct adr_line *line = batch->lines; line < batch->lines + batch->count; line++) {
        /* A dump may follow a line of chatter. Taken as text, it would leak its authors. */
        bool json = batch->format == JSON_LINES || (automatic && starts_as_json(line->text));

        line->fault = (json ? adr_twitter_read : read_text)(&drafting, line->text);
    }
}

static int run(struct adr_cli *cli, struct adr_error *err)
{
    struct twtok twtok = {.drafting = {.keep = adr_config_list(&cli->config, "twtok.keep"),
                                       .keep_all = adr_config_flag(&cli->config, "keep_all")},
                          .format = adr_config_word(&cli->config, "twtok.format")};
    struct adr_job job = {
        .work = read_batch, .recognise = recognise, .context = &twtok, .shows_progress = true};

    return adr_stream_run(&cli->stream, cli->operands, cli->operand_count, &job, err);
}

int main(int argc, char **argv)
{
    static const struct adr_option OPTIONS[] = {
        {"keep", "KEY", "keep this key of each post; may be repeated", "twtok.keep"},
        {"format", "FORMAT", "auto, json or text (one post a line)", "twtok.format"},
        {"keep-all", NULL, "pass records that are marked rejected", "keep_all"},
        {0},
    };
    const struct adr_program program = {
        .name = "twtok",
        .operands = "[FILE]...",
        .summary = "Turn tweet dumps or plain text, gzipped or not, into tokenised records.",
        .options = (const struct adr_option *const[]){OPTIONS, NULL},
        .run = run,
    };

    return adr_cli_main(&program, argc, argv);
}
