#include "twtok/markers.h"

/* Nearly every value is none of these words, and its first byte shows that. */
static inline bool is_among(struct adr_str value, const char *initials, const char *words)
{
    enum { LONGEST = 10 };

    return value.size && value.size <= LONGEST &&
           adr_is_one_of(adr_lower(value.data[0]), initials) && adr_str_among(value, words);
}

bool adr_is_missing(struct adr_str value)
{
    value = adr_str_trim(value);
    return !value.size ||
           is_among(value, "num#<(\\-?.[",
                    "na n/a n.a. nan nat null none nil unknown undefined missing "
                    "#n/a #nv #null! <na> <null> (null) (none) (blank) \\n - -- ? . []");
}

bool adr_is_no(struct adr_str value)
{
    return is_among(
        adr_str_trim(value), "f0no",
        "false 0 no n f 0.0 0,0 0.00 0,00 falsch faux falso falskt onwaar nein non nee");
}

bool adr_is_yes(struct adr_str value)
{
    return is_among(
        adr_str_trim(value), "t1ywvsjoxr",
        "true 1 yes y t 1.0 1,0 1.00 1,00 wahr waar vrai verdadero verdadeiro vero sant "
        "si s\xc3\xad sim ja oui x rt retweet repost");
}

bool adr_is_sentence(struct adr_str value)
{
    return value.size && adr_str_count(adr_str_trim(value), ' ') >= 3;
}

struct adr_str adr_unless_missing(struct adr_str value)
{
    return adr_is_missing(value) ? (struct adr_str){0} : adr_str_trim(value);
}

bool adr_is_figure(struct adr_str cell)
{
    cell = adr_str_trim(cell);
    for (size_t i = 0; i < cell.size; i++)
        if (!adr_is_digit(cell.data[i]) &&
            !(i ? adr_is_one_of(cell.data[i], " -+/:.,ETZ") : cell.size > 1 && cell.data[0] == '-'))
            return false;
    return cell.size;
}

bool adr_is_link(struct adr_str value)
{
    return adr_str_starts(value, ADR_STR("http")) && !memchr(value.data, ' ', value.size);
}

bool adr_is_prose(struct adr_str value)
{
    enum { WORDS = 4, BYTES_WITHOUT_SPACES = 36, LONGEST_READ = 400 };
    size_t words = 0, wide = 0;

    value.size = ADR_MIN(value.size, LONGEST_READ);
    if (!value.size || adr_str_starts(value, ADR_STR("['")) ||
        adr_str_starts(value, ADR_STR("{")) || adr_str_starts(value, ADR_STR("[{")) ||
        adr_str_starts(value, ADR_STR("[\"")))
        return false;
    /* A word counts if it starts with a small letter, which rules out most names and dates. */
    for (size_t i = 1; i < value.size; i++) {
        wide += (unsigned char)value.data[i] >= 0x80;
        words += adr_is_blank(value.data[i - 1]) && value.data[i] >= 'a' && value.data[i] <= 'z';
    }
    size_t spaces = adr_str_count(value, ' ');

    return wide >= BYTES_WITHOUT_SPACES || (spaces + 1 >= WORDS && words >= 2) ||
           (spaces >= 2 * WORDS && !adr_is_digit(value.data[0]));
}

struct adr_str adr_take_letters(struct adr_str *rest)
{
    size_t start = 0, end = 0;

    for (; end < rest->size; end++) {
        if (adr_is_letter(rest->data[end]) || (unsigned char)rest->data[end] >= 0x80)
            continue;
        if (end > start)
            break;
        start++;
    }
    struct adr_str word = adr_str_slice(*rest, start, end);

    *rest = adr_str_from(*rest, end);
    return word;
}

struct adr_str adr_language_tag(struct adr_str name, bool keeps_region)
{
    if (adr_str_is(name, "en"))
        return name;
    struct adr_str rest = name = adr_unless_missing(name);

    if (!name.data || (keeps_region && adr_str_starts(name, ADR_STR("en-"))) ||
        (name.size == 2 && adr_is_letter(name.data[0]) && adr_lower(name.data[0]) != 'e'))
        return name;
    struct adr_str word = adr_take_letters(&rest);
    bool is_unknown = !word.size;

    for (; word.size; word = adr_take_letters(&rest)) {
        if (adr_str_among(word, "en eng engl english englisch engels engelsk engelska anglais "
                                "inglese ingles ingl\xc3\xa9s ingl\xc3\xaas"))
            return ADR_STR("en");
        is_unknown |= adr_str_among(word, "unk unknown undetermined unspecified not other auto") ||
                      (word.size < name.size && adr_str_among(word, "und zxx"));
    }
    return is_unknown ? (struct adr_str){0} : name;
}
