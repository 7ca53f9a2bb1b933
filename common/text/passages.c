#include "text/passages.h"

enum { WHOLE_POST = 60, SHORTEST = 12, LONGEST = 56 }; /* Words. */

static size_t end_of_passage(struct adr_words words, size_t first)
{
    size_t pause = first + LONGEST;

    for (size_t end = first + SHORTEST; end < words.count && end <= first + LONGEST; end++) {
        if (words.items[end].starts_line || adr_word_ends_sentence(&words.items[end - 1]))
            return end;
        if (adr_str_among(words.items[end - 1].text, ", ;") ||
            adr_str_is(words.items[end].text, "but"))
            pause = end;
    }
    return words.count <= first + LONGEST ? words.count : pause;
}

struct adr_passages adr_passages_of(struct adr_words words, struct adr_arena *arena)
{
    struct adr_passages passages = {0};

    for (size_t first = 0, end; first < words.count; first = end) {
        end = words.count <= WHOLE_POST ? words.count : end_of_passage(words, first);
        ADR_APPEND(arena, passages.items, passages.count,
                   (struct adr_passage_bounds){(uint32_t)first, (uint32_t)end});
    }
    return passages;
}
