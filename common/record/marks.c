/* marks.c - a record's `rejected` list. post.h declares these. */
#include "record/post.h"
#include "json/reader.h"
#include "json/writer.h"

static bool is_mark_of(struct adr_str item, const char *stage, struct adr_arena *arena)
{
    struct adr_str mark = adr_json_string(item, arena), owner;

    return !stage || (adr_str_cut(&mark, ':', &owner) && adr_str_is(owner, stage));
}

bool adr_post_is_marked(const struct adr_post *post, const char *stage)
{
    for (struct adr_json_walk item = adr_json_walk(post->fields[ADR_REJECTED]);
         adr_json_next(&item);)
        if (is_mark_of(item.value, stage, post->arena))
            return true;
    return false;
}

/* Keeps the marks of other stages, and adds REASON unless it is NULL. */
static void rewrite_marks(struct adr_post *post, const char *stage, const char *reason)
{
    struct adr_buffer list = {.arena = post->arena};

    adr_json_open(&list, '[');
    for (struct adr_json_walk item = adr_json_walk(post->fields[ADR_REJECTED]);
         adr_json_next(&item);)
        if (!is_mark_of(item.value, stage, post->arena))
            adr_json_put_raw(&list, item.value);
    if (reason)
        adr_json_put_string(&list,
                            adr_str_of(adr_arena_printf(post->arena, "%s:%s", stage, reason)));
    adr_buffer_byte(&list, ']');
    post->fields[ADR_REJECTED] = list.size > 2 ? adr_buffer_str(&list) : (struct adr_str){0};
}

void adr_post_unmark(struct adr_post *post, const char *stage)
{
    if (post->fields[ADR_REJECTED].data)
        rewrite_marks(post, stage, NULL);
}

void adr_post_mark(struct adr_post *post, const char *stage, const char *reason)
{
    rewrite_marks(post, stage, reason);
}
