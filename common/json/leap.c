/* Each class of byte in a block is a mask, and the grammar is checked by arithmetic on those, after
 * Parabix (Cameron et al. 2008) and simdjson (Langdale and Lemire 2019). */
#include "json/leap.h"

#include "base/str.h"

#include <stdint.h>

static inline bool is_hex(char c)
{
    return ((unsigned char)(c - '0') < 10) | ((unsigned char)((c | 0x20) - 'a') < 6);
}

const char *adr_json_skip_escape(const char *at, const char *end)
{
    if (end - at < 2 || *at != '\\')
        return NULL;
    if (at[1] != 'u')
        return at[1] == '/' || at[1] == '"' || adr_is_one_of(at[1], "n\\bfrt") ? at + 2 : NULL;
    return end - at >= 6 && is_hex(at[2]) && is_hex(at[3]) && is_hex(at[4]) && is_hex(at[5])
               ? at + 6
               : NULL;
}

#ifdef __x86_64__
#include <immintrin.h>

#define AVX2 __attribute__((target("avx2,bmi,pclmul")))
#define INLINE AVX2 static inline __attribute__((always_inline))

enum { BLOCK = 64 };

struct block {
    uint64_t quotes, backslashes, controls, opens, closes, colons, commas, spaces, digits, zeros;
    uint64_t strings; /* From an opening quote to just before its closing one. */
    uint64_t objects; /* Where the innermost container is one. */
};

/* What the next block needs to know: a carry for each rule, and the open containers. */
struct state {
    uint64_t escaped, in_string, in_scalar, zero, number, key;
    uint64_t after_separator, after_open, before_key, after_key, after_value;
    uint64_t stack; /* A one, and then a bit for each container: one for an object. */
};

INLINE uint64_t equal(__m256i low, __m256i high, char byte)
{
    __m256i wanted = _mm256_set1_epi8(byte);

    return (uint32_t)_mm256_movemask_epi8(_mm256_cmpeq_epi8(low, wanted)) |
           (uint64_t)(uint32_t)_mm256_movemask_epi8(_mm256_cmpeq_epi8(high, wanted)) << 32;
}

/* The COUNT values from FIRST on. */
INLINE uint64_t within(__m256i low, __m256i high, char first, char count)
{
    __m256i from = _mm256_set1_epi8(first), last = _mm256_set1_epi8((char)(count - 1));

    return equal(_mm256_subs_epu8(_mm256_sub_epi8(low, from), last),
                 _mm256_subs_epu8(_mm256_sub_epi8(high, from), last), 0);
}

INLINE struct block classify(const char *bytes)
{
    __m256i low = _mm256_loadu_si256((const __m256i *)bytes),
            high = _mm256_loadu_si256((const __m256i *)bytes + 1);
    __m256i braces_low = _mm256_or_si256(low, _mm256_set1_epi8('{' - '[')),
            braces_high = _mm256_or_si256(high, _mm256_set1_epi8('{' - '['));

    return (struct block){equal(low, high, '"'),
                          equal(low, high, '\\'),
                          within(low, high, 0, ' '),
                          equal(braces_low, braces_high, '{'),
                          equal(braces_low, braces_high, '}'),
                          equal(low, high, ':'),
                          equal(low, high, ','),
                          equal(low, high, ' '),
                          within(low, high, '0', 10),
                          .zeros = equal(low, high, '0')};
}

INLINE uint64_t shifted(uint64_t marks, uint64_t *carry)
{
    uint64_t result = marks << 1 | *carry;

    *carry = marks >> 63;
    return result;
}

/* Moves each of the MARKS to the end of the RUN that it starts, if any. */
INLINE uint64_t through(uint64_t marks, uint64_t runs, uint64_t *carry)
{
    *carry = __builtin_add_overflow(marks | *carry, runs, &marks);
    return marks & ~runs;
}

/* The first byte after each of the MARKS that is not a space. */
INLINE uint64_t after(uint64_t marks, uint64_t spaces, uint64_t *carry)
{
    uint64_t next = through(marks << 1, spaces, carry);

    *carry |= marks >> 63;
    return next;
}

/* Takes the strings' contents out of the other masks. Returns the wrong escapes. */
INLINE uint64_t find_strings(struct block *block, struct state *state, const char *at,
                             const char *end)
{
    uint64_t wrong = 0, escaped = state->escaped;

    state->escaped = 0;
    for (uint64_t rest = block->backslashes & ~escaped; rest; rest &= ~escaped & (rest - 1)) {
        uint64_t backslash = rest & -rest;

        wrong |= adr_json_skip_escape(at + __builtin_ctzll(rest), end) ? 0 : backslash;
        escaped |= backslash << 1;
        state->escaped = backslash >> 63;
    }
    block->quotes &= ~escaped;
    /* Multiplying by all ones, without carries, gives each bit the parity of those up to it. */
    block->strings =
        state->in_string ^ (uint64_t)_mm_cvtsi128_si64(_mm_clmulepi64_si128(
                               _mm_cvtsi64_si128((int64_t)block->quotes), _mm_set1_epi8(-1), 0));
    state->in_string = -(block->strings >> 63);
    block->opens &= ~block->strings;
    block->closes &= ~block->strings;
    block->colons &= ~block->strings;
    block->commas &= ~block->strings;
    block->spaces &= ~block->strings;
    return wrong;
}

/* Returns the brackets that do not match, or are too deep. Sets *LAST to the one that ends it all.
 */
INLINE uint64_t match_brackets(struct block *block, struct state *state, const char *at,
                               uint64_t *last)
{
    uint64_t wrong = 0;

    block->objects = -(state->stack & 1);
    for (uint64_t rest = block->opens | block->closes; rest && !*last; rest &= rest - 1) {
        uint64_t bracket = rest & -rest, is_brace = at[__builtin_ctzll(rest)] > ']';

        if (bracket & block->opens) {
            wrong |= state->stack >> 63 ? bracket : 0;
            state->stack = state->stack << 1 | is_brace;
        } else {
            wrong |= (state->stack & 1) != is_brace ? bracket : 0;
            *last = (state->stack >>= 1) == 1 ? bracket : 0;
        }
        block->objects = (block->objects & (bracket - 1)) | (-(state->stack & 1) & -bracket);
    }
    return wrong;
}

INLINE bool is_word(const char *at, const char *end)
{
    if (end - at < 6)
        return false;
    bool is_false = !memcmp(at, "fals", 4) & (at[4] == 'e');
    char next = at[4 + is_false];

    return (is_false | !memcmp(at, "null", 4) | !memcmp(at, "true", 4)) &
           ((next == ',') | ((next | 0x20) == '}'));
}

/* Returns the tokens that may not follow the one before them, and the scalars that are in doubt. */
INLINE uint64_t check_grammar(const struct block *block, struct state *state, const char *at,
                              const char *end)
{
    uint64_t spaces = block->spaces, opening = block->quotes & block->strings,
             closing = block->quotes & ~block->strings;
    uint64_t scalars = ~(block->strings | closing | block->opens | block->closes | block->colons |
                         block->commas | spaces);
    uint64_t past_scalars = shifted(scalars, &state->in_scalar), starts = scalars & ~past_scalars,
             values = opening | block->opens | starts;
    uint64_t keys =
        after((block->opens | block->commas) & block->objects, spaces, &state->before_key) &
        ~block->closes;
    uint64_t key_ends = through(keys & opening, block->strings, &state->key);
    uint64_t wrong = keys & ~opening;

    wrong |= after(block->commas | block->colons, spaces, &state->after_separator) & ~values;
    wrong |= after(block->opens, spaces, &state->after_open) & ~(values | block->closes);
    wrong |= after(key_ends, spaces, &state->after_key) ^ block->colons;
    wrong |= (after((closing & ~key_ends) | block->closes, spaces, &state->after_value) |
              (past_scalars & ~scalars)) &
             ~(block->commas | block->closes);
    wrong |= through(starts & block->digits, block->digits, &state->number) & scalars;
    wrong |= shifted(starts & block->zeros, &state->zero) & block->digits;
    for (uint64_t words = starts & ~block->digits; words; words &= words - 1)
        wrong |= is_word(at + __builtin_ctzll(words), end) ? 0 : words & -words;
    return wrong;
}

AVX2 static const char *leap(const char *at, const char *end)
{
    struct state state = {.stack = 1};
    char padded[BLOCK] = {0};

    for (;; at += BLOCK) {
        struct block block =
            classify(end - at >= BLOCK ? at : memcpy(padded, at, (size_t)(end - at)));
        uint64_t last = 0, wrong = block.controls | find_strings(&block, &state, at, end);

        wrong |= match_brackets(&block, &state, at, &last);
        wrong |= check_grammar(&block, &state, at, end);
        if (wrong & (last ^ (last - 1))) /* The padding is control characters, and ends up here. */
            return NULL;
        if (last)
            return at + __builtin_ctzll(last) + 1;
    }
}

/* Only strings and the depth matter, and the compiler drops the rest of `classify`. */
AVX2 static const char *leap_unchecked(const char *at, const char *end)
{
    struct state state = {0};
    char padded[BLOCK] = {0};

    for (int depth = 0; at < end; at += BLOCK) {
        struct block block =
            classify(end - at >= BLOCK ? at : memcpy(padded, at, (size_t)(end - at)));

        find_strings(&block, &state, at, end);
        for (uint64_t rest = block.opens | block.closes; rest; rest &= rest - 1)
            if (!(depth += rest & -rest & block.opens ? 1 : -1))
                return at + __builtin_ctzll(rest) + 1;
    }
    return NULL;
}
#endif

const char *adr_json_leap(const char *at, const char *end, bool is_checked)
{
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
        __builtin_cpu_supports("pclmul"))
        return is_checked ? leap_unchecked(at, end) : leap(at, end);
#endif
    (void)at, (void)end, (void)is_checked;
    return NULL;
}
