#include "cli/visit.h"

struct visit {
    adr_visitor *visitor;
    void *context;
};

static void visit_batch(void *context, struct adr_batch *batch)
{
    const struct visit *visit = context;

    for (struct adr_line *line = batch->lines; line < batch->lines + batch->count; line++) {
        struct adr_post post;

        if ((line->fault = adr_post_parse(&post, line->text, &batch->arena)))
            continue;
        if (adr_post_is_deletion(&post))
            adr_reasons_add(&batch->tally.dropped, "deletion", 1);
        else if (adr_post_is_marked(&post, NULL))
            adr_reasons_add(&batch->tally.dropped, "rejected", 1);
        else
            visit->visitor(visit->context, &post, batch);
    }
}

int adr_visit_records(struct adr_cli *cli, adr_visitor *visit, void *context, struct adr_error *err)
{
    struct adr_job job = {
        .work = visit_batch, .context = &(struct visit){visit, context}, .in_order = true};

    if (adr_stream_run(&cli->stream, cli->operands, cli->operand_count, &job, err) < 0)
        return -1;
    return cli->stream.status == ADR_FAILURE ? ADR_FAIL(err, "some records could not be read") : 0;
}
