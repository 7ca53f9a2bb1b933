/* str.h - a borrowed run of bytes. It need not end in NUL; data is NULL for "absent". */
#ifndef ADR_BASE_STR_H
#define ADR_BASE_STR_H
#include <stdbool.h>
#include <stddef.h>
#include <string.h>

struct adr_str {
    const char *data;
    size_t size;
};

struct adr_list {
    const char **items;
    size_t count;
};

/* ADR_KEY initialises a constant; ADR_STR is an expression. */
#define ADR_KEY(literal)                                                                           \
    {                                                                                              \
        "" literal, sizeof(literal) - 1                                                            \
    }
#define ADR_STR(literal) ((struct adr_str)ADR_KEY(literal))
#define ADR_STR_ARG(str) (int)(str).size, (str).data /* For "%.*s". */
#define ADR_COUNT(array) (sizeof(array) / sizeof *(array))
#define ADR_MIN(a, b) ((a) < (b) ? (a) : (b))
#define ADR_MAX(a, b) ((a) > (b) ? (a) : (b))

static inline bool adr_is_digit(char c)
{
    return c >= '0' && c <= '9';
}

static inline bool adr_is_letter(char c)
{
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

static inline bool adr_is_blank(char c)
{
    return c == ' ' || c == '\t' || c == '\r' || c == '\n';
}

static inline bool adr_is_one_of(char c, const char *set)
{
    while (*set && *set != c)
        set++;
    return *set;
}

static inline char adr_lower(char c)
{
    return (char)(c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c);
}

static inline struct adr_str adr_str_of(const char *text)
{
    return (struct adr_str){text, strlen(text)};
}

static inline struct adr_str adr_str_slice(struct adr_str str, size_t start, size_t end)
{
    return (struct adr_str){str.data + start, end - start};
}

static inline struct adr_str adr_str_from(struct adr_str str, size_t start)
{
    return adr_str_slice(str, start, str.size);
}

static inline bool adr_str_equal(struct adr_str a, struct adr_str b)
{
    return a.size == b.size && (!a.size || !memcmp(a.data, b.data, a.size));
}

static inline bool adr_str_is(struct adr_str str, const char *text)
{
    return adr_str_equal(str, adr_str_of(text));
}

static inline bool adr_str_starts(struct adr_str str, struct adr_str prefix)
{
    return str.size >= prefix.size && !memcmp(str.data, prefix.data, prefix.size);
}

static inline size_t adr_str_count(struct adr_str str, char byte)
{
    size_t count = 0;

    for (const char *at = str.data; (at = memchr(at, byte, (size_t)(str.data + str.size - at)));
         at++)
        count++;
    return count;
}

/* Ignores the case of ASCII letters. */
static inline bool adr_str_same(struct adr_str a, struct adr_str b)
{
    if (a.size != b.size)
        return false;
    for (size_t i = 0; i < a.size; i++)
        if (a.data[i] != b.data[i] && adr_lower(a.data[i]) != adr_lower(b.data[i]))
            return false;
    return true;
}

static inline struct adr_str adr_str_trim(struct adr_str str)
{
    while (str.size && adr_is_blank(str.data[0]))
        str = adr_str_from(str, 1);
    while (str.size && adr_is_blank(str.data[str.size - 1]))
        str.size--;
    return str;
}

int adr_str_compare(struct adr_str a, struct adr_str b);

/* Moves the text before the next SEPARATOR from REST to FIELD. False once REST is used up. */
bool adr_str_cut(struct adr_str *rest, char separator, struct adr_str *field);

/* Whether WORD is among the space-separated WORDS, in any case. */
bool adr_str_among(struct adr_str word, const char *words);

/* Insertions, deletions, changes and swaps of neighbours. SIZE_MAX past ADR_DISTANCE_MAX bytes. */
enum { ADR_DISTANCE_MAX = 63 };
size_t adr_str_distance(struct adr_str a, struct adr_str b);

#endif
