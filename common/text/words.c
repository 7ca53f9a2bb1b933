#include "text/words.h"

#include "base/buffer.h"
#include "base/hash.h"
#include "text/utf8.h"

#include <utf8proc.h>

enum { MAX_EXPANSION = 18 }; /* The most code points that one decomposes into. */

static enum adr_word_kind kind_of(struct adr_str token)
{
    if (token.size > 1 && token.data[0] == '@' &&
        (adr_starts_word(adr_str_from(token, 1)) || token.data[1] == '_'))
        return ADR_HANDLE;
    if (token.data[0] == '#' && adr_starts_word(adr_str_from(token, 1)))
        return ADR_HASHTAG;
    if (!adr_starts_word(token))
        return ADR_SYMBOL;
    if (token.size > 4 &&
        (memchr(token.data, '.', token.size) || token.data[4] == ':' ||
         (token.size > 5 && token.data[5] == ':')) &&
        adr_link_size(token))
        return ADR_LINK;
    return adr_is_digit(token.data[0]) ? ADR_NUMBER : ADR_PLAIN;
}

static utf8proc_int32_t take_code_point(struct adr_str *text)
{
    utf8proc_int32_t code;
    utf8proc_ssize_t size =
        utf8proc_iterate((const uint8_t *)text->data, (utf8proc_ssize_t)text->size, &code);

    *text = adr_str_from(*text, (size_t)size);
    return code;
}

/* Lower case without accents; fancy letters and quotes become plain ones. */
static struct adr_str fold_unicode(struct adr_str token, struct adr_arena *arena)
{
    const utf8proc_option_t options = UTF8PROC_CASEFOLD | UTF8PROC_COMPAT | UTF8PROC_DECOMPOSE |
                                      UTF8PROC_STRIPMARK | UTF8PROC_IGNORE | UTF8PROC_LUMP;
    struct adr_buffer out = {.arena = arena};

    while (token.size) {
        utf8proc_int32_t code = take_code_point(&token), parts[MAX_EXPANSION];
        int boundary = 0;

        code = code == 0xb4 ? '\'' : code == 0x201c || code == 0x201d ? '"' : code;
        utf8proc_ssize_t count =
            utf8proc_decompose_char(code, parts, MAX_EXPANSION, options, &boundary);
        for (utf8proc_ssize_t i = 0; i < count && i < MAX_EXPANSION; i++) {
            uint8_t *end = (uint8_t *)adr_buffer_room(&out, 4);

            if (parts[i] != ' ')
                out.size += (size_t)utf8proc_encode_char(parts[i], end);
        }
    }
    return adr_buffer_str(&out);
}

static void fold(struct adr_word *word, struct adr_str token, struct adr_arena *arena)
{
    if (adr_utf8_length(token) < token.size)
        token = fold_unicode(token, arena);

    char *text = adr_arena_alloc(arena, token.size, 1);
    size_t size = 0;
    for (size_t i = 0; i < token.size; i++) {
        char c = adr_lower(token.data[i]);

        bool apostrophe = (c == '\'' || c == '`') && word->kind != ADR_SYMBOL;

        if (apostrophe && size <= UINT8_MAX)
            word->stem = (uint8_t)size;
        /* "can't" is "cant", but "I'll" is not "ill". */
        if ((apostrophe && !adr_str_same(adr_str_from(token, i + 1), ADR_STR("ll"))) ||
            (c == '_' && word->kind == ADR_HASHTAG))
            continue;
        if (size < 2 || c != text[size - 1] || c != text[size - 2] || adr_is_digit(c) ||
            (unsigned char)c >= 0x80)
            text[size++] = c;
        else if (size <= 32)
            word->stretched |= UINT32_C(1) << (size - 1);
    }
    word->text = (struct adr_str){text, size};
}

/* Most tokens are ASCII letters with no run to shorten, and need one pass. TEXT has room. */
static bool fold_plain(struct adr_word *word, struct adr_str token, char *text)
{
    uint64_t hash = ADR_HASH_START;
    bool plain = true;
    char last = 0, before_last = 1;

    for (size_t i = 0; i < token.size; i++) {
        char c = (char)(token.data[i] | 0x20);

        plain &= ((unsigned char)(c - 'a') < 26) & ((c != last) | (c != before_last));
        before_last = last;
        text[i] = last = c;
        hash = adr_hash_byte(hash, c);
    }
    word->text = (struct adr_str){text, token.size};
    word->hash = hash;
    return plain;
}

/* A lone punctuation mark is the next commonest token, and stays as it is. */
static void fold_sign(struct adr_word *word, char sign, char *text)
{
    *text = sign;
    word->kind = ADR_SYMBOL;
    word->text = (struct adr_str){text, 1};
    word->hash = adr_hash_byte(ADR_HASH_START, sign);
}

static void fold_token(struct adr_word *word, struct adr_str token, struct adr_arena *arena)
{
    word->kind = (uint8_t)kind_of(token);
    if (word->kind == ADR_HANDLE)
        word->text = ADR_STR("@user");
    else if (word->kind == ADR_LINK)
        word->text = ADR_STR("<link>");
    else
        fold(word, adr_str_from(token, word->kind == ADR_HASHTAG), arena);
    word->hash = adr_hash(word->text);
}

static bool is_capital(char c)
{
    return c >= 'A' && c <= 'Z';
}

struct adr_words adr_words_fold(struct adr_str text, struct adr_tokens tokens,
                                struct adr_arena *arena)
{
    struct adr_word *words = adr_arena_alloc(arena, tokens.count, sizeof *words);
    char *lowered = adr_arena_alloc(arena, text.size, 1);
    size_t previous_end = 0;

    for (size_t i = 0; i < tokens.count; i++) {
        size_t start = tokens.items[i].byte_start, end = tokens.items[i].byte_end;
        struct adr_str token = adr_str_slice(text, start, end);
        struct adr_word word = {.kind = ADR_PLAIN,
                                .glued = i && start == previous_end,
                                .in_capitals = token.size > 1 && is_capital(token.data[0]) &
                                                                     is_capital(token.data[1])};

        for (; previous_end < start; previous_end++)
            word.starts_line |= text.data[previous_end] == '\n';
        previous_end = end;
        if (token.size == 1 && !adr_is_letter(token.data[0]) && !adr_is_digit(token.data[0]))
            fold_sign(&word, token.data[0], lowered + start);
        else if (!fold_plain(&word, token, lowered + start))
            fold_token(&word, token, arena);
        words[i] = word;
    }
    return (struct adr_words){words, tokens.count};
}

struct adr_words adr_words_of(struct adr_str text, struct adr_arena *arena)
{
    return adr_words_fold(text, adr_tokenise(text, arena), arena);
}

uint64_t adr_words_key(struct adr_words words)
{
    uint64_t key = ADR_HASH_START;

    for (size_t i = 0; i < words.count; i++)
        if (!adr_word_is_hyphen(&words.items[i]))
            key = adr_hash_more(key, words.items[i].text);
    return key;
}

struct adr_str adr_words_join(struct adr_words words, struct adr_arena *arena)
{
    size_t size = words.count;

    for (size_t i = 0; i < words.count; i++)
        size += words.items[i].text.size;
    struct adr_buffer joined = {arena, adr_arena_alloc(arena, size, 1), .capacity = size};

    for (size_t i = 0; i < words.count; i++) {
        if (adr_word_is_hyphen(&words.items[i]))
            continue;
        adr_buffer_add(&joined, words.items[i].text);
        adr_buffer_byte(&joined, ' ');
    }
    return adr_buffer_str(&joined);
}

bool adr_word_ends_sentence(const struct adr_word *word)
{
    return word->kind == ADR_SYMBOL && word->text.size && adr_is_one_of(word->text.data[0], ".!?");
}

struct adr_str adr_lower_case(struct adr_str text, struct adr_arena *arena)
{
    struct adr_buffer out = {.arena = arena};

    while (text.size) {
        uint8_t *end = (uint8_t *)adr_buffer_room(&out, 4);

        out.size += (size_t)utf8proc_encode_char(utf8proc_tolower(take_code_point(&text)), end);
    }
    return adr_buffer_str(&out);
}
