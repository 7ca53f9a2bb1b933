#include "adrfilter/language.h"

#include "terms/dictionary.h"
#include "text/utf8.h"
#include "json/values.h"

enum { MAX_LANGUAGES = 32 };

static struct adr_str primary_subtag(struct adr_str tag)
{
    size_t size = 0;

    while (size < tag.size && adr_is_letter(tag.data[size]))
        size++;
    return (struct adr_str){tag.data, size};
}

static size_t count_allowing(const struct adr_language_gate *gate, struct adr_str subtag)
{
    size_t count = 0;

    for (size_t i = 0; i < gate->allowed.count; i++)
        count += adr_str_same(subtag, primary_subtag(adr_str_of(gate->allowed.items[i])));
    return count;
}

static void add_words(struct adr_map *map, struct adr_str text, unsigned language)
{
    struct adr_words words = adr_words_of(text, map->arena);

    for (size_t i = 0; i < words.count; i++)
        *adr_map_at(map, words.items[i].hash) |= UINT32_C(1) << language;
}

static int load_words(struct adr_language_gate *gate, const struct adr_config *config,
                      struct adr_arena *arena, struct adr_error *err)
{
    enum { WORDS, SHARED };
    struct adr_list paths = adr_config_list(config, "adrfilter.foreign.words");
    unsigned language = 0;
    int rc = 0;

    for (size_t i = 0; rc == 0 && i < paths.count; i++) {
        struct adr_tsv tsv;

        rc = adr_table_open(&tsv, paths.items[i], "words shared", config, arena, err);
        for (; rc >= 0 && (rc = adr_tsv_next(&tsv, err)) > 0; language++) {
            if (language == MAX_LANGUAGES)
                return ADR_TSV_FAULT(&tsv, err, "more than 32 languages");
            add_words(&gate->foreign_words, tsv.cells[WORDS], language);
            add_words(&gate->shared_words, tsv.cells[SHARED], language);
        }
    }
    return rc;
}

int adr_language_gate_load(struct adr_language_gate *gate, const struct adr_config *config,
                           const struct adr_drugs *drugs, struct adr_arena *arena,
                           struct adr_error *err)
{
    enum { SPARSE_WORDS = 8000 }; /* In a sparse map, most words are turned away at once. */

    *gate = (struct adr_language_gate){
        .allowed = adr_config_list(config, "adrfilter.languages"),
        .foreign_words = {.arena = arena},
        .shared_words = {.arena = arena},
        .drugs = drugs,
        .least_signs = adr_config_whole(config, "adrfilter.foreign.least_signs"),
        .letters_in_sign = adr_config_whole(config, "adrfilter.foreign.letters_in_sign"),
        .english_count = adr_config_whole(config, "adrfilter.foreign.english_count"),
        .english_share = adr_config_real(config, "adrfilter.foreign.english_share")};
    if (count_allowing(gate, ADR_STR("en")) < gate->allowed.count)
        return 0;
    adr_map_reserve(&gate->foreign_words, SPARSE_WORDS);
    return load_words(gate, config, arena, err);
}

/* What a word's letters alone say: one sign for an accent, and more for another alphabet. */
static size_t signs_in_letters(const struct adr_language_gate *gate, const struct adr_post *post,
                               size_t at)
{
    struct adr_token token = post->tokens.items[at];
    struct adr_str folded = post->words.items[at].text;
    size_t letters = 0;

    if (token.byte_end - token.byte_start == token.end - token.start)
        return 0;
    for (size_t i = 0; i < folded.size; i++)
        letters += (unsigned char)folded.data[i] >= 0xc0;
    /* In UTF-8, the accented letters from U+00C0 to U+017F start with these bytes. */
    for (size_t i = token.byte_start; i < token.byte_end; i++)
        if (adr_is_one_of(post->text.data[i], "\xc3\xc4\xc5"))
            return 1;
    return letters / gate->letters_in_sign;
}

/* Two capitals are more often an abbreviation, as in "LA, CA". */
static bool tells_language(const struct adr_word *word)
{
    return word->kind == ADR_PLAIN && word->text.size > (word->in_capitals ? 2U : 1U);
}

static bool is_in_any_language(const struct adr_language_gate *gate, const struct adr_word *word)
{
    return adr_map_get(&gate->shared_words, word->hash) ||
           adr_phrases_get(&gate->drugs->names, word->hash, &(uint32_t){0});
}

static bool is_english(const struct adr_language_gate *gate, const struct adr_word *word)
{
    return adr_table_find(&gate->drugs->frequencies.listed, adr_table_key(word->hash)) ||
           adr_frequency_of(&gate->drugs->frequencies, word->hash).medical >= gate->english_count;
}

/* Nearly every English post ends here, at one look-up for each word. */
static bool has_foreign_signs(const struct adr_language_gate *gate, const struct adr_post *post)
{
    struct adr_map seen = {.arena = post->arena};
    size_t in_letters = 0, by_language[MAX_LANGUAGES] = {0}, most = 0;

    for (size_t i = 0; i < post->words.count && in_letters + most < gate->least_signs; i++) {
        const struct adr_word *word = &post->words.items[i];

        if (!tells_language(word))
            continue;
        size_t signs = post->offsets ? signs_in_letters(gate, post, i) : 0;
        uint32_t languages = adr_map_get(&gate->foreign_words, word->hash);

        if ((!signs && !languages) || (*adr_map_at(&seen, word->hash))++)
            continue;
        in_letters += signs;
        for (; !signs && languages; languages &= languages - 1) {
            size_t count = ++by_language[__builtin_ctz(languages)];

            most = ADR_MAX(most, count);
        }
    }
    return in_letters + most >= gate->least_signs;
}

static bool has_little_english(const struct adr_language_gate *gate, const struct adr_post *post)
{
    size_t english = 0, others = 0;

    for (size_t i = 0; i < post->words.count; i++) {
        const struct adr_word *word = &post->words.items[i];

        if (!tells_language(word))
            continue;
        size_t signs = signs_in_letters(gate, post, i);

        if (signs || adr_map_get(&gate->foreign_words, word->hash))
            others += ADR_MAX(signs, 1);
        else if (!is_in_any_language(gate, word))
            *(is_english(gate, word) ? &english : &others) += 1;
    }
    return (double)english < gate->english_share * (double)(english + others);
}

bool adr_language_passes(const struct adr_language_gate *gate, struct adr_post *post)
{
    struct adr_str tag = primary_subtag(adr_json_string(post->fields[ADR_LANG], post->arena));
    bool says_nothing = !tag.size || adr_str_among(tag, "und zxx") ||
                        (tag.size == 3 && adr_lower(tag.data[0]) == 'q');

    if (!gate->allowed.count)
        return true;
    if (!says_nothing)
        return count_allowing(gate, tag) > 0;
    if (!gate->foreign_words.count)
        return true;
    adr_post_words(post);
    return !has_foreign_signs(gate, post) || !has_little_english(gate, post);
}
