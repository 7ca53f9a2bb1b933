/* mentions.c - finding drugs in a post: by name, inside hashtags, and misspelt.
 * drugs.h declares this.
 */
#include "terms/drugs.h"

#include <stdatomic.h>

enum {
    SHORTEST_IN_HASHTAG = 5,
    SHORTEST_REST = 3,
    LONGEST_HASHTAG = 40,
    ESTABLISHED = 10, /* Sightings after which a word may be more than a slip of the thumb. */
    TOO_COMMON = 300, /* Everyday sightings. */
    SLIP_SHARE = 3,   /* A name is spelt rightly at least this many times for each slip. */
};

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

static bool is_taking(const struct adr_word *word)
{
    return adr_str_is(word->text, "prescribed") ||
           (word->text.size >= 4 && word->text.size <= 6 && word->text.data[0] == 't' &&
            adr_str_among(word->text, "take takes took taking taken"));
}

static bool is_causing(struct adr_words words, size_t at)
{
    return at + 1 < words.count && adr_str_is(words.items[at + 1].text, "me") &&
           adr_str_among(words.items[at].text, "made makes making gave gives giving");
}

static bool is_dose(const struct adr_word *word)
{
    return word->kind == ADR_NUMBER && word->text.size > 2 &&
           adr_str_is(adr_str_from(word->text, word->text.size - 2), "mg");
}

static bool is_taken_as_medicine(struct adr_words words, struct adr_match match)
{
    size_t start = match.first;

    start -= start && (words.items[start - 1].kind == ADR_NUMBER ||
                       adr_str_among(words.items[start - 1].text, "a an my"));
    /* One word before "made me" is too often a band or a film. */
    return (start && is_taking(&words.items[start - 1])) ||
           (match.end < words.count && is_dose(&words.items[match.end])) ||
           (match.end - match.first > 1 && is_causing(words, match.end));
}

/* "took plan b" and "sonata 10mg" are drugs after all. "took today" is too common to risk. */
static void add_pruned_in_context(const struct adr_drugs *drugs, struct adr_words words,
                                  struct adr_matches *matches, struct adr_arena *arena)
{
    bool has_context = false;

    for (size_t i = 0; i < words.count; i++)
        has_context |=
            is_taking(&words.items[i]) || is_dose(&words.items[i]) || is_causing(words, i);
    if (!has_context)
        return;
    struct adr_matches pruned = adr_phrases_find(&drugs->pruned, words, arena);
    for (size_t i = 0; i < pruned.count; i++) {
        struct adr_match match = pruned.items[i];
        struct adr_words name = adr_words_slice(words, match.first, match.end);

        if (match.exact && is_taken_as_medicine(words, match) &&
            adr_frequency_of(&drugs->frequencies, adr_frequency_key(name)).everyday < TOO_COMMON)
            ADR_APPEND(arena, matches->items, matches->count, match);
    }
}

/* "#adderallproblems", but not "#ambientmusic": the rest must be a word too. */
static bool find_in_hashtag(const struct adr_drugs *drugs, struct adr_str tag, uint32_t *entry)
{
    if (tag.size < SHORTEST_IN_HASHTAG + SHORTEST_REST || tag.size > LONGEST_HASHTAG ||
        adr_table_find(&drugs->frequencies.listed, adr_table_key(adr_hash(tag))))
        return false;
    for (size_t size = tag.size - SHORTEST_REST; size >= SHORTEST_IN_HASHTAG; size--) {
        const struct adr_str splits[][2] = {
            {adr_str_slice(tag, 0, size), adr_str_from(tag, size)},
            {adr_str_from(tag, tag.size - size), adr_str_slice(tag, 0, tag.size - size)}};

        for (size_t i = 0; i < ADR_COUNT(splits); i++) {
            if (!adr_phrases_get(&drugs->names, adr_hash(splits[i][0]), entry))
                continue;
            struct adr_frequency rest =
                adr_frequency_of(&drugs->frequencies, adr_hash(splits[i][1]));
            if (rest.everyday + rest.medical >= 10 * ESTABLISHED ||
                adr_str_starts(splits[i][1], ADR_STR("sideeffect")))
                return true;
        }
    }
    return false;
}

static bool find_misspelt(const struct adr_drugs *drugs, const struct adr_word *word,
                          uint32_t *entry)
{
    const struct adr_frequencies *frequencies = &drugs->frequencies;
    struct adr_frequency slip = adr_frequency_of(frequencies, word->hash);

    if (slip.everyday > slip.medical ||
        adr_table_find(&frequencies->listed, adr_table_key(word->hash)))
        return false;
    const struct adr_spelt_name *name = adr_spelling_nearest(&drugs->spelling, word->text);
    if (!name)
        return false;
    struct adr_frequency right = adr_frequency_of(frequencies, adr_hash(name->text));
    *entry = name->entry;
    /* Thousands of brands are seldom named, and many a surname is near one of them. */
    if (right.medical < 3 * ESTABLISHED &&
        adr_str_distance(word->text, name->text) >
            (name->text.size >= 11) + (size_t)(name->text.size >= 7))
        return false;
    return slip.medical < ESTABLISHED || slip.medical * SLIP_SHARE <= right.medical;
}

/* Nearly every word of a dump comes here, and nearly all of them again and again. */
static bool find_hidden(const struct adr_drugs *drugs, const struct adr_word *word, uint32_t *entry)
{
    uint64_t key = word->hash + word->kind;
    _Atomic uint64_t *slot = &drugs->known_misses[adr_hash_mix(key) >> (64 - ADR_KNOWN_MISS_BITS)];

    if (atomic_load_explicit(slot, memory_order_relaxed) == key)
        return false;
    if (word->kind <= ADR_HASHTAG && word->text.size >= SHORTEST_IN_HASHTAG &&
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
