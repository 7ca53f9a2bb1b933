/* input.c - taking in the records. uniq.h declares this. */
#include "adruniq/uniq.h"
#include "repeats/aggregate.h"
#include "repeats/traces.h"

static void keep(struct adr_uniq *uniq, struct adr_post *post, struct adr_str record)
{
    struct adr_copy copy = adr_copy_of(post, uniq->cli->arena);

    copy.place = adr_spool_add(&uniq->spool, record);
    adr_copies_add(&uniq->copies, copy);
}

/* Returns why the post is dropped, or NULL. */
static const char *take(struct adr_uniq *uniq, struct adr_post *post, struct adr_batch *batch)
{
    bool is_rejected = adr_post_is_marked(post, NULL) && !adr_post_is_marked(post, "adruniq");
    bool streams = uniq->job <= ADR_TRACE_VERSIONS;
    struct adr_str key = uniq->list.aggregate_key;
    struct adr_buffer line = {.arena = post->arena};

    /* A rejected post is of use only as a version that may replace a case. */
    if (is_rejected && (streams || !adr_may_be_edit(post)))
        return "rejected";
    if (uniq->job == ADR_TRACE_VERSIONS && !adr_may_be_edit(post) && !adr_post_is_deletion(post))
        return "no_edit";
    if (is_rejected || uniq->job == ADR_TRACE_VERSIONS) {
        adr_buffer_add(&line, adr_reduce_to_version(post, key));
    } else if (key.data) {
        adr_reduce_to_aggregate(post, key);
        adr_buffer_add(&line, adr_post_rewrite(post));
    } else {
        adr_post_write(post, &line);
    }
    if (streams)
        adr_buffer_add(&batch->out, adr_buffer_str(&line));
    else
        keep(uniq, post, adr_buffer_str(&line));
    batch->tally.written += streams;
    return NULL;
}

static void read_batch(void *uniq, struct adr_batch *batch)
{
    for (struct adr_line *line = batch->lines; line < batch->lines + batch->count; line++) {
        struct adr_post post;

        adr_arena_reset(&batch->arena);
        if ((line->fault = adr_post_parse(&post, line->text, &batch->arena)))
            continue;
        const char *reason = take(uniq, &post, batch);

        if (reason)
            adr_reasons_add(&batch->tally.dropped, reason, 1);
    }
}

int adr_uniq_read(struct adr_uniq *uniq, struct adr_error *err)
{
    struct adr_cli *cli = uniq->cli;
    struct adr_job job = {read_batch, .context = uniq, .in_order = uniq->job > ADR_TRACE_VERSIONS};

    if (adr_stream_run(&cli->stream, cli->operands, cli->operand_count, &job, err) < 0)
        return -1;
    /* A result from the rest would mislead. */
    return cli->stream.status == ADR_FAILURE ? ADR_FAIL(err, "some records could not be read") : 0;
}
