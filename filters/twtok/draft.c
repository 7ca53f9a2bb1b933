#include "twtok/draft.h"

#include "record/post.h"
#include "text/utf8.h"
#include "twtok/dates.h"
#include "json/reader.h"
#include "json/writer.h"

static const char NOT_UTF8[] = "not valid UTF-8; convert the file with iconv";

static bool keep_members(struct adr_list keep, struct adr_str object, struct adr_post *post)
{
    for (struct adr_json_walk member = adr_json_walk(object); adr_json_next(&member);) {
        size_t i = 0;

        while (i < keep.count &&
               adr_json_which(member.key, (struct adr_str[]){adr_str_of(keep.items[i])}, 1))
            i++;
        if (i == keep.count)
            continue;
        if (!adr_utf8_valid(member.value))
            return false;
        size_t field = adr_json_which(member.key, adr_field_names, ADR_FIELD_COUNT);
        if (field == ADR_FIELD_COUNT)
            adr_json_put_member(&post->other_members, member.key, member.value);
        else if (field > ADR_TEXT && member.value.data[0] != 'n') /* The first few are twtok's. */
            post->fields[field] = member.value;
    }
    return true;
}

static bool is_typed_repost(struct adr_str text)
{
    return adr_str_starts(text, ADR_STR("RT @")) && text.size > 4 &&
           (adr_starts_word(adr_str_from(text, 4)) || text.data[4] == '_');
}

static bool is_dropped(const struct adr_drafting *drafting, const struct adr_post *post)
{
    bool dropped = !drafting->keep_all && adr_post_is_marked(post, NULL);

    if (dropped)
        adr_reasons_add(&drafting->batch->tally.dropped, "rejected", 1);
    drafting->batch->tally.written += !dropped;
    return dropped;
}

const char *adr_draft_write(const struct adr_drafting *drafting, const struct adr_draft *draft)
{
    struct adr_batch *batch = drafting->batch;
    struct adr_arena *arena = &batch->arena;
    struct adr_post post = {.arena = arena, .other_members = {.arena = arena}, .text = draft->text};
    const struct adr_str texts[ADR_TEXT + 1] = {
        [ADR_ID] = draft->id,
        [ADR_CREATED_AT] = adr_utc_time(draft->created_at, arena),
        [ADR_LANG] = draft->lang.size ? draft->lang : (struct adr_str){0},
        [ADR_REPOST_OF] = draft->repost_of,
        [ADR_EDIT_OF] = draft->edit_of,
        [ADR_TEXT] = draft->text,
    };

    for (enum adr_field field = 0; field <= ADR_TEXT; field++) {
        if (!adr_utf8_valid(texts[field]))
            return NOT_UTF8;
        adr_post_set_text(&post, field, texts[field]);
    }
    bool repost = draft->repost || is_typed_repost(draft->text);
    post.fields[ADR_REPOST] = repost ? ADR_STR("true") : ADR_STR("false");
    if (drafting->keep.count && !keep_members(drafting->keep, draft->object, &post))
        return NOT_UTF8;
    const char *fault = adr_post_complete(&post);
    if (fault || is_dropped(drafting, &post))
        return fault;
    adr_post_write(&post, &batch->out);
    if (draft->truncated)
        adr_reasons_add(&batch->tally.noted, "truncated", 1);
    if (draft->created_at.size && !texts[ADR_CREATED_AT].data)
        adr_reasons_add(&batch->tally.noted, "unreadable_time", 1);
    return NULL;
}

const char *adr_draft_pass_record(const struct adr_drafting *drafting, struct adr_str record)
{
    struct adr_post post;
    const char *fault = adr_post_parse(&post, record, &drafting->batch->arena);

    if (fault || is_dropped(drafting, &post))
        return fault;
    adr_buffer_add(&drafting->batch->out, adr_str_trim(record));
    adr_buffer_byte(&drafting->batch->out, '\n');
    return NULL;
}
