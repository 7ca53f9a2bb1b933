#include "base/str.h"

#include <stdint.h>

int adr_str_compare(struct adr_str a, struct adr_str b)
{
    size_t shared = ADR_MIN(a.size, b.size);
    int order = shared ? memcmp(a.data, b.data, shared) : 0;

    return order ? order : (a.size > b.size) - (a.size < b.size);
}

bool adr_str_cut(struct adr_str *rest, char separator, struct adr_str *field)
{
    if (!rest->size)
        return false;
    const char *found = memchr(rest->data, separator, rest->size);
    *field = adr_str_slice(*rest, 0, found ? (size_t)(found - rest->data) : rest->size);
    *rest = adr_str_from(*rest, field->size + (found != NULL));
    return true;
}

bool adr_str_among(struct adr_str word, const char *words)
{
    if (!word.size)
        return false;
    char first = (char)(word.data[0] | 0x20);

    for (const char *at = words; *at; at++) {
        size_t size = 0;

        if ((*at | 0x20) != first || (at > words && at[-1] != ' '))
            continue;
        while (size < word.size && at[size] && at[size] != ' ' &&
               adr_lower(at[size]) == adr_lower(word.data[size]))
            size++;
        if (size == word.size && (!at[size] || at[size] == ' '))
            return true;
    }
    return false;
}

size_t adr_str_distance(struct adr_str a, struct adr_str b)
{
    size_t rows[3][ADR_DISTANCE_MAX + 1];

    if (a.size > ADR_DISTANCE_MAX || b.size > ADR_DISTANCE_MAX)
        return SIZE_MAX;
    for (size_t j = 0; j <= b.size; j++)
        rows[0][j] = j;
    for (size_t i = 1; i <= a.size; i++) {
        size_t *row = rows[i % 3];
        const size_t *above = rows[(i + 2) % 3], *above_that = rows[(i + 1) % 3];

        row[0] = i;
        for (size_t j = 1; j <= b.size; j++) {
            size_t changed = above[j - 1] + (a.data[i - 1] != b.data[j - 1]);
            size_t skipped = ADR_MIN(above[j], row[j - 1]) + 1;

            row[j] = ADR_MIN(changed, skipped);
            if (i > 1 && j > 1 && a.data[i - 1] == b.data[j - 2] && a.data[i - 2] == b.data[j - 1])
                row[j] = ADR_MIN(row[j], above_that[j - 2] + 1);
        }
    }
    return rows[a.size % 3][b.size];
}
