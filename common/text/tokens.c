#include "text/tokens.h"

#include "text/english.h"
#include "text/utf8.h"

#include <utf8proc.h>
#ifdef __SSE2__
#include <emmintrin.h>
#endif

/* A rule returns the size in bytes of the token that TEXT starts with, or 0. It looks no further
 * than that token and MAX_HOST bytes more, which keeps the scan linear. */
enum { MAX_HOST = 64, FIRST_IDEOGRAPH = 0x2e80 };

enum class { SPACE, LETTER, IDEOGRAPH, DIGIT, MARK, APOSTROPHE, OTHER };

struct glyph {
    enum class class;
    int32_t code;
    size_t size;
};

static struct glyph wide_glyph(struct adr_str text)
{
    struct glyph glyph = {.class = OTHER};

    glyph.size = (size_t)utf8proc_iterate((const uint8_t *)text.data, (utf8proc_ssize_t)text.size,
                                          &glyph.code);
    utf8proc_category_t category = utf8proc_category(glyph.code);
    if (glyph.code == 0x2019 || glyph.code == 0x2018 || glyph.code == 0x2bc || glyph.code == 0xb4)
        glyph.class = APOSTROPHE;
    else if (category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_LO)
        glyph.class =
            category == UTF8PROC_CATEGORY_LO && glyph.code >= FIRST_IDEOGRAPH ? IDEOGRAPH : LETTER;
    else if (category == UTF8PROC_CATEGORY_ND)
        glyph.class = DIGIT;
    else if ((category >= UTF8PROC_CATEGORY_ZS && category <= UTF8PROC_CATEGORY_CC) ||
             glyph.code == 0x200b)
        glyph.class = SPACE;
    else if ((category >= UTF8PROC_CATEGORY_MN && category <= UTF8PROC_CATEGORY_ME) ||
             category == UTF8PROC_CATEGORY_CF)
        glyph.class = MARK;
    return glyph;
}

/* The end of the text reads as a space. */
static inline struct glyph glyph_at(struct adr_str text, size_t at)
{
    if (at >= text.size)
        return (struct glyph){SPACE, 0, 0};
    char c = text.data[at];
    if (adr_is_letter(c))
        return (struct glyph){LETTER, c, 1};
    if ((unsigned char)c >= 0x80)
        return wide_glyph(adr_str_from(text, at));
    if (c <= ' ' || c == 0x7f)
        return (struct glyph){SPACE, c, 1};
    if (c == '\'' || c == '`')
        return (struct glyph){APOSTROPHE, c, 1};
    return (struct glyph){adr_is_digit(c) ? DIGIT : OTHER, c, 1};
}

static inline char byte_at(struct adr_str text, size_t at)
{
    return (char)(at < text.size ? text.data[at] : '\0');
}

static bool in_word(struct adr_str text, size_t at)
{
    enum class class = glyph_at(text, at).class;

    return class == LETTER || class == DIGIT || class == IDEOGRAPH;
}

bool adr_starts_word(struct adr_str text)
{
    return in_word(text, 0);
}

static size_t skip_any(struct adr_str text, size_t at, const char *set)
{
    while (adr_is_one_of(byte_at(text, at), set))
        at++;
    return at;
}

static inline size_t skip_letters(struct adr_str text, size_t at)
{
#ifdef __SSE2__
    /* A loop over bytes would mispredict the end of every word. */
    for (; at + 16 <= text.size; at += 16) {
        __m128i lower =
            _mm_or_si128(_mm_loadu_si128((const __m128i *)(text.data + at)), _mm_set1_epi8(0x20));
        int others = _mm_movemask_epi8(_mm_cmpgt_epi8(
            _mm_add_epi8(lower, _mm_set1_epi8(0x80 - 'a')), _mm_set1_epi8(-128 + 25)));

        if (others)
            return at + (size_t)__builtin_ctz((unsigned)others);
    }
#endif
    while (adr_is_letter(byte_at(text, at)))
        at++;
    return at;
}

static bool has_prefix(struct adr_str text, struct adr_str prefix)
{
    return text.size >= prefix.size && adr_lower(text.data[0]) == prefix.data[0] &&
           adr_str_same(adr_str_slice(text, 0, prefix.size), prefix);
}

/* The size of "drugs.com" or "me@example.org". */
static size_t host_size(struct adr_str text)
{
    size_t size = 0;

    for (size_t at = 0; at < MAX_HOST; at++) {
        char c = byte_at(text, at);

        if (c == '.' && at && text.data[at - 1] != '.') {
            size_t end = skip_letters(adr_str_slice(text, 0, ADR_MIN(text.size, at + 6)), at + 1);
            struct adr_str ending = adr_str_slice(text, at + 1, end);

            if (!in_word(text, end) && (adr_str_among(ending, ADR_ENGLISH_DOMAINS) ||
                                        (byte_at(text, end) == '/' &&
                                         adr_str_among(ending, ADR_ENGLISH_DOMAINS_WITH_PATH))))
                size = end;
        } else if (!adr_is_letter(c) && !adr_is_digit(c) && (!at || (c != '_' && c != '@'))) {
            break;
        }
    }
    return size;
}

size_t adr_link_size(struct adr_str text)
{
    size_t host = has_prefix(text, ADR_STR("http://"))    ? 7
                  : has_prefix(text, ADR_STR("https://")) ? 8
                  : has_prefix(text, ADR_STR("www."))     ? 4
                                                          : 0;
    if (!host) {
        host = host_size(text);
        if (!host || byte_at(text, host) != '/')
            return host;
    }
    size_t end = host;
    for (char c; (c = byte_at(text, end)) > ' ' && c < 0x7f && !adr_is_one_of(c, "\"<>"); end++)
        if (c == '.' && byte_at(text, end + 1) == '.')
            break;
    while (end > host && adr_is_one_of(text.data[end - 1], ".,;:!?)]'"))
        end--;
    return end;
}

static size_t emoticon_size(struct adr_str text)
{
    char first = text.data[0];
    size_t end = 0;

    if (adr_is_one_of(first, ":;=")) {
        size_t mouth = 1 + adr_is_one_of(byte_at(text, 1), "-'^");

        if (adr_is_one_of(byte_at(text, mouth), ")(][DPpOo/\\|*3Ss"))
            end = skip_any(text, mouth, (const char[]){text.data[mouth], '\0'});
    } else if (adr_is_one_of(first, "()D")) {
        size_t eyes = 1 + adr_is_one_of(byte_at(text, 1), "-'");

        if (adr_is_one_of(byte_at(text, eyes), ":;=") && glyph_at(text, eyes + 1).class == SPACE)
            end = eyes + 1;
    } else if (first == '<' && byte_at(text, 1 + (byte_at(text, 1) == '/')) == '3') {
        end = skip_any(text, 2, "3");
    }
    if (!end && byte_at(text, 1) == '_' && adr_is_one_of(first, "-^><oO0xXT*@;")) {
        size_t eye = skip_any(text, 1, "_");

        end = adr_is_one_of(byte_at(text, eye), "-^><oO0xXT*@;") ? eye + 1 : 0;
    }
    /* ":D" must not eat the D of ":Day". */
    bool could_run_on = end && (in_word(text, end - 1) || adr_is_one_of(text.data[end - 1], "/(["));
    return could_run_on && in_word(text, end) ? 0 : end;
}

static inline bool is_title(struct adr_str word)
{
    size_t longest = 0;

    /* The compiler works this out. */
#pragma GCC unroll 128
    for (size_t i = 0, size = 0; i < sizeof ADR_ENGLISH_TITLES - 1; i++) {
        size = ADR_ENGLISH_TITLES[i] == ' ' ? 0 : size + 1;
        longest = ADR_MAX(longest, size);
    }
    return word.size <= longest && adr_str_among(word, ADR_ENGLISH_TITLES);
}

/* "U.S.", "a.m.", "Dr.", "w/" and "b/c". */
static size_t abbreviation_size(struct adr_str text)
{
    size_t end = 0;

    while (adr_is_letter(byte_at(text, end)) && byte_at(text, end + 1) == '.')
        end += 2;
    if (end >= 4)
        return end;
    end = skip_letters(text, 0);
    if (end == 1 && byte_at(text, 1) == '/') {
        if (adr_is_letter(byte_at(text, 2)) && !in_word(text, 3))
            return 3;
        return adr_lower(text.data[0]) == 'w' ? 2 : 0;
    }
    bool title = byte_at(text, end) == '.' && byte_at(text, end + 1) != '.' &&
                 is_title(adr_str_slice(text, 0, end));
    return title ? end + 1 : 0;
}

/* "4,900", "10:45", "1/2", "6-8" and "20%". */
static size_t skip_number(struct adr_str text, size_t at)
{
    while (adr_is_digit(byte_at(text, at)) ||
           (adr_is_one_of(byte_at(text, at), ".,:/-") && adr_is_digit(byte_at(text, at + 1))))
        at++;
    return at + (byte_at(text, at) == '%');
}

static bool is_unit(struct adr_str word)
{
    return adr_str_among(word, ADR_ENGLISH_UNITS);
}

/* Whether the digits at AT are a dose, and not part of a word such as "b12" or "gr8". */
static bool starts_dose(struct adr_str text, size_t at)
{
    size_t number = skip_number(adr_str_slice(text, 0, ADR_MIN(text.size, at + MAX_HOST)), at);

    return at >= ADR_ENGLISH_SHORTEST_WORD_BEFORE_NUMBER ||
           (at >= ADR_ENGLISH_SHORTEST_WORD_BEFORE_DOSE &&
            is_unit(adr_str_slice(text, number, skip_letters(text, number))));
}

static size_t skip_word(struct adr_str text, size_t at, bool splits_doses)
{
    bool ideographs = glyph_at(text, at).class == IDEOGRAPH;
    size_t start = at;

    for (struct glyph glyph;; at += glyph.size) {
        while (!ideographs && adr_is_letter(byte_at(text, at)))
            at++;
        glyph = glyph_at(text, at);
        if (glyph.class == DIGIT) {
            if (splits_doses && at > start && adr_is_letter(text.data[at - 1]) &&
                starts_dose(adr_str_from(text, start), at - start))
                return at;
        } else if (glyph.class == APOSTROPHE) {
            if (at == start || glyph_at(text, at + glyph.size).class != LETTER)
                return at;
        } else if (glyph.class != MARK && glyph.class != (ideographs ? IDEOGRAPH : LETTER) &&
                   (glyph.code != '_' || splits_doses)) {
            return at;
        }
    }
}

/* A short ending belongs to the number ("50mg", "27th", "2day"); a longer word does not. */
static size_t number_size(struct adr_str text, size_t first_digit)
{
    struct adr_str units = ADR_STR(ADR_ENGLISH_LEADING_UNITS), unit;
    size_t end = skip_number(text, first_digit), word = skip_letters(text, end) - end;

    if (word <= ADR_ENGLISH_LONGEST_NUMBER_ENDING)
        return glyph_at(text, end).class == LETTER ? skip_word(text, end, true) : end;
    while (adr_str_cut(&units, ' ', &unit))
        if (has_prefix(adr_str_from(text, end), unit))
            return end + unit.size;
    return end;
}

/* One emoji with its modifiers, or a run of like punctuation. */
static size_t symbol_size(struct adr_str text, struct glyph first)
{
    size_t end = first.size;

    if (adr_is_one_of(text.data[0], ".!?,"))
        return skip_any(text, 0, ".!?,");
    if (adr_is_one_of(text.data[0], "-=<>"))
        return skip_any(text, 0, "-=<>");
    if (first.size == 1)
        return skip_any(text, 0, (const char[]){text.data[0], '\0'});
    utf8proc_int32_t state = 0;
    for (struct glyph last = first, next; (next = glyph_at(text, end)).size > 1; last = next) {
        if (utf8proc_grapheme_break_stateful(last.code, next.code, &state) || in_word(text, end))
            break;
        end += next.size;
    }
    return end;
}

static size_t token_size(struct adr_str text, struct glyph first)
{
    char c = text.data[0];
    size_t size;

    if (((adr_is_letter(c) || adr_is_digit(c)) && (size = adr_link_size(text))) ||
        (size = emoticon_size(text)) || (size = abbreviation_size(text)))
        return size;
    if ((c == '@' || c == '#') && (in_word(text, 1) || byte_at(text, 1) == '_')) {
        for (size = 1; c == '@' && (glyph_at(text, size).size == 1) &&
                       (in_word(text, size) || text.data[size] == '_');)
            size++;
        return c == '@' ? size : skip_word(text, 1, false);
    }
    if (adr_is_digit(c) || (c == '$' && adr_is_digit(byte_at(text, 1))))
        return number_size(text, c == '$');
    return in_word(text, 0) ? skip_word(text, 0, true) : symbol_size(text, first);
}

enum { WINDOW = 64 };

#ifdef __SSE2__
struct window { /* A bit for each byte. */
    uint64_t letters, blanks, apostrophes, stops, dots;
};

static inline __m128i equal(__m128i bytes, char wanted)
{
    return _mm_cmpeq_epi8(bytes, _mm_set1_epi8(wanted));
}

static inline struct window classify(const char *text)
{
    struct window window = {0};

#pragma GCC unroll 4
    for (int at = 0; at < WINDOW; at += 16) {
        __m128i bytes = _mm_loadu_si128((const __m128i *)(text + at)),
                lower = _mm_add_epi8(_mm_or_si128(bytes, _mm_set1_epi8(0x20)),
                                     _mm_set1_epi8(0x80 - 'a'));

        window.letters |=
            (uint64_t)_mm_movemask_epi8(_mm_cmplt_epi8(lower, _mm_set1_epi8(-128 + 26))) << at;
        window.blanks |=
            (uint64_t)_mm_movemask_epi8(_mm_or_si128(equal(bytes, ' '), equal(bytes, '\n'))) << at;
        window.apostrophes |= (uint64_t)_mm_movemask_epi8(equal(bytes, '\'')) << at;
        window.dots |= (uint64_t)_mm_movemask_epi8(equal(bytes, '.')) << at;
        window.stops |= (uint64_t)_mm_movemask_epi8(_mm_or_si128(
                            equal(bytes, ','), _mm_or_si128(equal(bytes, '!'), equal(bytes, '?'))))
                        << at;
    }
    return window;
}

/* Most of a text is words such as "it", "can't" and "rash," between blanks, which need no rule.
 * Adds the tokens of those that a WINDOW of bytes starts with. FIRST gives its place. Returns the
 * bytes that were used, and sets *IS_STUCK if a rule is needed next. */
static inline size_t take_plain_words(const char *bytes, struct adr_token first,
                                      struct adr_tokens *tokens, bool *is_stuck)
{
    struct window window = classify(bytes);
    uint64_t words =
        window.letters | (window.apostrophes & window.letters << 1 & window.letters >> 1);
    uint64_t starts = words & ~(words << 1),
             stops = (window.stops | window.dots) & words << 1 & window.blanks >> 1;

    for (uint64_t dots = stops & window.dots; dots; dots &= dots - 1) {
        uint64_t dot = dots & -dots;
        size_t start = (size_t)(63 - __builtin_clzll(starts & (dot - 1)));
        struct adr_str word = {bytes + start, (size_t)__builtin_ctzll(dot) - start};

        if (is_title(word) || adr_str_same(word, ADR_STR("www")))
            stops ^= dot;
    }
    uint64_t others = ~(words | stops | window.blanks),
             blanks = window.blanks & (others ^ (others - 1));

    *is_stuck = others << 1 || !blanks;
    if (!blanks)
        return 0;
    int last = 63 - __builtin_clzll(blanks);
    uint64_t ends = (words << 1 & ~words) | stops << 1;
    struct adr_token *token = tokens->items + tokens->count;

    for (starts = (starts | stops) & ((UINT64_C(1) << last) - 1); starts;
         starts &= starts - 1, ends &= ends - 1) {
        uint32_t start = (uint32_t)__builtin_ctzll(starts), end = (uint32_t)__builtin_ctzll(ends);

        *token++ = (struct adr_token){first.start + start, first.start + end,
                                      first.byte_start + start, first.byte_start + end};
    }
    tokens->count = (size_t)(token - tokens->items);
    return (size_t)last + 1;
}
#endif

static inline __attribute__((always_inline)) struct adr_tokens
tokenise(struct adr_str text, bool takes_windows, struct adr_arena *arena)
{
    size_t room = takes_windows ? WINDOW : 1,
           capacity = ADR_MIN(text.size, 16 + text.size / 4) + room;
    struct adr_tokens tokens = {adr_arena_alloc(arena, capacity, sizeof *tokens.items), 0};
    uint32_t position = 0;
    bool is_stuck = false;
#ifdef __SSE2__
    char tail[2 * WINDOW]; /* The last bytes, and then blanks. */
    size_t tail_start = text.size - ADR_MIN(text.size, WINDOW);

    if (takes_windows)
        memcpy(memset(tail, ' ', sizeof tail), text.data + tail_start, text.size - tail_start);
#endif
    for (size_t at = 0; at < text.size;) {
        if (tokens.count + room > capacity)
            tokens.items = memcpy(adr_arena_alloc(arena, capacity *= 2, sizeof *tokens.items),
                                  tokens.items, tokens.count * sizeof *tokens.items);
#ifdef __SSE2__
        if (takes_windows && !is_stuck) {
            size_t size = take_plain_words(
                at < tail_start ? text.data + at : tail + (at - tail_start),
                (struct adr_token){position, .byte_start = (uint32_t)at}, &tokens, &is_stuck);

            at += size;
            position += (uint32_t)size;
            continue;
        }
#endif
        size_t end = skip_letters(text, at);
        uint32_t length = (uint32_t)(end - at);
        char next = byte_at(text, end);

        /* Letters, and then something that no rule takes with them. */
        if (!length || (next != ' ' && next != ',' && next != '!' && next != '?' && next)) {
            struct glyph first = glyph_at(text, at);

            if (first.class == SPACE || first.class == MARK) {
                at += first.size;
                position++;
                continue;
            }
            end = at + token_size(adr_str_from(text, at), first);
            length = (uint32_t)adr_utf8_length(adr_str_slice(text, at, end));
        }
        tokens.items[tokens.count++] =
            (struct adr_token){position, position + length, (uint32_t)at, (uint32_t)end};
        bool has_space = byte_at(text, end) == ' ';

        position += length + has_space;
        at = end + has_space;
        is_stuck = !has_space;
    }
    (void)takes_windows, (void)is_stuck;
    return tokens;
}

struct adr_tokens adr_tokenise(struct adr_str text, struct adr_arena *arena)
{
    enum { SHORTEST = 24 }; /* A dictionary's names are too short to gain. */

    return text.size < SHORTEST ? adr_tokenise_by_rules(text, arena) : tokenise(text, true, arena);
}

struct adr_tokens adr_tokenise_by_rules(struct adr_str text, struct adr_arena *arena)
{
    return tokenise(text, false, arena);
}
