/* adruniq - collapse repeats, and suppress deleted posts. */
#include "adruniq/deleted.h"
#include "adruniq/traces.h"
#include "cli/cli.h"
#include "signal/key.h"
#include "text/csv.h"
#include "text/spreadsheet.h"

#include "stream/text_file.h"
#include "json/reader.h"
#include "json/writer.h"

enum { SHORTEST_KEY = 16 };

struct uniq {
    struct adr_arena *arena;
    struct adr_str key; /* Absent unless records are in the aggregate-only form. */
    void (*take)(struct uniq *uniq, struct adr_post *post, struct adr_batch *batch);
    struct adr_copies copies;
};

/* The copy lives in ARENA. */
static struct adr_copy copy_of(const struct uniq *uniq, struct adr_post *post,
                               struct adr_arena *arena)
{
    struct adr_buffer record = {.arena = post->arena};
    struct adr_copy copy = {0};

    if (adr_post_is_marked(post, NULL))
        copy.form = adr_str_is(post->fields[ADR_REJECTED], "[\"adruniq:deleted\"]")
                        ? ADR_DELETED_TRACE
                        : ADR_VERSION_TRACE;
    if (uniq->key.data)
        adr_reduce_to_aggregate(post, uniq->key);
    adr_post_write(post, &record);
    adr_post_parse(post, adr_buffer_str(&record), post->arena);
    copy.print = adr_fingerprint_of(post, arena);
    copy.record = adr_arena_copy(arena, adr_buffer_str(&record));
    copy.id = adr_arena_copy(arena, post->id);
    copy.key = adr_post_key(copy.print.id, copy.print.text, arena);
    copy.created_at =
        adr_arena_copy(arena, adr_json_string(post->fields[ADR_CREATED_AT], post->arena));
    if (!adr_json_index(adr_post_member(post, "count"), &copy.count) || !copy.count)
        copy.count = 1;
    return copy;
}

static void pass_post(struct uniq *uniq, struct adr_post *post, struct adr_batch *batch)
{
    if (uniq->key.data)
        adr_reduce_to_aggregate(post, uniq->key);
    adr_post_write(post, &batch->out);
    batch->tally.written++;
}

static void trace_version(struct uniq *uniq, struct adr_post *post, struct adr_batch *batch)
{
    if (!adr_may_be_edit(post)) {
        adr_reasons_add(&batch->tally.dropped, "no_edit", 1);
        return;
    }
    struct adr_copy copy = copy_of(uniq, post, post->arena);

    adr_write_version_trace(&copy, &batch->out);
    batch->tally.written++;
}

static void keep_post(struct uniq *uniq, struct adr_post *post, struct adr_batch *batch)
{
    (void)batch;
    ADR_APPEND(uniq->arena, uniq->copies.items, uniq->copies.count,
               copy_of(uniq, post, uniq->arena));
}

/* A rejected post is of use only as a version that may replace a case, and so becomes a trace. */
static bool reduce_rejected(const struct uniq *uniq, struct adr_post *post)
{
    struct adr_buffer trace = {.arena = post->arena};

    if (!adr_may_be_edit(post))
        return false;
    struct adr_copy copy = copy_of(uniq, post, post->arena);

    adr_write_version_trace(&copy, &trace);
    return !adr_post_parse(post, adr_buffer_str(&trace), post->arena);
}

static void read_batch(void *context, struct adr_batch *batch)
{
    struct uniq *uniq = context;

    for (struct adr_line *line = batch->lines; line < batch->lines + batch->count; line++) {
        struct adr_post post;

        if ((line->fault = adr_post_parse(&post, line->text, &batch->arena)))
            continue;
        if (!adr_post_is_marked(&post, NULL) || adr_post_is_marked(&post, "adruniq") ||
            (uniq->take == keep_post && reduce_rejected(uniq, &post)))
            uniq->take(uniq, &post, batch);
        else
            adr_reasons_add(&batch->tally.dropped, "rejected", 1);
    }
}

/* The keys of a group's copies but the chosen one, so that a verdict on any of them is found. */
static struct adr_str other_keys(struct adr_copies copies, size_t first, const size_t *next,
                                 size_t chosen, struct adr_arena *arena)
{
    struct adr_buffer keys = {.arena = arena};
    struct adr_map seen = {.arena = arena};

    *adr_map_at(&seen, adr_hash(copies.items[chosen].key)) = 1;
    adr_json_open(&keys, '[');
    for (size_t i = first; i < copies.count; i = next[i] ? next[i] : copies.count) {
        struct adr_str earlier = adr_json_get(copies.items[i].record, "stands_for");

        if (!(*adr_map_at(&seen, adr_hash(copies.items[i].key)))++)
            adr_json_put_string(&keys, copies.items[i].key);
        for (struct adr_json_walk key = adr_json_walk(earlier); adr_json_next(&key);)
            if (!(*adr_map_at(&seen, adr_hash(adr_json_string(key.value, arena))))++)
                adr_json_put_raw(&keys, key.value);
    }
    adr_buffer_byte(&keys, ']');
    return keys.size > 2 ? adr_buffer_str(&keys) : (struct adr_str){0};
}

static void collapse(struct adr_copies copies, struct adr_buffer *out, struct adr_tally *tally)
{
    struct adr_arena scratch = {0};
    size_t *next = ADR_NEW(out->arena, size_t, copies.count); /* In the same group; 0 at its end. */

    adr_group_copies(copies, out->arena);
    const size_t *chosen = adr_choose_copies(copies, out->arena);

    for (size_t i = copies.count; i-- > 0;) {
        size_t first = copies.items[i].group;

        if (first == i)
            continue;
        next[i] = next[first];
        next[first] = i;
        copies.items[first].count += copies.items[i].count;
        adr_reasons_add(&tally->dropped, "repeat", 1);
    }
    for (size_t i = 0; i < copies.count; i++, adr_arena_reset(&scratch)) {
        struct adr_post post;

        if (copies.items[i].group != i)
            continue;
        adr_post_parse(&post, copies.items[chosen[i]].record, &scratch);
        adr_post_set_member(&post, "count",
                            adr_str_of(adr_arena_printf(&scratch, "%zu", copies.items[i].count)));
        adr_post_set_member(&post, "stands_for", other_keys(copies, i, next, chosen[i], &scratch));
        adr_post_write(&post, out);
        tally->written++;
    }
    adr_arena_release(&scratch);
}

static void write_deleted(struct adr_copies deleted, bool as_traces, struct adr_buffer *out)
{
    struct adr_map seen = {.arena = out->arena};

    for (size_t i = 0; i < deleted.count; i++) {
        const struct adr_copy *copy = &deleted.items[i];

        if (!as_traces)
            adr_csv_put_row(out, '\t',
                            (struct adr_str[]){adr_cell_guard(copy->id, false, out->arena)}, 1);
        else if (!(*adr_map_at(&seen, adr_hash_pair(adr_hash(copy->key), copy->print.gist)))++)
            adr_write_deleted_trace(copy, out);
    }
}

static int write_kept(struct adr_cli *cli, struct adr_copies copies,
                      const struct adr_deleted_list *list, struct adr_error *err)
{
    struct adr_tally *tally = &cli->stream.tally;
    struct adr_buffer out = {.arena = cli->arena};
    struct adr_copies deleted = {0};

    if (list->count && adr_take_deleted(list, &copies, &deleted, err) < 0)
        return -1;
    for (size_t i = 0; i < deleted.count; i++)
        adr_reasons_add(&tally->dropped,
                        deleted.items[i].form == ADR_DELETED_TRACE ? "trace" : "suppressed", 1);
    if (adr_cli_option(cli, "list-suppressed") || adr_cli_option(cli, "trace-suppressed"))
        write_deleted(deleted, adr_cli_option(cli, "trace-suppressed"), &out);
    else if (adr_cli_option(cli, "keep-repeats"))
        for (size_t i = 0; i < copies.count; i++, tally->written++)
            adr_buffer_add(&out, copies.items[i].record);
    else
        collapse(adr_without_retracted(copies, tally, cli->arena), &out, tally);
    return adr_cli_print(adr_buffer_str(&out), err);
}

static int run(struct adr_cli *cli, struct adr_error *err)
{
    const char *key = adr_cli_option(cli, "aggregate");
    struct adr_list paths = adr_config_list(&cli->config, "adruniq.suppress");
    struct uniq uniq = {cli->arena, .take = keep_post};
    int outputs = !!adr_cli_option(cli, "list-suppressed") +
                  !!adr_cli_option(cli, "trace-suppressed") +
                  !!adr_cli_option(cli, "trace-versions");

    if (outputs > 1)
        return ADR_MISUSE(
            err, "give only one of --list-suppressed, --trace-suppressed and --trace-versions");
    if (key && adr_input_slurp(key, NULL, cli->arena, &uniq.key, err) < 0)
        return -1;
    if (key && uniq.key.size < SHORTEST_KEY)
        return ADR_MISUSE(err, "%s: a key needs at least %d bytes", key, SHORTEST_KEY);
    struct adr_deleted_list list = {{.arena = cli->arena}, .aggregate_key = uniq.key};

    for (size_t i = 0; i < paths.count; i++)
        if (adr_deleted_list_read(&list, paths.items[i], err) < 0)
            return -1;
    if (adr_cli_option(cli, "trace-versions"))
        uniq.take = trace_version;
    else if (adr_cli_option(cli, "keep-repeats") && !outputs && !list.count)
        uniq.take = pass_post;
    struct adr_job job = {read_batch, .context = &uniq, .in_order = uniq.take == keep_post};

    if (adr_stream_run(&cli->stream, cli->operands, cli->operand_count, &job, err) < 0)
        return -1;
    if (cli->stream.status == ADR_FAILURE) /* A result from the rest would mislead. */
        return ADR_FAIL(err, "some records could not be read");
    return uniq.take == keep_post ? write_kept(cli, uniq.copies, &list, err) : 0;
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
