#include "terms/matching.h"

#include "text/utf8.h"

enum { SPARSE_WORDS = 1000 }; /* In a sparse map, most look-ups end at their first step. */

static const struct {
    const char *key;
    enum adr_word_class class;
} CLASSES[] = {
    {"terms.matching.fillers", ADR_FILLER},
    {"terms.matching.possessives", ADR_POSSESSIVE},
    {"terms.matching.object_pronouns", ADR_OBJECT_PRONOUN},
    {"terms.matching.taking", ADR_TAKING},
    {"terms.matching.determiners", ADR_DETERMINER},
    {"terms.matching.causing", ADR_CAUSING},
    {"terms.matching.causing_objects", ADR_CAUSING_OBJECT},
    {"terms.matching.joiners", ADR_JOINER},
};

/* Folds the words of a setting as a post's words are folded. */
static int read_words(const struct adr_config *config, const char *key, struct adr_words *out,
                      struct adr_arena *arena, struct adr_error *err)
{
    struct adr_list list = adr_config_list(config, key);
    struct adr_word *words = ADR_NEW(arena, struct adr_word, list.count);

    for (size_t i = 0; i < list.count; i++) {
        struct adr_str text = adr_str_of(list.items[i]);
        struct adr_words folded =
            adr_utf8_valid(text) ? adr_words_of(text, arena) : (struct adr_words){0};

        if (folded.count != 1)
            return ADR_MISUSE(err, "%s takes single words, and '%s' is not one", key,
                              list.items[i]);
        words[i] = folded.items[0];
    }
    *out = (struct adr_words){words, list.count};
    return 0;
}

static void add_class(struct adr_matching *matching, struct adr_words words,
                      enum adr_word_class class)
{
    size_t first = 0;

    /* The first pronoun is the one that the others are read as. */
    if (words.count && class == ADR_POSSESSIVE)
        matching->possessive = words.items[first++].text;
    if (words.count && class == ADR_OBJECT_PRONOUN)
        matching->object_pronoun = words.items[first++].text;
    for (size_t i = first; i < words.count; i++)
        *adr_map_at(&matching->classes, words.items[i].hash) |= class;
}

const struct adr_matching *adr_matching_load(const struct adr_config *config,
                                             struct adr_arena *arena, struct adr_error *err)
{
    struct adr_matching *matching = ADR_NEW(arena, struct adr_matching, 1);
    struct adr_words words;

#define CUT_OFF(name) .name = adr_config_whole(config, "terms.matching." #name)
    *matching = (struct adr_matching){
        .classes = {.arena = arena},
        CUT_OFF(max_fillers),
        CUT_OFF(too_common),
        CUT_OFF(least_everyday),
        CUT_OFF(hashtag_longest),
        CUT_OFF(hashtag_shortest_drug),
        CUT_OFF(hashtag_shortest_event),
        CUT_OFF(hashtag_shortest_rest),
        CUT_OFF(hashtag_rest_count),
        CUT_OFF(shortest_misspelling),
        CUT_OFF(one_edit_length),
        CUT_OFF(two_edits_length),
        CUT_OFF(rare_name_count),
        CUT_OFF(rare_two_edits_length),
        CUT_OFF(established_count),
        CUT_OFF(right_spelling_ratio),
    };
    adr_map_reserve(&matching->classes, SPARSE_WORDS);
    for (size_t i = 0; i < ADR_COUNT(CLASSES); i++) {
        if (read_words(config, CLASSES[i].key, &words, arena, err) < 0)
            return NULL;
        add_class(matching, words, CLASSES[i].class);
    }
    if (read_words(config, "terms.matching.dose_units", &matching->dose_units, arena, err) < 0 ||
        read_words(config, "terms.matching.hashtag_rests", &matching->hashtag_rests, arena, err) <
            0)
        return NULL;
    return matching;
}

bool adr_is_dose(const struct adr_matching *matching, struct adr_words words, size_t at)
{
    if (at >= words.count || words.items[at].kind != ADR_NUMBER)
        return false;
    struct adr_str number = words.items[at].text;

    for (size_t i = 0; i < matching->dose_units.count; i++) {
        struct adr_str unit = matching->dose_units.items[i].text;

        if ((number.size > unit.size &&
             adr_str_equal(adr_str_from(number, number.size - unit.size), unit)) ||
            (at + 1 < words.count && adr_str_equal(words.items[at + 1].text, unit)))
            return true;
    }
    return false;
}
