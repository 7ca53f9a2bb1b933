#include "terms/substances.h"

static int by_name(const void *left, const void *right)
{
    return adr_str_compare(*(const struct adr_str *)left, *(const struct adr_str *)right);
}

struct adr_substances adr_substances_of(const struct adr_drugs *drugs, struct adr_str names,
                                        struct adr_arena *arena)
{
    struct adr_substances all = {0};
    struct adr_str name, part;
    size_t kept = 0;

    while (adr_str_cut(&names, '|', &name)) {
        uint64_t key = adr_words_key(adr_words_of(name, arena));
        uint32_t entry;
        bool known = adr_phrases_get(&drugs->names, key, &entry) ||
                     adr_phrases_get(&drugs->pruned, key, &entry);

        for (name = known ? drugs->substances[entry] : adr_lower_case(name, arena);
             adr_str_cut(&name, '|', &part);)
            ADR_APPEND(arena, all.items, all.count, adr_str_trim(part));
    }
    adr_sort(all.items, all.count, sizeof *all.items, by_name);
    for (size_t i = 0; i < all.count; i++)
        if (!kept || !adr_str_equal(all.items[i], all.items[kept - 1]))
            all.items[kept++] = all.items[i];
    all.count = kept;
    return all;
}

static size_t count_shared(struct adr_substances a, struct adr_substances b)
{
    size_t shared = 0;

    for (size_t i = 0; i < a.count; i++)
        for (size_t j = 0; j < b.count; j++)
            shared += adr_str_equal(a.items[i], b.items[j]);
    return shared;
}

bool adr_substances_share(struct adr_substances a, struct adr_substances b)
{
    return count_shared(a, b) > 0;
}

bool adr_substances_equal(struct adr_substances a, struct adr_substances b)
{
    return a.count == b.count && count_shared(a, b) == a.count;
}
