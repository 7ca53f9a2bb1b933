#include "repeats/fingerprint.h"

#include "base/hash.h"
#include "base/map.h"
#include "text/masking.h"

#include "json/reader.h"
#include "json/writer.h"

#include <inttypes.h>
#include <stdlib.h>

enum { LONG_WORDS = 12, START_WORDS = 10 };

/* MinHash (Broder 1997). With the words at hand, narrow bands catch nearly every pair, and the
 * words then decide. Without them, wide bands decide alone. */
enum { MINIMA = 120, NARROW = MINIMA / ADR_MAX_BANDS, WIDE = 12 };

static int ascending(const void *left, const void *right)
{
    uint32_t a = *(const uint32_t *)left, b = *(const uint32_t *)right;

    return (a > b) - (a < b);
}

static uint64_t hash_of_id(struct adr_post *post, enum adr_field field)
{
    struct adr_str id = adr_id_of(post->fields[field], post->arena);

    return id.data ? adr_hash(id) : 0;
}

/* MinHash of the words, WIDTH minima to a band. */
static void make_bands(struct adr_fingerprint *print, const uint64_t *words, size_t width,
                       struct adr_arena *arena)
{
    print->band_count = print->is_long ? (uint32_t)(MINIMA / width) : 0;
    print->bands = ADR_NEW(arena, uint64_t, print->band_count);
    for (size_t i = 0; i < print->band_count * width; i++) {
        uint64_t least = UINT64_MAX, salt = adr_hash_mix(i + 1);

        for (size_t w = 0; w < print->word_count; w++) {
            uint64_t hash = adr_hash_mix(words[w] ^ salt);

            least = ADR_MIN(least, hash);
        }
        print->bands[i / width] = adr_hash_pair(print->bands[i / width], least);
    }
}

static void take_words(struct adr_fingerprint *print, struct adr_post *post, size_t band_width,
                       struct adr_arena *arena)
{
    struct adr_str text = adr_str_trim(post->text);
    struct adr_words words = adr_words_of(adr_without_people(text, post->arena), post->arena);
    uint64_t *distinct = adr_arena_alloc(post->arena, words.count, sizeof *distinct);
    struct adr_map seen = {.arena = post->arena};
    size_t count = 0;

    adr_map_reserve(&seen, words.count);
    for (const struct adr_word *word = words.items; word < words.items + words.count; word++) {
        if (word->kind > ADR_NUMBER || (!count && adr_str_is(word->text, "rt")))
            continue;
        print->gist = adr_hash_pair(print->gist, word->hash);
        print->start = ++count == START_WORDS ? print->gist : print->start;
        if (!(*adr_map_at(&seen, word->hash))++)
            distinct[print->word_count++] = word->hash;
    }
    print->is_long = count >= LONG_WORDS;
    print->is_cut = words.count && adr_str_is(words.items[words.count - 1].text, "..");
    make_bands(print, distinct, band_width, arena);
    print->words = adr_arena_alloc(arena, print->word_count, sizeof *print->words);
    for (size_t i = 0; i < print->word_count; i++)
        print->words[i] = (uint32_t)adr_hash_mix(distinct[i]);
    adr_sort(print->words, print->word_count, sizeof *print->words, ascending);
}

void adr_put_stored_hash(struct adr_buffer *out, const char *name, uint64_t hash)
{
    if (!hash)
        return;
    adr_json_put_key(out, name);
    adr_buffer_printf(out, "\"%016" PRIx64 "\"", hash);
}

static uint64_t stored_hash(struct adr_str json)
{
    return adr_json_is_string(json) ? strtoull(json.data + 1, NULL, 16) : 0;
}

static void take_stored(struct adr_fingerprint *print, struct adr_str stored,
                        struct adr_arena *arena)
{
    if (adr_json_get(stored, "id").data) {
        print->id = stored_hash(adr_json_get(stored, "id"));
        print->repost_of = stored_hash(adr_json_get(stored, "repost_of"));
        print->edit_of = stored_hash(adr_json_get(stored, "edit_of"));
    }
    print->status_id = stored_hash(adr_json_get(stored, "status_id"));
    print->is_keyed = adr_str_is(adr_json_get(stored, "keyed"), "true");
    print->text = stored_hash(adr_json_get(stored, "text"));
    print->gist = stored_hash(adr_json_get(stored, "gist"));
    print->start = stored_hash(adr_json_get(stored, "start"));
    print->is_cut = adr_str_is(adr_json_get(stored, "cut"), "true");
    print->has_global_id = adr_str_is(adr_json_get(stored, "global_id"), "true");
    for (struct adr_json_walk band = adr_json_walk(adr_json_get(stored, "bands"));
         print->band_count < ADR_MAX_BANDS && adr_json_next(&band);) {
        if (!print->bands)
            print->bands = ADR_NEW(arena, uint64_t, ADR_MAX_BANDS);
        print->bands[print->band_count++] = stored_hash(band.value);
    }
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

bool adr_is_network_id(struct adr_str id)
{
    enum { FEWEST_DIGITS = 15 };
    size_t digits = 0;

    while (digits < id.size && adr_is_digit(id.data[digits]))
        digits++;
    return (digits == id.size && digits >= FEWEST_DIGITS) || adr_is_global_id(id);
}

struct adr_str adr_status_id_of(struct adr_str id)
{
    const struct adr_str PATH = ADR_KEY("/statuses/");
    const char *path = memmem(id.data, id.size, PATH.data, PATH.size);

    return path ? adr_str_from(id, (size_t)(path - id.data) + PATH.size) : (struct adr_str){0};
}

static struct adr_fingerprint fingerprint_of(struct adr_post *post, size_t band_width,
                                             struct adr_arena *arena)
{
    struct adr_str status_id = adr_status_id_of(post->id);
    struct adr_str stored =
        post->text.size ? (struct adr_str){0} : adr_post_member(post, "fingerprint");
    struct adr_fingerprint print = {
        .id = adr_hash(post->id),
        .repost_of = hash_of_id(post, ADR_REPOST_OF),
        .edit_of = hash_of_id(post, ADR_EDIT_OF),
        .status_id = status_id.size ? adr_hash(status_id) : 0,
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
    if (stored.data)
        take_stored(&print, stored, arena);
    else
        take_words(&print, post, band_width, arena);
    return print;
}

struct adr_fingerprint adr_fingerprint_of(struct adr_post *post, struct adr_arena *arena)
{
    return fingerprint_of(post, NARROW, arena);
}

struct adr_fingerprint adr_wide_fingerprint_of(struct adr_post *post)
{
    return fingerprint_of(post, WIDE, post->arena);
}

uint64_t adr_findings_hash(const struct adr_fingerprint *print)
{
    return adr_hash_pair(print->drugs, print->terms);
}

static size_t shared_words(const struct adr_fingerprint *a, const struct adr_fingerprint *b)
{
    size_t shared = 0;

    for (size_t i = 0, j = 0; i < a->word_count && j < b->word_count;) {
        int order = ascending(&a->words[i], &b->words[j]);

        shared += !order;
        i += order <= 0;
        j += order >= 0;
    }
    return shared;
}

bool adr_fingerprints_near(const struct adr_fingerprint *a, const struct adr_fingerprint *b)
{
    size_t shared = shared_words(a, b);

    return a->terms == b->terms && 5 * shared >= 4 * (a->word_count + b->word_count - shared);
}

bool adr_could_be_correction(const struct adr_fingerprint *a, const struct adr_fingerprint *b)
{
    size_t shared = shared_words(a, b), fewer = ADR_MIN(a->word_count, b->word_count),
           more = ADR_MAX(a->word_count, b->word_count);

    return shared && a->drugs == b->drugs && a->terms == b->terms && 4 * shared >= 3 * fewer &&
           2 * shared >= more;
}
