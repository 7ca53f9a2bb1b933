#include "stage/run.h"

/* A record that no stage works on, and the number of posts that came before it. */
struct deletion {
    struct adr_post record;
    size_t place;
};

static void write_post(const struct adr_run *run, struct adr_post *post, struct adr_batch *batch)
{
    struct adr_tally *tally = &batch->tally;

    if (post->rejection)
        adr_reasons_add(run->keep_all ? &tally->noted : &tally->dropped, post->rejection, 1);
    if (post->rejection && !run->keep_all)
        return;
    if (post->rejection)
        adr_post_mark(post, run->stage->name, post->rejection);
    adr_post_write(post, &batch->out);
    tally->written++;
}

void adr_run_batch(void *context, struct adr_batch *batch)
{
    const struct adr_run *run = context;
    struct adr_post *posts = adr_arena_alloc(&batch->arena, batch->count, sizeof *posts);
    struct deletion *deletions = NULL;
    size_t count = 0, deletion_count = 0;

    for (size_t i = 0; i < batch->count; i++) {
        struct adr_line *line = &batch->lines[i];
        struct adr_post *post = &posts[count];

        if ((line->fault = adr_post_parse(post, line->text, &batch->arena)))
            continue;
        if (adr_post_is_deletion(post))
            ADR_APPEND(&batch->arena, deletions, deletion_count, (struct deletion){*post, count});
        else if (!run->keep_all && adr_post_is_marked(post, NULL))
            adr_reasons_add(&batch->tally.dropped, "rejected", 1);
        else
            adr_post_unmark(&posts[count++], run->stage->name);
    }
    run->stage->annotate(run->loaded, posts, count);
    for (size_t place = 0, next = 0; place <= count; place++) {
        while (next < deletion_count && deletions[next].place == place)
            write_post(run, &deletions[next++].record, batch);
        if (place < count)
            write_post(run, &posts[place], batch);
    }
}
