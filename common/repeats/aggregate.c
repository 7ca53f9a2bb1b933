#include "repeats/aggregate.h"

#include "base/hash.h"
#include "repeats/fingerprint.h"
#include "signal/periods.h"

#include "json/reader.h"
#include "json/writer.h"

#include <nettle/hmac.h>

static struct adr_str keyed(struct adr_str message, size_t size, struct adr_str key,
                            struct adr_arena *arena)
{
    struct adr_buffer hex = {.arena = arena};
    struct hmac_sha256_ctx hmac;
    uint8_t digest[SHA256_DIGEST_SIZE];

    hmac_sha256_set_key(&hmac, key.size, (const uint8_t *)key.data);
    hmac_sha256_update(&hmac, message.size, (const uint8_t *)message.data);
    hmac_sha256_digest(&hmac, sizeof digest, digest);
    for (size_t i = 0; i < size; i++)
        adr_buffer_printf(&hex, "%02x", digest[i]);
    return adr_buffer_str(&hex);
}

struct adr_str adr_keyed_id(struct adr_str id, struct adr_str key, struct adr_arena *arena)
{
    return id.data ? keyed(id, 16, key, arena) : id;
}

struct adr_str adr_keyed_hash(uint64_t hash, struct adr_str key, struct adr_arena *arena)
{
    return hash ? keyed((struct adr_str){(const char *)&hash, sizeof hash}, sizeof hash, key, arena)
                : (struct adr_str){0};
}

static struct adr_str stored_form(struct adr_post *post, struct adr_str key)
{
    struct adr_arena *arena = post->arena;
    struct adr_fingerprint print = adr_wide_fingerprint_of(post);
    struct adr_str status_id = adr_keyed_id(adr_status_id_of(post->id), key, arena);
    struct adr_buffer out = {.arena = arena};

    adr_json_open(&out, '{');
    adr_json_put_text(&out, "text", adr_keyed_hash(print.text, key, arena));
    adr_json_put_text(&out, "gist", adr_keyed_hash(print.gist, key, arena));
    adr_json_put_text(&out, "start", adr_keyed_hash(print.start, key, arena));
    if (status_id.data)
        adr_put_stored_hash(&out, "status_id", adr_hash(status_id));
    adr_json_put_flag(&out, "keyed", true);
    adr_json_put_flag(&out, "cut", print.is_cut);
    adr_json_put_flag(&out, "global_id", print.has_global_id);
    adr_json_put_key(&out, "bands");
    adr_json_open(&out, '[');
    for (size_t i = 0; i < print.band_count; i++)
        adr_json_put_string(&out, adr_keyed_hash(print.bands[i], key, arena));
    adr_buffer_add(&out, ADR_STR("]}"));
    return adr_buffer_str(&out);
}

static void keep_day(struct adr_post *reduced, const struct adr_post *post, enum adr_field field)
{
    struct adr_str day =
        adr_period_at(adr_json_string(post->fields[field], post->arena), ADR_DAY, post->arena);

    if (day.data)
        adr_post_set_text(reduced, field,
                          adr_str_of(adr_arena_printf(post->arena, "%sT00:00:00Z", day.data)));
}

void adr_reduce_to_aggregate(struct adr_post *post, struct adr_str key)
{
    static const enum adr_field IDS[] = {ADR_ID, ADR_REPOST_OF, ADR_EDIT_OF};
    struct adr_arena *arena = post->arena;
    struct adr_post reduced = {arena, .other_members = {.arena = arena}, .found = post->found};
    struct adr_findings *found = &reduced.found;

    if (!key.data || (!post->text.size && adr_post_member(post, "fingerprint").data))
        return;
    adr_post_set_member(&reduced, "fingerprint", stored_form(post, key));
    adr_post_set_member(&reduced, "first_seen", adr_post_member(post, "first_seen"));
    for (size_t i = 0; i < ADR_COUNT(IDS); i++)
        adr_post_set_text(&reduced, IDS[i],
                          adr_keyed_id(adr_id_of(post->fields[IDS[i]], arena), key, arena));
    keep_day(&reduced, post, ADR_CREATED_AT);
    keep_day(&reduced, post, ADR_EDITED_AT);
    for (struct adr_drug *drug = found->drugs; drug < found->drugs + found->drug_count; drug++)
        *drug = (struct adr_drug){.substance = drug->substance};
    for (struct adr_event *event = found->events; event < found->events + found->event_count;
         event++) {
        event->span = (struct adr_span){0};
        event->json = event->source = (struct adr_str){0};
    }
    reduced.fields[ADR_REPOST] = post->fields[ADR_REPOST];
    reduced.fields[ADR_DELETED] = post->fields[ADR_DELETED];
    reduced.fields[ADR_TEXT] = ADR_STR("\"\"");
    reduced.fields[ADR_DRUGS] = adr_drugs_json(found, arena);
    reduced.fields[ADR_EVENTS] = adr_events_json(found, arena);
    reduced.fields[ADR_RELATIONS] = adr_relations_json(found->relations, arena);
    *post = reduced;
}
