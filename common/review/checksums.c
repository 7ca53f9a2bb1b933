#include "review/checksums.h"

#include "base/hash.h"

struct survey {
    uint64_t spelling; /* A hash of the ASCII letters and digits. */
    uint64_t words;    /* Their number: all that outlasts Excel's respelling of "ł" as "l". */
    bool has_digit, is_wide;
};

static struct survey survey_of(struct adr_str cell)
{
    struct survey survey = {.spelling = ADR_HASH_START};

    for (size_t i = 0; i < cell.size; i++) {
        char c = cell.data[i];

        if (adr_is_letter(c) || adr_is_digit(c))
            survey.spelling = adr_hash_byte(survey.spelling, adr_lower(c));
        survey.words += !adr_is_blank(c) && (!i || adr_is_blank(cell.data[i - 1]));
        survey.has_digit |= adr_is_digit(c);
        survey.is_wide |= (unsigned char)c >= 0x80;
    }
    return survey;
}

static char letter_of(uint64_t hash, size_t place)
{
    return (char)('a' + adr_hash_mix(adr_hash_pair(hash, place)) % 26);
}

static bool is_checksum_of(struct adr_str checksum, uint64_t hash)
{
    for (size_t i = 0; i < ADR_CELL_CHECKSUM_SIZE; i++)
        if (adr_lower(checksum.data[i]) != letter_of(hash, i))
            return false;
    return true;
}

void adr_cell_checksum_put(struct adr_buffer *out, struct adr_str cell, enum adr_cell_kind kind)
{
    struct survey survey = survey_of(cell);
    uint64_t hash = kind == ADR_TEXT_CELL && survey.is_wide       ? survey.words
                    : kind == ADR_NUMBER_CELL && survey.has_digit ? UINT64_MAX
                                                                  : survey.spelling;

    for (size_t i = 0; i < ADR_CELL_CHECKSUM_SIZE; i++)
        adr_buffer_byte(out, letter_of(hash, i));
}

bool adr_cell_checksum_holds(struct adr_str checksum, struct adr_str cell, enum adr_cell_kind kind)
{
    struct survey survey = survey_of(cell);

    return is_checksum_of(checksum, survey.spelling) || (kind != ADR_NAMING_CELL && !cell.size) ||
           (kind == ADR_TEXT_CELL && is_checksum_of(checksum, survey.words)) ||
           (kind == ADR_NUMBER_CELL && survey.has_digit && is_checksum_of(checksum, UINT64_MAX));
}
