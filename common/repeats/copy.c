#include "repeats/copy.h"

#include "json/reader.h"

static struct adr_str kept(struct adr_str text, struct adr_arena *arena)
{
    return text.data ? adr_arena_copy(arena, text) : text;
}

static enum adr_form form_of(const struct adr_post *post)
{
    return adr_post_is_deletion(post)                                        ? ADR_DELETION
           : !adr_post_is_marked(post, NULL)                                 ? ADR_FULL_RECORD
           : adr_str_is(post->fields[ADR_REJECTED], "[\"adruniq:deleted\"]") ? ADR_DELETED_TRACE
                                                                             : ADR_VERSION_TRACE;
}

struct adr_copy adr_copy_of(struct adr_post *post, struct adr_arena *arena)
{
    const struct adr_str *fields = post->fields;
    struct adr_copy copy = {
        .print = adr_fingerprint_of(post, arena),
        .repost_of = kept(adr_id_of(fields[ADR_REPOST_OF], post->arena), arena),
        .edit_of = kept(adr_id_of(fields[ADR_EDIT_OF], post->arena), arena),
        .created_at = kept(adr_json_string(fields[ADR_CREATED_AT], post->arena), arena),
        .edited_at = kept(adr_json_string(fields[ADR_EDITED_AT], post->arena), arena),
        .first_seen =
            kept(adr_json_string(adr_post_member(post, "first_seen"), post->arena), arena),
        .stands_for = kept(adr_post_member(post, "stands_for"), arena),
        .form = form_of(post),
    };

    if (copy.form != ADR_DELETED_TRACE)
        copy.id = adr_arena_copy(arena, post->id);
    if (!adr_json_index(adr_post_member(post, "count"), &copy.count) || !copy.count)
        copy.count = 1;
    return copy;
}

/* On the heap, since an arena would keep every smaller array too. */
void adr_copies_add(struct adr_copies *copies, struct adr_copy copy)
{
    if (!(copies->count & (copies->count - 1)))
        copies->items = adr_resize(copies->items, ADR_MAX(1, 2 * copies->count) * sizeof copy);
    copies->items[copies->count++] = copy;
}

struct adr_str adr_post_rewrite(struct adr_post *post)
{
    struct adr_buffer line = {.arena = post->arena};

    adr_post_write(post, &line);
    adr_post_parse(post, adr_buffer_str(&line), post->arena);
    return adr_buffer_str(&line);
}
