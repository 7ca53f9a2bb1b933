#include "twtok/draft.h"

#include "base/hash.h"
#include "record/post.h"
#include "text/utf8.h"

#include "json/reader.h"
#include "json/writer.h"

#include <inttypes.h>

static const char NOT_UTF8[] =
    "not valid UTF-8; name the file's encoding, as in -s twtok.encoding=windows-1252";

const char *adr_draft_drop(const struct adr_drafting *drafting, const char *reason)
{
    adr_reasons_add(&drafting->batch->tally.dropped, reason, 1);
    return NULL;
}

void adr_draft_remark(const struct adr_drafting *drafting, const char *reason, const char *remark)
{
    adr_reasons_add(&drafting->batch->tally.noted, reason, 1);
    adr_remarks_add(&drafting->batch->remarks, (struct adr_remark){remark, .line = drafting->line});
}

bool adr_draft_has_remark(const struct adr_drafting *drafting, const char *remark)
{
    const struct adr_remarks *remarks = &drafting->batch->remarks;

    for (size_t i = 0; i < remarks->count; i++)
        if (remarks->items[i].text == remark)
            return true;
    return false;
}

/* The post had an id of its own, so it is no copy of another with the same time and text. */
static struct adr_str replacement_id(const struct adr_drafting *drafting,
                                     const struct adr_draft *draft)
{
    uint64_t hash =
        adr_hash_pair(adr_hash_pair(adr_hash(draft->id), drafting->line),
                      adr_hash_pair(adr_hash(draft->created_at), adr_hash(draft->text)));

    return adr_str_of(
        adr_arena_printf(&drafting->batch->arena, "made-%016" PRIx64, adr_hash_mix(hash)));
}

static void remark_on(const struct adr_drafting *drafting, const struct adr_draft *draft,
                      bool destroyed_id)
{
    static const char *const DATING[][2] = {
        [ADR_NO_ZONE] =
            {"time_without_zone",
             "times without a zone are left out; name one, as in -s twtok.timezone=UTC"},
        [ADR_AMBIGUOUS_DATE] =
            {"ambiguous_date",
             "dates such as 04/03/2021 are left out; give -s twtok.date_order=dmy or mdy"},
        [ADR_NOT_A_DATE] =
            {"unreadable_time",
             "times that cannot be read are left out; write them as 2021-03-04T09:15:00Z"},
    };

    if (destroyed_id)
        adr_draft_remark(drafting, "destroyed_id",
                         "ids that were saved as numbers, such as 1.3674E+18, have lost digits and "
                         "are replaced; export the column as text");
    if (draft->dating >= ADR_NO_ZONE)
        adr_draft_remark(drafting, DATING[draft->dating][0], DATING[draft->dating][1]);
    if (draft->truncated)
        adr_reasons_add(&drafting->batch->tally.noted, "truncated", 1);
}

static struct adr_str drugs_of(struct adr_str name, struct adr_arena *arena)
{
    struct adr_drug drug = {.span = {.text = name}, .substance = adr_lower_case(name, arena)};

    return adr_drugs_json(&(struct adr_findings){.drugs = &drug, .drug_count = 1}, arena);
}

static bool keep_members(struct adr_list keep, struct adr_str object, struct adr_post *post)
{
    for (struct adr_json_walk member = adr_json_walk(object); adr_json_next(&member);) {
        size_t i = 0;

        while (i < keep.count &&
               !adr_str_same(adr_json_string(member.key, post->arena), adr_str_of(keep.items[i])))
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

/* JSON that was kept as it came may be pretty-printed. A line break in it is never in a string. */
static void flatten(struct adr_buffer *out, size_t start)
{
    size_t kept = start;

    if (memchr(out->data + start, '\n', out->size - start) == out->data + out->size - 1)
        return;
    for (size_t i = start; i < out->size - 1; i++) {
        if (adr_is_one_of(out->data[i], "\r\n"))
            while (adr_is_blank(out->data[i]))
                i++;
        out->data[kept++] = out->data[i];
    }
    out->data[kept] = '\n';
    out->size = kept + 1;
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

/* adrfilter's drug gate, before the work of making a record. A post that brings its own drugs or
 * tokens, or is too long, is left to go the usual way. */
static bool lacks_drug(const struct adr_drugs *drugs, const struct adr_post *post)
{
    return !post->fields[ADR_DRUGS].data && !post->fields[ADR_TOKENS].data &&
           post->text.size <= ADR_MAX_TEXT &&
           !adr_drugs_find(drugs, adr_words_of(post->text, post->arena), post->arena).count;
}

const char *adr_draft_write(const struct adr_drafting *drafting, const struct adr_draft *draft)
{
    struct adr_batch *batch = drafting->batch;
    struct adr_arena *arena = &batch->arena;
    struct adr_post post = {.arena = arena, .other_members = {.arena = arena}, .text = draft->text};
    bool destroyed = false;
    struct adr_str id = adr_usable_id(draft->id, draft->id_source, &destroyed);

    if (destroyed)
        id = replacement_id(drafting, draft);
    const struct adr_str texts[ADR_TEXT + 1] = {
        [ADR_ID] = id,
        [ADR_CREATED_AT] = draft->created_at,
        [ADR_EDITED_AT] = draft->edited_at,
        [ADR_LANG] = draft->lang,
        [ADR_REPOST_OF] = adr_usable_id(draft->repost_of, draft->id_source, &destroyed),
        [ADR_EDIT_OF] = adr_usable_id(draft->edit_of, draft->id_source, &destroyed),
        [ADR_TEXT] = draft->text,
    };

    for (enum adr_field field = 0; field <= ADR_TEXT; field++) {
        if (!texts[field].data)
            continue;
        if (!adr_utf8_valid(texts[field]))
            return NOT_UTF8;
        adr_post_set_text(&post, field, texts[field]);
    }
    bool repost = draft->repost || is_typed_repost(draft->text);
    post.fields[ADR_REPOST] = repost ? ADR_STR("true") : ADR_STR("false");
    if (!adr_utf8_valid(draft->drug) ||
        (drafting->keep.count && !keep_members(drafting->keep, draft->object, &post)))
        return NOT_UTF8;
    if (draft->drug.size && !post.fields[ADR_DRUGS].data)
        post.fields[ADR_DRUGS] = drugs_of(draft->drug, arena);
    if (drafting->required_drugs && lacks_drug(drafting->required_drugs, &post))
        return adr_draft_drop(drafting, "drug");
    const char *fault = adr_post_complete(&post);
    if (fault || is_dropped(drafting, &post))
        return fault;
    if (draft->dating >= ADR_NO_ZONE)
        post.fields[ADR_CREATED_AT] = (struct adr_str){0};
    size_t start = batch->out.size;
    adr_post_write(&post, &batch->out);
    if (drafting->keep.count)
        flatten(&batch->out, start);
    remark_on(drafting, draft, destroyed);
    return NULL;
}

const char *adr_draft_write_shared(const struct adr_drafting *drafting,
                                   const struct adr_draft *draft)
{
    struct adr_batch *batch = drafting->batch;
    struct adr_output_span last = batch->last_shared, span = {.start = batch->out.size};
    const char *fault = adr_draft_write(drafting, draft);

    span.size = batch->out.size - span.start;
    if (!span.size)
        return fault;
    if (adr_str_equal((struct adr_str){batch->out.data + span.start, span.size},
                      (struct adr_str){batch->out.data + last.start, last.size})) {
        batch->out.size = span.start;
        batch->tally.written--;
        return NULL;
    }
    batch->first_shared = last.size ? batch->first_shared : span;
    batch->last_shared = span;
    return NULL;
}

const char *adr_draft_delete(const struct adr_drafting *drafting, struct adr_str id)
{
    struct adr_post post = {
        &drafting->batch->arena,
        .fields = {[ADR_DELETED] = ADR_KEY("true"), [ADR_TEXT] = ADR_KEY("\"\"")}};

    if (!adr_utf8_valid(id))
        return NOT_UTF8;
    adr_post_set_text(&post, ADR_ID, id);
    adr_post_write(&post, &drafting->batch->out);
    drafting->batch->tally.written++;
    adr_reasons_add(&drafting->batch->tally.noted, "deletion", 1);
    return NULL;
}

const char *adr_draft_pass_record(const struct adr_drafting *drafting, struct adr_str record)
{
    struct adr_post post;
    const char *fault = adr_post_parse(&post, record, &drafting->batch->arena);

    if (fault || is_dropped(drafting, &post))
        return fault;
    size_t start = drafting->batch->out.size;
    adr_buffer_add(&drafting->batch->out, adr_str_trim(record));
    adr_buffer_byte(&drafting->batch->out, '\n');
    flatten(&drafting->batch->out, start);
    return NULL;
}
