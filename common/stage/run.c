#include "stage/run.h"

void adr_run_batch(void *context, struct adr_batch *batch)
{
    const struct adr_run *run = context;
    struct adr_post *posts = adr_arena_alloc(&batch->arena, batch->count, sizeof *posts);
    struct adr_tally *tally = &batch->tally;
    size_t count = 0;

    for (size_t i = 0; i < batch->count; i++) {
        struct adr_line *line = &batch->lines[i];

        line->fault = adr_post_parse(&posts[count], line->text, &batch->arena);
        if (line->fault)
            continue;
        if (!run->keep_all && adr_post_is_marked(&posts[count], NULL))
            adr_reasons_add(&tally->dropped, "rejected", 1);
        else
            adr_post_unmark(&posts[count++], run->stage->name);
    }
    run->stage->annotate(run->loaded, posts, count);
    for (struct adr_post *post = posts; post < posts + count; post++) {
        if (post->rejection)
            adr_reasons_add(run->keep_all ? &tally->noted : &tally->dropped, post->rejection, 1);
        if (post->rejection && !run->keep_all)
            continue;
        if (post->rejection)
            adr_post_mark(post, run->stage->name, post->rejection);
        adr_post_write(post, &batch->out);
        tally->written++;
    }
}
