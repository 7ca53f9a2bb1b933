/* adruniq - collapse repeats, and suppress deleted posts. */
#include "adruniq/groups.h"
#include "base/hash.h"
#include "base/map.h"
#include "record/visit.h"
#include "terms/tsv.h"
#include "text/spreadsheet.h"

#include "json/reader.h"

enum { SHORTEST_KEY = 16 };

struct uniq {
    struct adr_arena *arena;
    struct adr_str key; /* Absent unless records are in the aggregate-only form. */
    struct adr_map suppressed;
    struct adr_copies copies;
};

static int read_ids(struct uniq *uniq, const char *path, struct adr_error *err)
{
    struct adr_tsv tsv;

    struct adr_tsv headed;

    if (adr_tsv_open(&tsv, path, NULL, NULL, uniq->arena, err) < 0)
        return -1;
    if (adr_tsv_over(&headed, path, tsv.rest, "id/tweet_id/post_id", uniq->arena, err) == 0)
        tsv = headed;
    for (int rc; (rc = adr_tsv_next(&tsv, err));) {
        struct adr_str id = adr_cell_unguard(tsv.cells[0]);

        if (rc < 0)
            return -1;
        if (adr_is_rounded_id(id))
            return ADR_TSV_FAULT(
                &tsv, err,
                "this id was saved as a number, and has lost digits; keep the column as text");
        *adr_map_at(&uniq->suppressed, adr_hash(id)) = 1;
        if (uniq->key.data)
            *adr_map_at(&uniq->suppressed, adr_hash(adr_keyed_id(id, uniq->key, uniq->arena))) = 1;
    }
    return 0;
}

static bool is_listed(const struct uniq *uniq, const struct adr_fingerprint *print)
{
    return adr_map_get(&uniq->suppressed, print->id) ||
           adr_map_get(&uniq->suppressed, print->repost_of) ||
           adr_map_get(&uniq->suppressed, print->edit_of);
}

static void pass_post(void *context, struct adr_post *post, struct adr_batch *batch)
{
    const struct uniq *uniq = context;

    if (uniq->key.data)
        adr_reduce_to_aggregate(post, uniq->key);
    adr_post_write(post, &batch->out);
    batch->tally.written++;
}

static void pass_unless_listed(void *context, struct adr_post *post, struct adr_batch *batch)
{
    struct adr_fingerprint print = adr_fingerprint_of(post, post->arena);

    if (is_listed(context, &print))
        adr_reasons_add(&batch->tally.dropped, "suppressed", 1);
    else
        pass_post(context, post, batch);
}

static void keep_post(void *context, struct adr_post *post, struct adr_batch *batch)
{
    struct uniq *uniq = context;
    struct adr_buffer record = {.arena = post->arena};

    (void)batch;
    if (uniq->key.data)
        adr_reduce_to_aggregate(post, uniq->key);
    adr_post_write(post, &record);
    adr_post_parse(post, adr_buffer_str(&record), post->arena);
    struct adr_copy copy = {
        adr_fingerprint_of(post, uniq->arena), adr_arena_copy(uniq->arena, adr_buffer_str(&record)),
        adr_arena_copy(uniq->arena, post->id),
        .created_at = adr_arena_copy(uniq->arena,
                                     adr_json_string(post->fields[ADR_CREATED_AT], post->arena))};

    if (!adr_json_index(adr_post_member(post, "count"), &copy.count) || !copy.count)
        copy.count = 1;
    ADR_APPEND(uniq->arena, uniq->copies.items, uniq->copies.count, copy);
}

/* A deleted post takes its other versions and its reposts with it. Deleting a repost takes no more.
 */
static struct adr_copies without_deleted(const struct uniq *uniq, struct adr_buffer *deleted_ids,
                                         struct adr_tally *tally)
{
    struct adr_copies all = uniq->copies, kept = {all.items, 0};
    bool *is_deleted = ADR_NEW(uniq->arena, bool, all.count);

    adr_group_copies(all, uniq->arena);
    for (const struct adr_copy *copy = all.items; copy < all.items + all.count; copy++)
        is_deleted[copy->family] |=
            is_listed(uniq, &copy->print) &&
            (!copy->print.is_repost || adr_map_get(&uniq->suppressed, copy->print.repost_of));
    for (const struct adr_copy *copy = all.items; copy < all.items + all.count; copy++) {
        if (!is_deleted[copy->family] && !is_listed(uniq, &copy->print)) {
            kept.items[kept.count++] = *copy;
            continue;
        }
        adr_csv_put_row(deleted_ids, '\t',
                        (struct adr_str[]){adr_cell_guard(copy->id, false, uniq->arena)}, 1);
        adr_reasons_add(&tally->dropped, "suppressed", 1);
    }
    return kept;
}

static void collapse(struct adr_copies copies, struct adr_buffer *out, struct adr_tally *tally)
{
    struct adr_arena scratch = {0};

    adr_group_copies(copies, out->arena);
    const size_t *chosen = adr_choose_copies(copies, out->arena);

    for (size_t i = 0; i < copies.count; i++) {
        if (copies.items[i].group == i)
            continue;
        copies.items[copies.items[i].group].count += copies.items[i].count;
        adr_reasons_add(&tally->dropped, "repeat", 1);
    }
    for (size_t i = 0; i < copies.count; i++, adr_arena_reset(&scratch)) {
        struct adr_post post;

        if (copies.items[i].group != i)
            continue;
        adr_post_parse(&post, copies.items[chosen[i]].record, &scratch);
        adr_post_set_member(&post, "count",
                            adr_str_of(adr_arena_printf(&scratch, "%zu", copies.items[i].count)));
        adr_post_write(&post, out);
        tally->written++;
    }
    adr_arena_release(&scratch);
}

static int run(struct adr_cli *cli, struct adr_error *err)
{
    const char *key = adr_cli_option(cli, "aggregate");
    struct adr_list lists = adr_config_list(&cli->config, "adruniq.suppress");
    struct uniq uniq = {cli->arena, .suppressed = {.arena = cli->arena}};
    struct adr_buffer records = {.arena = cli->arena}, deleted_ids = records;
    struct adr_tally *tally = &cli->stream.tally;

    if (key && adr_input_slurp(key, NULL, cli->arena, &uniq.key, err) < 0)
        return -1;
    if (key && uniq.key.size < SHORTEST_KEY)
        return ADR_MISUSE(err, "%s: a key needs at least %d bytes", key, SHORTEST_KEY);
    for (size_t i = 0; i < lists.count; i++)
        if (read_ids(&uniq, lists.items[i], err) < 0)
            return -1;
    if (adr_cli_option(cli, "keep-repeats"))
        return adr_visit_records(cli, lists.count ? pass_unless_listed : pass_post, &uniq, err);
    if (adr_visit_records(cli, keep_post, &uniq, err) < 0)
        return -1;
    collapse(lists.count ? without_deleted(&uniq, &deleted_ids, tally) : uniq.copies, &records,
             tally);
    return adr_cli_print(
        adr_buffer_str(adr_cli_option(cli, "list-suppressed") ? &deleted_ids : &records), err);
}

int main(int argc, char **argv)
{
    static const struct adr_option OPTIONS[] = {
        {"suppress", "FILE", "drop the posts with these ids, their edits and their reposts",
         "adruniq.suppress"},
        {"list-suppressed", NULL, "print the ids of what that drops, instead of records", NULL},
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
