#include "adruniq/fingerprint.h"

#include "base/hash.h"
#include "base/map.h"
#include "signal/periods.h"
#include "text/masking.h"

#include "json/reader.h"
#include "json/writer.h"

#include <nettle/hmac.h>
#include <stdlib.h>

enum { LONG_WORDS = 12, START_WORDS = 10 };

/* MinHash (Broder 1997). With the words at hand, narrow bands catch nearly every pair, and the
 * words then decide. Without them, wide bands decide alone. */
enum { MINIMA = 120, NARROW = MINIMA / ADR_MAX_BANDS, WIDE = 12 };

static int ascending(const void *left, const void *right)
{
    uint64_t a = *(const uint64_t *)left, b = *(const uint64_t *)right;

    return (a > b) - (a < b);
}

static uint64_t hash_of_id(struct adr_post *post, enum adr_field field)
{
    struct adr_str id = adr_id_of(post->fields[field], post->arena);

    return id.data ? adr_hash(id) : 0;
}

static void take_words(struct adr_fingerprint *print, struct adr_post *post,
                       struct adr_arena *arena)
{
    struct adr_str text = adr_str_trim(post->text);
    struct adr_words words = adr_words_of(adr_without_people(text, post->arena), post->arena);
    size_t count = 0;

    print->words = adr_arena_alloc(arena, words.count, sizeof *print->words);
    for (size_t i = 0; i < words.count; i++) {
        if (words.items[i].kind > ADR_NUMBER || (!count && adr_str_is(words.items[i].text, "rt")))
            continue;
        print->gist = adr_hash_pair(print->gist, print->words[count++] = words.items[i].hash);
        print->start = count == START_WORDS ? print->gist : print->start;
    }
    print->is_long = count >= LONG_WORDS;
    print->is_cut = words.count && adr_str_is(words.items[words.count - 1].text, "..");
    adr_sort(print->words, count, sizeof *print->words, ascending);
    for (size_t i = 0; i < count; i++)
        if (!i || print->words[i] != print->words[i - 1])
            print->words[print->word_count++] = print->words[i];
}

static void make_bands(struct adr_fingerprint *print, size_t width)
{
    print->band_count = print->is_long ? MINIMA / width : 0;
    memset(print->bands, 0, sizeof print->bands);
    for (size_t i = 0; i < print->band_count * width; i++) {
        uint64_t least = UINT64_MAX, salt = adr_hash_mix(i + 1);

        for (size_t w = 0; w < print->word_count; w++) {
            uint64_t hash = adr_hash_mix(print->words[w] ^ salt);

            least = ADR_MIN(least, hash);
        }
        print->bands[i / width] = adr_hash_pair(print->bands[i / width], least);
    }
}

static uint64_t stored_hash(struct adr_str json)
{
    return adr_json_is_string(json) ? strtoull(json.data + 1, NULL, 16) : 0;
}

static void take_stored(struct adr_fingerprint *print, struct adr_str stored)
{
    if (adr_json_get(stored, "id").data) {
        print->id = stored_hash(adr_json_get(stored, "id"));
        print->repost_of = stored_hash(adr_json_get(stored, "repost_of"));
        print->edit_of = stored_hash(adr_json_get(stored, "edit_of"));
    }
    print->is_keyed = adr_str_is(adr_json_get(stored, "keyed"), "true");
    print->text = stored_hash(adr_json_get(stored, "text"));
    print->gist = stored_hash(adr_json_get(stored, "gist"));
    print->start = stored_hash(adr_json_get(stored, "start"));
    print->is_cut = adr_str_is(adr_json_get(stored, "cut"), "true");
    print->has_global_id = adr_str_is(adr_json_get(stored, "global_id"), "true");
    for (struct adr_json_walk band = adr_json_walk(adr_json_get(stored, "bands"));
         print->band_count < ADR_MAX_BANDS && adr_json_next(&band);)
        print->bands[print->band_count++] = stored_hash(band.value);
    print->is_long = print->band_count;
}

bool adr_is_repost(const struct adr_post *post)
{
    return adr_str_is(post->fields[ADR_REPOST], "true") || post->fields[ADR_REPOST_OF].data;
}

bool adr_is_global_id(struct adr_str id)
{
    return memmem(id.data, id.size, "://", 3) || adr_str_starts(id, ADR_STR("t1_")) ||
           adr_str_starts(id, ADR_STR("t3_"));
}

struct adr_fingerprint adr_fingerprint_of(struct adr_post *post, struct adr_arena *arena)
{
    struct adr_str stored =
        post->text.size ? (struct adr_str){0} : adr_post_member(post, "fingerprint");
    struct adr_fingerprint print = {
        .id = adr_hash(post->id),
        .repost_of = hash_of_id(post, ADR_REPOST_OF),
        .edit_of = hash_of_id(post, ADR_EDIT_OF),
        .text = adr_hash(post->text),
        .is_repost = adr_is_repost(post),
        .has_global_id = adr_is_global_id(post->id),
    };

    struct adr_map seen = {.arena = post->arena};

    for (size_t i = 0; i < post->found.drug_count; i++) {
        uint64_t hash = adr_hash(post->found.drugs[i].substance);

        print.drugs += (*adr_map_at(&seen, hash))++ ? 0 : adr_hash_mix(hash);
    }
    for (size_t i = 0; i < post->found.relations.count; i++) {
        uint64_t hash =
            adr_hash_folded(post->found.events[post->found.relations.items[i].event].term);

        print.terms += (*adr_map_at(&seen, hash))++ ? 0 : adr_hash_mix(hash);
    }
    if (stored.data) {
        take_stored(&print, stored);
    } else {
        take_words(&print, post, arena);
        make_bands(&print, NARROW);
    }
    return print;
}

bool adr_fingerprints_near(const struct adr_fingerprint *a, const struct adr_fingerprint *b)
{
    size_t shared = 0;

    for (size_t i = 0, j = 0; i < a->word_count && j < b->word_count;) {
        int order = ascending(&a->words[i], &b->words[j]);

        shared += !order;
        i += order <= 0;
        j += order >= 0;
    }
    return a->terms == b->terms && 5 * shared >= 4 * (a->word_count + b->word_count - shared);
}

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

static struct adr_str keyed_hash(uint64_t hash, struct adr_str key, struct adr_arena *arena)
{
    return hash ? keyed((struct adr_str){(const char *)&hash, sizeof hash}, sizeof hash, key, arena)
                : (struct adr_str){0};
}

static struct adr_str stored_form(struct adr_fingerprint print, struct adr_str key,
                                  struct adr_arena *arena)
{
    struct adr_buffer out = {.arena = arena};

    make_bands(&print, WIDE);
    adr_json_open(&out, '{');
    adr_json_put_text(&out, "text", keyed_hash(print.text, key, arena));
    adr_json_put_text(&out, "gist", keyed_hash(print.gist, key, arena));
    adr_json_put_text(&out, "start", keyed_hash(print.start, key, arena));
    adr_json_put_flag(&out, "keyed", true);
    adr_json_put_flag(&out, "cut", print.is_cut);
    adr_json_put_flag(&out, "global_id", print.has_global_id);
    adr_json_put_key(&out, "bands");
    adr_json_open(&out, '[');
    for (size_t i = 0; i < print.band_count; i++)
        adr_json_put_string(&out, keyed_hash(print.bands[i], key, arena));
    adr_buffer_add(&out, ADR_STR("]}"));
    return adr_buffer_str(&out);
}

void adr_reduce_to_aggregate(struct adr_post *post, struct adr_str key)
{
    static const enum adr_field IDS[] = {ADR_ID, ADR_REPOST_OF, ADR_EDIT_OF};
    struct adr_arena *arena = post->arena;
    struct adr_post reduced = {arena, .other_members = {.arena = arena}, .found = post->found};
    struct adr_findings *found = &reduced.found;
    struct adr_str day = adr_period_of(post, ADR_DAY);

    if (!post->text.size && adr_post_member(post, "fingerprint").data)
        return;
    adr_post_set_member(&reduced, "fingerprint",
                        stored_form(adr_fingerprint_of(post, arena), key, arena));
    for (size_t i = 0; i < ADR_COUNT(IDS); i++)
        adr_post_set_text(&reduced, IDS[i],
                          adr_keyed_id(adr_id_of(post->fields[IDS[i]], arena), key, arena));
    if (day.data)
        adr_post_set_text(&reduced, ADR_CREATED_AT,
                          adr_str_of(adr_arena_printf(arena, "%sT00:00:00Z", day.data)));
    for (struct adr_drug *drug = found->drugs; drug < found->drugs + found->drug_count; drug++)
        *drug = (struct adr_drug){.substance = drug->substance};
    for (struct adr_event *event = found->events; event < found->events + found->event_count;
         event++) {
        event->span = (struct adr_span){0};
        event->json = event->source = (struct adr_str){0};
    }
    reduced.fields[ADR_REPOST] = post->fields[ADR_REPOST];
    reduced.fields[ADR_TEXT] = ADR_STR("\"\"");
    reduced.fields[ADR_DRUGS] = adr_drugs_json(found, arena);
    reduced.fields[ADR_EVENTS] = adr_events_json(found, arena);
    reduced.fields[ADR_RELATIONS] = adr_relations_json(found->relations, arena);
    *post = reduced;
}
