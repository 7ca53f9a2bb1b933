#include "adruniq/traces.h"

#include "base/hash.h"
#include "base/map.h"

#include "json/writer.h"

#include <inttypes.h>

bool adr_may_be_edit(const struct adr_post *post)
{
    return !adr_is_repost(post) && (post->fields[ADR_EDIT_OF].data || adr_is_global_id(post->id));
}

static void put_hash(struct adr_buffer *out, const char *name, uint64_t hash)
{
    if (!hash)
        return;
    adr_json_put_key(out, name);
    adr_buffer_printf(out, "\"%016" PRIx64 "\"", hash);
}

static void write_trace(struct adr_fingerprint print, struct adr_str id, struct adr_str created_at,
                        const char *reason, struct adr_buffer *out)
{
    adr_json_open(out, '{');
    adr_json_put_text(out, "id", id);
    if (created_at.size)
        adr_json_put_text(out, "created_at", created_at);
    adr_json_put_flag(out, "repost", print.is_repost);
    adr_json_put_text(out, "text", ADR_STR(""));
    adr_json_put_key(out, "fingerprint");
    adr_json_open(out, '{');
    put_hash(out, "id", print.id);
    put_hash(out, "repost_of", print.repost_of);
    put_hash(out, "edit_of", print.edit_of);
    put_hash(out, "text", print.text);
    put_hash(out, "gist", print.gist);
    put_hash(out, "start", print.start);
    adr_json_put_flag(out, "keyed", print.is_keyed);
    adr_json_put_flag(out, "cut", print.is_cut);
    adr_json_put_flag(out, "global_id", print.has_global_id);
    adr_buffer_printf(out, "},\"tokens\":[],\"rejected\":[\"adruniq:%s\"]}\n", reason);
}

void adr_write_version_trace(const struct adr_copy *copy, struct adr_buffer *out)
{
    struct adr_fingerprint print = copy->print;

    print.gist = print.start = 0; /* Words that are no case must not draw a case to them. */
    write_trace(print, copy->id, copy->created_at, "version", out);
}

void adr_write_deleted_trace(const struct adr_copy *copy, struct adr_buffer *out)
{
    write_trace(copy->print, copy->key, ADR_STR(""), "deleted", out);
}

/* By the first copy of each family. */
static const bool *find_retracted(struct adr_copies copies, struct adr_arena *arena)
{
    bool *is_retracted = ADR_NEW(arena, bool, copies.count);
    struct adr_map cases = {.arena = arena};

    adr_group_copies(copies, arena);
    const size_t *latest = adr_latest_versions(copies, arena);

    for (size_t i = 0; i < copies.count; i++)
        *adr_map_at(&cases, adr_hash(copies.items[i].key)) |= copies.items[i].form == ADR_WHOLE;
    for (size_t i = 0; i < copies.count; i++) {
        const struct adr_copy *last = &copies.items[latest[copies.items[i].version]];

        is_retracted[last->family] |=
            last->form == ADR_VERSION_TRACE && !adr_map_get(&cases, adr_hash(last->key));
    }
    return is_retracted;
}

struct adr_copies adr_without_retracted(struct adr_copies copies, struct adr_tally *tally,
                                        struct adr_arena *arena)
{
    struct adr_copies kept = {copies.items, 0};
    size_t whole = 0;

    while (whole < copies.count && copies.items[whole].form == ADR_WHOLE)
        whole++;
    if (whole == copies.count)
        return copies;
    const bool *is_retracted = find_retracted(copies, arena);

    for (const struct adr_copy *copy = copies.items; copy < copies.items + copies.count; copy++) {
        if (copy->form == ADR_WHOLE && !is_retracted[copy->family])
            kept.items[kept.count++] = *copy;
        else
            adr_reasons_add(&tally->dropped, copy->form == ADR_WHOLE ? "retracted" : "trace", 1);
    }
    return kept;
}
