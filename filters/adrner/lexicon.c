/* lexicon.c - the lexicon baseline of Cocos et al. 2017: a name fires when the Porter stems of
 * all its words, function words aside, are in the post, in any order. */
#include "adrner/engine.h"
#include "base/files.h"
#include "base/hash.h"
#include "terms/dictionary.h"
#include "text/english.h"

#include <libstemmer.h>
#include <stdlib.h>

struct name {
    uint64_t *stems;
    size_t count;
    uint32_t entry;
    uint32_t next; /* With the same first stem, plus one. */
};

struct lexicon {
    const struct adr_events *events;
    struct adr_map function_words, by_first_stem;
    struct name *names;
    size_t count;
};

struct occurrence {
    uint64_t stem;
    uint32_t at;
};

struct firing {
    uint32_t first, end;
    const struct name *name;
};

/* 0 for a word that does not count. */
static uint64_t stem_of(const struct lexicon *lexicon, struct sb_stemmer *stemmer,
                        struct adr_str word)
{
    if (!adr_starts_word(word) || adr_map_get(&lexicon->function_words, adr_hash(word)))
        return 0;
    const sb_symbol *stem = sb_stemmer_stem(stemmer, (const sb_symbol *)word.data, (int)word.size);
    return adr_hash(stem ? (struct adr_str){(const char *)stem, (size_t)sb_stemmer_length(stemmer)}
                         : word);
}

static const void *load(const struct adr_setup *setup, const struct adr_lexicon *known,
                        struct adr_error *err)
{
    struct adr_arena *arena = setup->arena;
    struct lexicon *lexicon = ADR_NEW(arena, struct lexicon, 1);
    struct adr_str word;

    *lexicon = (struct lexicon){known->events, .function_words = {.arena = arena},
                                .by_first_stem = {.arena = arena}};
    if (adr_word_list_read(adr_data_path(arena, "terms/function-words.txt"),
                           &lexicon->function_words, err) < 0)
        return NULL;
    struct sb_stemmer *stemmer = sb_stemmer_new("porter", NULL);

    for (size_t i = 0; i < known->events->listed_count; i++) {
        struct name name = {.entry = known->events->listed[i].entry};

        for (struct adr_str rest = known->events->listed[i].words;
             adr_str_cut(&rest, ' ', &word);) {
            uint64_t stem = stem_of(lexicon, stemmer, word);

            if (stem)
                ADR_APPEND(arena, name.stems, name.count, stem);
        }
        if (!name.count)
            continue;
        uint32_t *chain = adr_map_at(&lexicon->by_first_stem, name.stems[0]);

        name.next = *chain;
        ADR_APPEND(arena, lexicon->names, lexicon->count, name);
        *chain = (uint32_t)lexicon->count;
    }
    sb_stemmer_delete(stemmer);
    return lexicon;
}

static int by_stem_and_place(const void *left, const void *right)
{
    const struct occurrence *a = left, *b = right;

    if (a->stem != b->stem)
        return a->stem < b->stem ? -1 : 1;
    return (a->at > b->at) - (a->at < b->at);
}

/* The occurrence of WANTED's stem nearest to its place; NULL if the post lacks the stem. */
static const struct occurrence *nearest(const struct occurrence *sorted, size_t count,
                                        struct occurrence wanted)
{
    size_t low = 0, high = count;

    while (low < high) {
        size_t middle = (low + high) / 2;

        if (by_stem_and_place(&sorted[middle], &wanted) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    const struct occurrence *after =
        low < count && sorted[low].stem == wanted.stem ? &sorted[low] : NULL;
    const struct occurrence *before =
        low && sorted[low - 1].stem == wanted.stem ? &sorted[low - 1] : NULL;
    return before && (!after || wanted.at - before->at < after->at - wanted.at) ? before : after;
}

/* The most stems first, less a penalty for each word between them. */
static int tightest_first(const void *left, const void *right)
{
    const struct firing *a = left, *b = right;
    long merit_a =
        ADR_ENGLISH_LEXICON_WORD_WEIGHT * (long)a->name->count - (long)(a->end - a->first);
    long merit_b =
        ADR_ENGLISH_LEXICON_WORD_WEIGHT * (long)b->name->count - (long)(b->end - b->first);

    if (merit_a != merit_b)
        return merit_a > merit_b ? -1 : 1;
    if (a->first != b->first)
        return a->first < b->first ? -1 : 1;
    return (a->name > b->name) - (a->name < b->name);
}

/* The paper gives no offsets. Here an event runs from a name's first word to its last, and of
 * those that overlap, the tightest stays. */
static void add_events(const struct lexicon *lexicon, struct adr_post *post, struct firing *firings,
                       size_t count)
{
    bool *taken = ADR_NEW(post->arena, bool, post->words.count);

    adr_sort(firings, count, sizeof *firings, tightest_first);
    for (size_t i = 0; i < count; i++) {
        struct firing firing = firings[i];

        if (memchr(taken + firing.first, true, firing.end - firing.first))
            continue;
        memset(taken + firing.first, true, firing.end - firing.first);
        ADR_APPEND(
            post->arena, post->found.events, post->found.event_count,
            (struct adr_event){.span = adr_post_span_of_words(post, firing.first, firing.end),
                               .term = lexicon->events->terms[firing.name->entry].name,
                               .role = ADR_REACTION,
                               .score = 1});
    }
}

static void find_in_post(const struct lexicon *lexicon, struct sb_stemmer *stemmer,
                         struct adr_post *post)
{
    size_t length = post->words.count, count = 0;
    struct occurrence *sorted = ADR_NEW(post->arena, struct occurrence, length);
    struct firing *firings = NULL;

    for (uint32_t at = 0; at < length; at++)
        sorted[at] = (struct occurrence){stem_of(lexicon, stemmer, post->words.items[at].text), at};
    adr_sort(sorted, length, sizeof *sorted, by_stem_and_place);
    for (const struct occurrence *anchor = sorted; anchor < sorted + length; anchor++) {
        for (uint32_t link = adr_map_get(&lexicon->by_first_stem, anchor->stem); link;
             link = lexicon->names[link - 1].next) {
            struct firing firing = {anchor->at, anchor->at + 1, &lexicon->names[link - 1]};
            const struct occurrence *other = anchor;

            for (size_t i = 1;
                 i < firing.name->count &&
                 (other = nearest(sorted, length,
                                  (struct occurrence){firing.name->stems[i], anchor->at}));
                 i++) {
                firing.first = ADR_MIN(firing.first, other->at);
                firing.end = ADR_MAX(firing.end, other->at + 1);
            }
            if (other)
                ADR_APPEND(post->arena, firings, count, firing);
        }
    }
    add_events(lexicon, post, firings, count);
}

static void find(const void *lexicon, struct adr_scans scans)
{
    struct sb_stemmer *stemmer = sb_stemmer_new("porter", NULL); /* One thread at a time. */

    for (size_t i = 0; i < scans.count; i++)
        find_in_post(lexicon, stemmer, scans.items[i].post);
    sb_stemmer_delete(stemmer);
}

const struct adr_event_engine adr_lexicon_engine = {"lexicon", load, .find = find};
