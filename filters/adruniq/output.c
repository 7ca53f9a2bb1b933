/* output.c - what is written once all the records have been seen. uniq.h declares this. */
#include "adruniq/uniq.h"
#include "repeats/collapse.h"
#include "repeats/traces.h"
#include "text/csv.h"
#include "text/spreadsheet.h"

enum { WRITE_SIZE = 256 << 10 };

struct writing {
    struct adr_uniq *uniq;
    struct adr_buffer out;
    struct adr_error *err;
};

/* GROUP is optional. */
static int write_record(struct writing *writing, uint64_t place, const struct adr_collapsed *group,
                        struct adr_arena *scratch)
{
    struct adr_str record;
    struct adr_post post;

    if (adr_spool_read(&writing->uniq->spool, &place, &record, scratch, writing->err) < 0)
        return -1;
    adr_post_parse(&post, record, scratch);
    if (group)
        adr_post_set_group(&post, group);
    adr_post_write(&post, &writing->out);
    writing->uniq->cli->stream.tally.written++;
    if (writing->out.size < WRITE_SIZE)
        return 0;
    record = adr_buffer_str(&writing->out);
    writing->out.size = 0;
    return adr_cli_print(record, writing->err);
}

static int write_group(void *writing, const struct adr_collapsed *group, struct adr_arena *scratch)
{
    return write_record(writing, group->place, group, scratch);
}

static void write_deleted(const struct adr_uniq *uniq, struct adr_buffer *out)
{
    struct adr_arena *arena = uniq->cli->arena;
    struct adr_map seen = {.arena = arena};

    for (size_t i = 0; i < uniq->copies.count; i++) {
        const struct adr_copy *copy = &uniq->copies.items[i];

        if (!copy->is_deleted)
            continue;
        struct adr_str key = adr_copy_key(copy, arena),
                       cell = adr_cell_guard(copy->id.data ? copy->id : key, false, arena);

        if (uniq->job == ADR_LIST_SUPPRESSED)
            adr_csv_put_row(out, '\t', &cell, 1);
        else if (!(*adr_map_at(&seen, adr_hash_pair(adr_hash(key), copy->print.gist)))++)
            adr_write_deleted_trace(copy, (struct adr_str){0}, out);
    }
}

static const char *reason_to_drop(const struct adr_copy *copy, enum adr_uniq_job job)
{
    if (copy->is_deleted)
        return copy->form == ADR_DELETED_TRACE ? "trace" : "suppressed";
    if (job != ADR_COLLAPSE)
        return NULL;
    return copy->form == ADR_DELETION      ? "deletion"
           : copy->form != ADR_FULL_RECORD ? "trace"
           : copy->is_retracted            ? "retracted"
                                           : NULL;
}

int adr_uniq_write(struct adr_uniq *uniq, struct adr_error *err)
{
    struct adr_tally *tally = &uniq->cli->stream.tally;
    struct writing writing = {uniq, {.arena = uniq->cli->arena}, err};
    struct adr_arena scratch = {0};
    int rc = 0;

    adr_mark_deleted(uniq->copies, &uniq->list);
    adr_mark_retracted(uniq->copies);
    for (size_t i = 0; rc == 0 && i < uniq->copies.count; i++, adr_arena_reset(&scratch)) {
        const char *reason = reason_to_drop(&uniq->copies.items[i], uniq->job);

        if (reason)
            adr_reasons_add(&tally->dropped, reason, 1);
        else if (uniq->job == ADR_KEEP_REPEATS)
            rc = write_record(&writing, uniq->copies.items[i].place, NULL, &scratch);
    }
    adr_arena_release(&scratch);
    if (uniq->job == ADR_COLLAPSE) {
        rc = adr_collapse(&uniq->copies, write_group, &writing);
        if (uniq->copies.count > tally->written)
            adr_reasons_add(&tally->dropped, "repeat", uniq->copies.count - tally->written);
    } else if (uniq->job != ADR_KEEP_REPEATS) {
        write_deleted(uniq, &writing.out);
    }
    return rc < 0 ? -1 : adr_cli_print(adr_buffer_str(&writing.out), err);
}
