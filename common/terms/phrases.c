#include "terms/phrases.h"

#include "base/hash.h"
#include "terms/names.h"
#include "text/english.h"

/* A node's value: the entry plus one, shifted left, and a bit for "some name goes on from here". */
enum { CONTINUES = 1 };
enum { SPARSE_NODES = 8000 }; /* In a sparse map, most words are turned away at the first step. */
enum { MAX_WORDS = 16, MAX_STRETCHES = 3, MAX_FORMS = (1 << MAX_STRETCHES) + 5 };

struct search {
    const struct adr_phrases *phrases;
    struct adr_words words;
    struct adr_arena *arena;
    struct adr_matches found;
    uint32_t first;
};

/* How far a match has come. */
struct path {
    uint64_t key;
    size_t next; /* Word. */
    size_t fillers;
    bool exact;
};

struct adr_phrases adr_loose_phrases(const struct adr_matching *matching, struct adr_arena *arena)
{
    struct adr_phrases phrases = {{.arena = arena}, matching};

    adr_map_reserve(&phrases.nodes, SPARSE_NODES);
    return phrases;
}

void adr_phrases_add(struct adr_phrases *phrases, struct adr_words name, uint32_t entry)
{
    uint64_t key = ADR_HASH_START;

    for (size_t i = 0; i < name.count; i++) {
        if (adr_word_is_hyphen(&name.items[i]))
            continue;
        if (key != ADR_HASH_START)
            *adr_map_at(&phrases->nodes, key) |= CONTINUES;
        key = adr_hash_more(key, name.items[i].text);
    }
    if (key != ADR_HASH_START) {
        uint32_t *node = adr_map_at(&phrases->nodes, key);

        *node = (entry + 1) << 1 | (*node & CONTINUES);
    }
}

bool adr_phrases_get(const struct adr_phrases *phrases, uint64_t key, uint32_t *entry)
{
    uint32_t node = adr_map_get(&phrases->nodes, key);

    *entry = (node >> 1) - 1;
    return node >> 1;
}

/* Each way to write the word's stretched letters once or twice. */
static size_t add_unstretched(const struct adr_word *word, uint64_t key, uint64_t *forms)
{
    size_t count = 0;

    for (uint32_t single = word->stretched; single && count < 1 << MAX_STRETCHES;
         single = (single - 1) & word->stretched) {
        forms[count] = key;
        for (size_t i = 0; i < word->text.size; i++)
            if (i >= 32 || !(single >> i & 1))
                forms[count] = adr_hash_byte(forms[count], word->text.data[i]);
        count++;
    }
    return count;
}

/* KEY continued by each spelling that WORD can stand for; the first is the word itself. */
static size_t forms_of(const struct adr_word *word, uint64_t key, const struct adr_matching *loose,
                       uint64_t forms[MAX_FORMS])
{
    struct adr_str text = word->text;
    bool starts = key == ADR_HASH_START;
    size_t count = 0;

    forms[count++] = starts ? word->hash : adr_hash_more(key, text);
    if (word->stretched)
        count += add_unstretched(word, key, forms + count);
    if (word->kind == ADR_NUMBER) { /* "20lbs" can be "<n> lbs". */
        while (text.size && !adr_is_letter(text.data[0]))
            text = adr_str_from(text, 1);
        key = adr_hash_more(key, ADR_ANY_NUMBER);
        forms[count++] = adr_hash_more(key, text);
    }
    if (text.size >=
            (starts ? ADR_ENGLISH_SHORTEST_FIRST_PLURAL : ADR_ENGLISH_SHORTEST_LATER_PLURAL) &&
        text.data[text.size - 1] == 's')
        forms[count++] = adr_hash_more(key, adr_str_slice(text, 0, text.size - 1));
    if (word->stem >= ADR_ENGLISH_SHORTEST_STEM) /* "Xanax'd" */
        forms[count++] = adr_hash_more(key, adr_str_slice(text, 0, ADR_MIN(word->stem, text.size)));
    if (!loose)
        return count;
    uint32_t classes =
        adr_map_get(&loose->classes, word->kind == ADR_NUMBER ? adr_hash(text) : word->hash);
    if (classes & ADR_POSSESSIVE)
        forms[count++] = adr_hash_more(key, loose->possessive);
    if (!starts && (classes & ADR_OBJECT_PRONOUN))
        forms[count++] = adr_hash_more(key, loose->object_pronoun);
    return count;
}

static bool joined_by_hyphen(struct adr_words words, size_t at)
{
    return at + 1 < words.count && words.items[at].glued && words.items[at + 1].glued &&
           adr_word_is_hyphen(&words.items[at]);
}

/* Most words have one form and start no name, which is quick to see. */
static bool starts_nothing(const struct adr_phrases *phrases, struct adr_words words, size_t at)
{
    const struct adr_word *word = &words.items[at];

    return !phrases->loose && word->text.size &&
           !(word->stretched | word->stem | (word->kind == ADR_NUMBER) |
             (word->text.data[word->text.size - 1] == 's')) &&
           !adr_map_get(&phrases->nodes, word->hash) && !joined_by_hyphen(words, at + 1);
}

static void extend(struct search *search, struct path path)
{
    const struct adr_matching *loose = search->phrases->loose;
    uint64_t forms[MAX_FORMS];

    if (path.next >= search->words.count || path.next - search->first >= MAX_WORDS)
        return;
    const struct adr_word *word = &search->words.items[path.next];
    if (word->starts_line && path.next > search->first)
        return;
    bool hyphen = joined_by_hyphen(search->words, path.next + 1);
    size_t count = word->text.size ? forms_of(word, path.key, loose, forms) : 0;
    for (size_t i = 0; i < count; i++) {
        uint32_t node = adr_map_get(&search->phrases->nodes, forms[i]);
        struct path longer = {forms[i], path.next + 1 + hyphen, path.fillers, path.exact && !i};

        if (node >> 1)
            ADR_APPEND(search->arena, search->found.items, search->found.count,
                       (struct adr_match){search->first, (uint32_t)path.next + 1, (node >> 1) - 1,
                                          longer.exact});
        if ((node & CONTINUES) || (hyphen && !i)) /* "anti-depressant" finds "antidepressant". */
            extend(search, longer);
    }
    if (loose && path.next > search->first && path.fillers < loose->max_fillers &&
        (adr_classes_of(loose, word) & ADR_FILLER))
        extend(search, (struct path){path.key, path.next + 1, path.fillers + 1, false});
}

struct adr_matches adr_phrases_find(const struct adr_phrases *phrases, struct adr_words words,
                                    struct adr_arena *arena)
{
    struct search search = {.phrases = phrases, .words = words, .arena = arena};

    for (; search.first < words.count; search.first++)
        if (!starts_nothing(phrases, words, search.first))
            extend(&search, (struct path){ADR_HASH_START, search.first, 0, true});
    return search.found;
}

static int by_position(const void *left, const void *right)
{
    const struct adr_match *a = left, *b = right;

    if (a->first != b->first)
        return a->first < b->first ? -1 : 1;
    if (a->exact != b->exact)
        return a->exact ? -1 : 1;
    return (a->entry > b->entry) - (a->entry < b->entry);
}

static int longest_first(const void *left, const void *right)
{
    const struct adr_match *a = left, *b = right;

    if (a->end - a->first != b->end - b->first)
        return a->end - a->first > b->end - b->first ? -1 : 1;
    return by_position(left, right);
}

void adr_matches_resolve(struct adr_matches *matches, struct adr_words words,
                         struct adr_arena *arena)
{
    size_t kept = 0;

    if (matches->count < 2)
        return;
    bool *taken = ADR_NEW(arena, bool, words.count);
    adr_sort(matches->items, matches->count, sizeof *matches->items, longest_first);
    for (size_t i = 0; i < matches->count; i++) {
        struct adr_match match = matches->items[i];

        if (memchr(taken + match.first, true, match.end - match.first))
            continue;
        memset(taken + match.first, true, match.end - match.first);
        matches->items[kept++] = match;
    }
    matches->count = kept;
    adr_sort(matches->items, kept, sizeof *matches->items, by_position);
}

struct adr_matches adr_matches_over(struct adr_matches matches, size_t first, size_t end)
{
    size_t low = 0, high = matches.count;

    while (low < high) {
        size_t middle = (low + high) / 2;

        if (matches.items[middle].end > first)
            high = middle;
        else
            low = middle + 1;
    }
    while (high < matches.count && matches.items[high].first < end)
        high++;
    return (struct adr_matches){low < high ? matches.items + low : NULL, high - low};
}
