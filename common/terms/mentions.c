/* mentions.c - finding drugs in a post: by name, inside hashtags, and misspelt.
 * drugs.h declares this.
 */
#include "terms/drugs.h"

#include <stdatomic.h>

/* A word can look like a name's plural and be nothing of the kind. */
static void drop_lookalikes(const struct adr_drugs *drugs, struct adr_words words,
                            struct adr_matches *matches)
{
    size_t kept = 0;

    for (size_t i = 0; i < matches->count; i++) {
        struct adr_match match = matches->items[i];
        struct adr_words written = adr_words_slice(words, match.first, match.end);

        uint64_t key = adr_words_key(written);

        if (!adr_map_get(&drugs->stop, key) &&
            (written.count > 1 || !adr_map_get(&drugs->spaced, key)) &&
            !adr_drugs_is_ambiguous(drugs, written, ADR_MIN(1, drugs->prune_ratio)))
            matches->items[kept++] = match;
    }
    matches->count = kept;
}

static bool is_causing(const struct adr_matching *matching, struct adr_words words, size_t at)
{
    return at + 1 < words.count && (adr_classes_of(matching, &words.items[at]) & ADR_CAUSING) &&
           (adr_classes_of(matching, &words.items[at + 1]) & ADR_CAUSING_OBJECT);
}

static bool is_taken_as_medicine(const struct adr_matching *matching, struct adr_words words,
                                 struct adr_match match)
{
    size_t start = match.first;

    if (start && (words.items[start - 1].kind == ADR_NUMBER ||
                  (adr_classes_of(matching, &words.items[start - 1]) & ADR_DETERMINER)))
        start--;
    /* One word before "made me" is too often a band or a film. */
    return (start && (adr_classes_of(matching, &words.items[start - 1]) & ADR_TAKING)) ||
           adr_is_dose(matching, words, match.end) ||
           (match.end - match.first > 1 && is_causing(matching, words, match.end));
}

/* Most posts have none of the words that is_taken_as_medicine needs, and so need no search. */
static bool speaks_of_taking(const struct adr_matching *matching, struct adr_words words)
{
    for (size_t i = 0; i < words.count; i++) {
        uint32_t classes = adr_classes_of(matching, &words.items[i]);

        if ((classes & ADR_TAKING) || ((classes & ADR_CAUSING) && is_causing(matching, words, i)) ||
            adr_is_dose(matching, words, i))
            return true;
    }
    return false;
}

/* "took plan b" and "sonata 10mg" are drugs after all. "took today" is too common to risk. */
static void add_pruned_in_context(const struct adr_drugs *drugs, struct adr_words words,
                                  struct adr_matches *matches, struct adr_arena *arena)
{
    if (!speaks_of_taking(drugs->matching, words))
        return;
    struct adr_matches pruned = adr_phrases_find(&drugs->pruned, words, arena);
    for (size_t i = 0; i < pruned.count; i++) {
        struct adr_match match = pruned.items[i];
        struct adr_words name = adr_words_slice(words, match.first, match.end);

        if (match.exact && is_taken_as_medicine(drugs->matching, words, match) &&
            adr_frequency_of(&drugs->frequencies, adr_frequency_key(name)).everyday <
                drugs->matching->too_common)
            ADR_APPEND(arena, matches->items, matches->count, match);
    }
}

static bool is_hashtag_rest(const struct adr_drugs *drugs, struct adr_str rest)
{
    const struct adr_matching *matching = drugs->matching;
    struct adr_frequency counts = adr_frequency_of(&drugs->frequencies, adr_hash(rest));

    for (size_t i = 0; i < matching->hashtag_rests.count; i++)
        if (adr_str_starts(rest, matching->hashtag_rests.items[i].text))
            return true;
    return counts.everyday + counts.medical >= matching->hashtag_rest_count;
}

/* "#adderallproblems", but not "#ambientmusic": the rest must be a word too. */
static bool find_in_hashtag(const struct adr_drugs *drugs, struct adr_str tag, uint32_t *entry)
{
    size_t shortest_drug = drugs->matching->hashtag_shortest_drug;
    size_t shortest_rest = drugs->matching->hashtag_shortest_rest;

    if (tag.size < shortest_drug + shortest_rest || tag.size > drugs->matching->hashtag_longest ||
        adr_table_find(&drugs->frequencies.listed, adr_table_key(adr_hash(tag))))
        return false;
    for (size_t size = tag.size - shortest_rest; size >= shortest_drug; size--) {
        const struct adr_str splits[][2] = {
            {adr_str_slice(tag, 0, size), adr_str_from(tag, size)},
            {adr_str_from(tag, tag.size - size), adr_str_slice(tag, 0, tag.size - size)}};

        for (size_t i = 0; i < ADR_COUNT(splits); i++)
            if (adr_phrases_get(&drugs->names, adr_hash(splits[i][0]), entry) &&
                is_hashtag_rest(drugs, splits[i][1]))
                return true;
    }
    return false;
}

static bool find_misspelt(const struct adr_drugs *drugs, const struct adr_word *word,
                          uint32_t *entry)
{
    const struct adr_frequencies *frequencies = &drugs->frequencies;
    const struct adr_matching *matching = drugs->matching;

    if (word->text.size < matching->shortest_misspelling)
        return false;
    struct adr_frequency typed = adr_frequency_of(frequencies, word->hash);
    if (typed.everyday > typed.medical ||
        adr_table_find(&frequencies->listed, adr_table_key(word->hash)))
        return false;
    const struct adr_spelt_name *name = adr_spelling_nearest(&drugs->spelling, word->text);
    if (!name)
        return false;
    struct adr_frequency right = adr_frequency_of(frequencies, adr_hash(name->text));
    *entry = name->entry;
    /* Thousands of brands are seldom named, and many a surname is near one of them. */
    if (right.medical < matching->rare_name_count &&
        adr_str_distance(word->text, name->text) >
            (name->text.size >= matching->rare_two_edits_length) +
                (size_t)(name->text.size >= matching->one_edit_length))
        return false;
    return typed.medical < matching->established_count ||
           typed.medical * matching->right_spelling_ratio <= right.medical;
}

/* Finds a drug that is misspelt or inside a hashtag. Nearly every word of a dump is tried, and
 * most words recur, so the misses are cached. */
static bool find_hidden(const struct adr_drugs *drugs, const struct adr_word *word, uint32_t *entry)
{
    uint64_t key = word->hash + word->kind;
    _Atomic uint64_t *slot = &drugs->known_misses[adr_hash_mix(key) >> (64 - ADR_KNOWN_MISS_BITS)];

    if (atomic_load_explicit(slot, memory_order_relaxed) == key)
        return false;
    if (word->kind <= ADR_HASHTAG &&
        (find_misspelt(drugs, word, entry) ||
         (word->kind == ADR_HASHTAG && find_in_hashtag(drugs, word->text, entry))) &&
        !adr_map_get(&drugs->stop, word->hash))
        return true;
    atomic_store_explicit(slot, key, memory_order_relaxed);
    return false;
}

struct adr_matches adr_drugs_find(const struct adr_drugs *drugs, struct adr_words words,
                                  struct adr_arena *arena)
{
    size_t named, covered = 0;
    struct adr_matches matches = adr_phrases_find(&drugs->names, words, arena);
    drop_lookalikes(drugs, words, &matches);
    add_pruned_in_context(drugs, words, &matches, arena);
    adr_matches_resolve(&matches, words, arena);
    named = matches.count;
    for (uint32_t i = 0; i < words.count; i++) {
        uint32_t entry;

        if (covered < named && matches.items[covered].first == i) {
            i = matches.items[covered++].end - 1;
            continue;
        }
        if (find_hidden(drugs, &words.items[i], &entry))
            ADR_APPEND(arena, matches.items, matches.count,
                       (struct adr_match){i, i + 1, entry, false});
    }
    if (matches.count > named)
        adr_matches_resolve(&matches, words, arena);
    return matches;
}
