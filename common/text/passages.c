#include "text/passages.h"

#include "text/english.h"

static size_t end_of_passage(struct adr_words words, size_t first)
{
    size_t pause = first + ADR_ENGLISH_LONGEST_PASSAGE;

    for (size_t end = first + ADR_ENGLISH_SHORTEST_PASSAGE;
         end < words.count && end <= first + ADR_ENGLISH_LONGEST_PASSAGE; end++) {
        if (words.items[end].starts_line || adr_word_ends_sentence(&words.items[end - 1]))
            return end;
        if (adr_str_among(words.items[end - 1].text, ADR_ENGLISH_PAUSE_AFTER) ||
            adr_str_among(words.items[end].text, ADR_ENGLISH_PAUSE_BEFORE))
            pause = end;
    }
    return words.count <= first + ADR_ENGLISH_LONGEST_PASSAGE ? words.count : pause;
}

struct adr_passages adr_passages_of(struct adr_words words, struct adr_arena *arena)
{
    struct adr_passages passages = {0};

    for (size_t first = 0, end; first < words.count; first = end) {
        end = words.count <= ADR_ENGLISH_LONGEST_WHOLE_POST ? words.count
                                                            : end_of_passage(words, first);
        ADR_APPEND(arena, passages.items, passages.count,
                   (struct adr_passage_bounds){(uint32_t)first, (uint32_t)end});
    }
    return passages;
}
