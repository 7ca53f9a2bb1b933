#include "repeats/traces.h"

#include "repeats/aggregate.h"

#include "json/writer.h"

bool adr_may_be_edit(const struct adr_post *post)
{
    return !adr_is_repost(post) && (post->fields[ADR_EDIT_OF].data || adr_is_global_id(post->id));
}

/* NAME and its JSON are one more member, if that is present. */
static void end_trace(struct adr_fingerprint print, const char *name, struct adr_str json,
                      const char *reason, struct adr_buffer *out)
{
    adr_json_put_flag(out, "repost", print.is_repost);
    adr_json_put_text(out, "text", ADR_STR(""));
    if (json.data) {
        adr_json_put_key(out, name);
        adr_buffer_add(out, json);
    }
    adr_json_put_key(out, "fingerprint");
    adr_json_open(out, '{');
    adr_put_stored_hash(out, "id", print.id);
    adr_put_stored_hash(out, "status_id", print.status_id);
    adr_put_stored_hash(out, "repost_of", print.repost_of);
    adr_put_stored_hash(out, "edit_of", print.edit_of);
    adr_put_stored_hash(out, "text", print.text);
    adr_put_stored_hash(out, "gist", print.gist);
    adr_put_stored_hash(out, "start", print.start);
    adr_json_put_flag(out, "keyed", print.is_keyed);
    adr_json_put_flag(out, "cut", print.is_cut);
    adr_json_put_flag(out, "global_id", print.has_global_id);
    adr_buffer_printf(out, "},\"tokens\":[],\"rejected\":[\"adruniq:%s\"]}\n", reason);
}

struct adr_str adr_reduce_to_version(struct adr_post *post, struct adr_str key)
{
    struct adr_buffer line = {.arena = post->arena};

    adr_reduce_to_aggregate(post, key);
    if (key.data || adr_post_is_deletion(post)) {
        struct adr_str reduced = adr_post_rewrite(post);

        if (adr_post_is_deletion(post))
            return reduced;
    }
    struct adr_post wordless = *post;

    /* Leave out the hashes of the words, so that this trace cannot match a case. */
    wordless.text = ADR_STR("");
    struct adr_copy copy = adr_copy_of(&wordless, post->arena);

    if (post->text.size)
        copy.print.text = adr_hash(post->text);
    copy.print.gist = copy.print.start = 0;
    adr_json_open(&line, '{');
    adr_json_put_text(&line, "id", copy.id);
    adr_json_put_text(&line, "created_at", copy.created_at);
    adr_json_put_text(&line, "edited_at", copy.edited_at);
    end_trace(copy.print, "first_seen", adr_post_member(post, "first_seen"), "version", &line);
    adr_post_parse(post, adr_buffer_str(&line), post->arena);
    return adr_buffer_str(&line);
}

void adr_write_deleted_trace(const struct adr_copy *copy, struct adr_str dump,
                             struct adr_buffer *out)
{
    struct adr_arena scratch = {0};

    adr_json_open(out, '{');
    adr_json_put_text(out, "id", adr_copy_key(copy, &scratch));
    end_trace(copy->print, "dump", dump, "deleted", out);
    adr_arena_release(&scratch);
}
