#include "text/ranked_names.h"

#include "base/hash.h"

/* Longer names are sentences, such as a survey's questions, and no pattern fits them. */
enum { MAX_WORDS = 5 };

enum place { FIRST_WORD = 1, LAST_WORD, ANY_WORD };

static inline bool is_in_word(char c)
{
    return adr_is_letter(c) || adr_is_digit(c) || (unsigned char)c >= 0x80;
}

uint64_t adr_name_hash(struct adr_str name)
{
    uint64_t hash = ADR_HASH_START;

    for (size_t i = 0; i < name.size; i++)
        if (is_in_word(name.data[i]))
            hash = adr_hash_byte(hash, adr_lower(name.data[i]));
    return hash;
}

void adr_ranked_names_add(struct adr_ranked_names *names, size_t role, struct adr_str name)
{
    enum place place = (adr_str_starts(name, ADR_STR("*")) ? LAST_WORD : 0) |
                       (name.size && name.data[name.size - 1] == '*' ? FIRST_WORD : 0);
    uint32_t *rank = adr_map_at(&names->ranks, adr_name_hash(name) + place);

    if (*rank)
        return;
    ADR_APPEND(names->ranks.arena, names->roles, names->count, role);
    *rank = (uint32_t)names->count;
}

/* Words end at a separator, and before a capital that follows a small letter. */
static bool take_word(struct adr_str *rest, struct adr_str *word)
{
    size_t start = 0, end;

    while (start < rest->size && !is_in_word(rest->data[start]))
        start++;
    for (end = start; end < rest->size && is_in_word(rest->data[end]); end++)
        if (end > start && rest->data[end - 1] >= 'a' &&
            rest->data[end] != adr_lower(rest->data[end]))
            break;
    *word = adr_str_slice(*rest, start, end);
    *rest = adr_str_from(*rest, end);
    return word->size;
}

/* The rank, plus one, of the earliest pattern that fits; 0 if none does. */
static uint32_t find_pattern(const struct adr_ranked_names *names, struct adr_str name)
{
    uint64_t words[MAX_WORDS];
    size_t count = 0;
    uint32_t best = 0;

    for (struct adr_str word; take_word(&name, &word); words[count++] = adr_hash_folded(word))
        if (count == MAX_WORDS)
            return 0;
    for (size_t i = 0; count > 1 && i < count + 2; i++) {
        uint32_t rank = adr_map_get(&names->ranks, i < count    ? words[i] + ANY_WORD
                                                   : i == count ? words[0] + FIRST_WORD
                                                                : words[count - 1] + LAST_WORD);

        best = rank && (!best || rank < best) ? rank : best;
    }
    return best;
}

struct adr_field_meaning adr_field_meaning_of(const struct adr_ranked_names *names,
                                              struct adr_str name)
{
    uint32_t exact = adr_map_get(&names->ranks, adr_name_hash(name)),
             rank = exact ? exact : find_pattern(names, name);

    for (size_t at = name.size; !rank && at > 0; at--) {
        if (name.data[at - 1] == ' ')
            break;
        if (name.data[at - 1] == '.' || name.data[at - 1] == '/') {
            rank = adr_map_get(&names->ranks, adr_name_hash(adr_str_from(name, at)));
            break;
        }
    }
    return (struct adr_field_meaning){rank ? names->roles[rank - 1] : ADR_NO_ROLE, (size_t)rank - 1,
                                      exact};
}

size_t adr_best_column(const struct adr_ranked_names *names, size_t role, struct adr_row header)
{
    size_t best = SIZE_MAX, best_rank = SIZE_MAX;

    for (size_t i = 0; i < header.count; i++) {
        struct adr_field_meaning meaning = adr_field_meaning_of(names, header.cells[i]);

        if (meaning.role == role && meaning.rank < best_rank) {
            best = i;
            best_rank = meaning.rank;
        }
    }
    return best;
}
