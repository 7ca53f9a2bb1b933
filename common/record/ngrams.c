#include "record/ngrams.h"

void adr_words_mask(struct adr_word *words, size_t first, size_t end, struct adr_str mask)
{
    for (size_t i = first; i < end; i++) {
        words[i].text = mask;
        words[i].hash = adr_hash(mask);
        words[i].kind = ADR_MASK;
    }
}

struct adr_word *adr_words_copy(struct adr_words words, struct adr_arena *arena)
{
    struct adr_word *copy = adr_arena_alloc(arena, words.count, sizeof *copy);

    for (size_t i = 0; i < words.count; i++) {
        copy[i] = words.items[i];
        if (copy[i].kind == ADR_NUMBER)
            adr_words_mask(copy, i, i + 1, ADR_STR("<number>"));
    }
    return copy;
}

struct adr_words adr_words_without_drugs(struct adr_words words, const struct adr_findings *found,
                                         struct adr_arena *arena)
{
    struct adr_word *masked = adr_words_copy(words, arena);

    for (size_t i = 0; i < found->drug_count; i++)
        adr_words_mask(masked, found->drugs[i].span.first_word, found->drugs[i].span.end_word,
                       ADR_DRUG_MASK);
    return (struct adr_words){masked, words.count};
}

/* A mask over several words reads as one. */
static bool repeats_mask(struct adr_words words, size_t at)
{
    return at && words.items[at].kind == ADR_MASK &&
           words.items[at].hash == words.items[at - 1].hash;
}

void adr_add_word_ngrams(struct adr_features *features, uint64_t kind, struct adr_words words,
                         size_t longest)
{
    for (size_t first = 0; first < words.count; first++) {
        uint64_t hash = kind;

        if (repeats_mask(words, first))
            continue;
        for (size_t at = first, size = 0; at < words.count && size < longest; at++) {
            if (repeats_mask(words, at))
                continue;
            hash = adr_hash_pair(hash, words.items[at].hash);
            adr_features_add(features, hash, 1);
            size++;
        }
    }
}

void adr_add_letter_ngrams(struct adr_features *features, uint64_t kind, struct adr_words words,
                           size_t shortest, size_t longest)
{
    enum { LONGEST_WORD = 40 };
    char padded[LONGEST_WORD + 2] = {' '};

    for (size_t i = 0; i < words.count; i++) {
        size_t size = ADR_MIN(words.items[i].text.size, LONGEST_WORD) + 2;

        if (words.items[i].kind > ADR_HASHTAG)
            continue;
        memcpy(padded + 1, words.items[i].text.data, size - 2);
        padded[size - 1] = ' ';
        for (size_t first = 0; first + shortest <= size; first++) {
            uint64_t hash = adr_hash_mix(kind);

            for (size_t at = first; at < ADR_MIN(size, first + longest); at++) {
                hash = adr_hash_byte(hash, padded[at]);
                if (at + 1 - first >= shortest)
                    adr_features_add(features, hash, 1);
            }
        }
    }
}
