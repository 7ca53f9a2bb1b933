#include "twtok/evidence.h"

#include "base/hash.h"
#include "base/map.h"
#include "text/scan.h"
#include "twtok/dates.h"
#include "twtok/markers.h"

const char adr_nested[] = "";

static struct adr_str value_at(const struct adr_sample *sample, size_t row, size_t column)
{
    return column < sample->rows[row].count ? adr_unless_missing(sample->rows[row].cells[column])
                                            : (struct adr_str){0};
}

static bool is_code(struct adr_str value)
{
    return adr_is_figure(value) || adr_str_among(value, "true false") || adr_is_link(value);
}

struct adr_evidence adr_evidence_of(const struct adr_sample *sample, size_t column,
                                    struct adr_arena *scratch)
{
    struct adr_evidence evidence = {0};
    struct adr_map seen = {.arena = scratch};
    struct adr_str previous = {0};

    for (size_t row = 0; row < sample->count; row++) {
        struct adr_str value = value_at(sample, row, column);

        evidence.nested +=
            column < sample->rows[row].count && sample->rows[row].cells[column].data == adr_nested;
        if (!value.size)
            continue;
        evidence.filled++;
        evidence.bytes += value.size;
        evidence.codes += is_code(value);
        evidence.prose += adr_is_prose(value);
        evidence.repeats += sample->count > 1 && (*adr_map_at(&seen, adr_hash(value)))++;
        evidence.runs += adr_str_equal(value, previous);
        previous = value;
    }
    return evidence;
}

bool adr_column_has_dates(const struct adr_sample *sample, size_t column, struct adr_arena *scratch)
{
    enum { SHORTEST = sizeof "1/6/25" - 1 };
    size_t filled = 0, dates = 0;

    for (size_t row = 0; row < sample->count; row++) {
        struct adr_str value = value_at(sample, row, column), time;

        filled += value.size > 0;
        dates += value.size >= SHORTEST && adr_span_without(value, "/-: ") < value.size &&
                 adr_read_time(value, &(struct adr_calendar){0}, &time, scratch) != ADR_NOT_A_DATE;
    }
    return 2 * dates > filled;
}

bool adr_column_has_clocks(const struct adr_sample *sample, size_t column)
{
    size_t filled = 0, clocks = 0;

    for (size_t row = 0; row < sample->count; row++) {
        struct adr_str value = value_at(sample, row, column);

        filled += value.size > 0;
        clocks += value.size > 3 && adr_span_without(value, ":") <= 2;
    }
    return 2 * clocks > filled;
}

bool adr_column_has(const struct adr_sample *sample, size_t column,
                    bool (*is_wanted)(struct adr_str value))
{
    for (size_t row = 0; row < sample->count; row++) {
        struct adr_str value = value_at(sample, row, column);

        if (value.size && is_wanted(value))
            return true;
    }
    return false;
}

/* Takes the next word of three letters or more. Only its start is hashed, so a stem matches. */
static bool take_stem(struct adr_str *text, size_t *hash)
{
    for (struct adr_str word; (word = adr_take_letters(text)).size;) {
        *hash = adr_hash_mix(adr_hash_folded(adr_str_slice(word, 0, ADR_MIN(word.size, 4))));
        if (word.size >= 3)
            return true;
    }
    return false;
}

bool adr_texts_overlap(struct adr_str first, struct adr_str second)
{
    struct adr_str shorter = first.size < second.size ? first : second,
                   longer = first.size < second.size ? second : first;
    uint8_t stems[2048] = {0}; /* A bit for each. */
    size_t words = 0, shared = 0, hash;

    if (!shorter.size || adr_str_equal(first, second))
        return true;
    /* A long text has every word of "me too, thanks". */
    if (longer.size > 4 * shorter.size)
        return adr_str_starts(longer, adr_str_slice(shorter, 0, shorter.size * 3 / 4));
    while (take_stem(&longer, &hash))
        stems[hash / 8 % sizeof stems] |= (uint8_t)(1 << hash % 8);
    for (; take_stem(&shorter, &hash); words++)
        shared += stems[hash / 8 % sizeof stems] >> hash % 8 & 1;
    return 4 * shared > 3 * words;
}

bool adr_columns_are_copies(const struct adr_sample *sample, size_t first, size_t second)
{
    size_t both = 0, copies = 0;

    for (size_t row = 0; row < sample->count; row++) {
        struct adr_str one = value_at(sample, row, first), other = value_at(sample, row, second);

        both += one.size && other.size;
        copies += one.size && other.size && adr_texts_overlap(one, other);
    }
    return 2 * copies > both;
}

size_t adr_count_shared_ids(const struct adr_sample *sample, size_t id, size_t text, size_t time,
                            struct adr_arena *scratch)
{
    struct adr_map rows = {.arena = scratch};
    size_t count = 0;

    for (size_t row = 0; sample->count > 1 && row < sample->count; row++) {
        struct adr_str value = value_at(sample, row, id), post = value_at(sample, row, text);

        if (!value.size || !post.size)
            continue;
        uint32_t *earlier = adr_map_at(&rows, adr_hash(value));

        if (*earlier && !adr_texts_overlap(post, value_at(sample, *earlier - 1, text)))
            count +=
                adr_str_equal(value_at(sample, row, time), value_at(sample, *earlier - 1, time))
                    ? 1
                    : 2;
        *earlier = (uint32_t)row + 1;
    }
    return count;
}
