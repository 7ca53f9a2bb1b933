#include "terms/substances.h"

static int by_name(const void *left, const void *right)
{
    return adr_str_compare(*(const struct adr_str *)left, *(const struct adr_str *)right);
}

struct adr_substances adr_substances_sorted(struct adr_str *names, size_t count)
{
    struct adr_substances sorted = {names, 0};

    adr_sort(names, count, sizeof *names, by_name);
    for (size_t i = 0; i < count; i++)
        if (!sorted.count || !adr_str_equal(names[i], names[sorted.count - 1]))
            names[sorted.count++] = names[i];
    return sorted;
}

struct adr_str adr_substances_join(struct adr_substances substances, struct adr_arena *arena)
{
    struct adr_buffer joined = {.arena = arena};

    for (size_t i = 0; i < substances.count; i++) {
        adr_buffer_add(&joined, i ? ADR_STR("|") : ADR_STR(""));
        adr_buffer_add(&joined, substances.items[i]);
    }
    return adr_buffer_str(&joined);
}

struct adr_substances adr_substances_of(const struct adr_drugs *drugs, struct adr_str names,
                                        struct adr_arena *arena)
{
    struct adr_substances all = {0};
    struct adr_str name, part;

    while (adr_str_cut(&names, '|', &name)) {
        uint64_t key = adr_words_key(adr_words_of(name, arena));
        uint32_t entry;
        bool known = adr_phrases_get(&drugs->names, key, &entry) ||
                     adr_phrases_get(&drugs->pruned, key, &entry);

        for (name = known ? drugs->substances[entry] : adr_lower_case(name, arena);
             adr_str_cut(&name, '|', &part);)
            ADR_APPEND(arena, all.items, all.count, adr_str_trim(part));
    }
    return adr_substances_sorted(all.items, all.count);
}

static size_t count_shared(struct adr_substances a, struct adr_substances b)
{
    size_t shared = 0;

    for (size_t i = 0; i < a.count; i++)
        for (size_t j = 0; j < b.count; j++)
            shared += adr_str_equal(a.items[i], b.items[j]);
    return shared;
}

bool adr_substances_share(struct adr_substances a, struct adr_substances b)
{
    return count_shared(a, b) > 0;
}

bool adr_substances_equal(struct adr_substances a, struct adr_substances b)
{
    return a.count == b.count && count_shared(a, b) == a.count;
}

/* The names in a product's name. An everyday word counts only at the start, as in "Sonata". */
static struct adr_matches names_in_product(const struct adr_drugs *drugs, struct adr_words words,
                                           struct adr_arena *arena)
{
    struct adr_matches matches = adr_phrases_find(&drugs->names, words, arena),
                       pruned = adr_phrases_find(&drugs->pruned, words, arena);

    for (size_t i = 0; i < pruned.count; i++)
        if (pruned.items[i].first == 0)
            ADR_APPEND(arena, matches.items, matches.count, pruned.items[i]);
    adr_matches_resolve(&matches, words, arena);
    return matches;
}

/* "Zorpex 25 mg tablet" and "Zorpex 50mg" are one drug. */
static struct adr_str without_dose(const struct adr_matching *matching, struct adr_str name,
                                   struct adr_tokens tokens, struct adr_words words)
{
    for (size_t i = 1; i < words.count; i++)
        if (adr_is_dose(matching, words, i)) {
            while (i > 1 && words.items[i - 1].kind == ADR_SYMBOL)
                i--;
            return adr_str_slice(name, 0, tokens.items[i - 1].byte_end);
        }
    return name;
}

struct adr_str adr_substance_of_product(const struct adr_drugs *drugs, struct adr_str name,
                                        struct adr_arena *arena)
{
    struct adr_tokens tokens = adr_tokenise(name, arena);
    struct adr_words words = adr_words_fold(name, tokens, arena);
    struct adr_matches matches = names_in_product(drugs, words, arena);
    struct adr_buffer found = {.arena = arena};

    /* After the first substance, only a joiner adds another: "bacitracin zinc" is one. */
    for (size_t i = 0; i < matches.count; i++) {
        struct adr_match match = matches.items[i];

        if (adr_drugs_is_class(drugs, match.entry) ||
            (found.size &&
             !(adr_classes_of(drugs->matching, &words.items[match.first - 1]) & ADR_JOINER)))
            continue;
        adr_buffer_add(&found, drugs->substances[match.entry]);
        adr_buffer_byte(&found, '|');
    }
    if (found.size)
        return adr_substances_join(adr_substances_of(drugs, adr_buffer_str(&found), arena), arena);
    /* "Prenatal plus" is a prenatal vitamin, but "Zorpex inhaler" is Zorpex. */
    if (matches.count && matches.items[0].first == 0)
        return drugs->substances[matches.items[0].entry];
    return adr_lower_case(without_dose(drugs->matching, name, tokens, words), arena);
}
