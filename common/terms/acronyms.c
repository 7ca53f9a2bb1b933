#include "terms/acronyms.h"

int adr_acronyms_init(struct adr_acronyms *acronyms, const struct adr_matching *matching,
                      const struct adr_config *config, struct adr_arena *arena,
                      struct adr_error *err)
{
    *acronyms = (struct adr_acronyms){
        .entries = {.arena = arena},
        .matching = matching,
        .longest = adr_config_whole(config, "terms.matching.longest_acronym"),
        .everyday_ratio = adr_config_real(config, "terms.matching.acronym_ratio")};
    return adr_frequencies_load(&acronyms->frequencies, &(struct adr_model_store){.arena = arena},
                                err);
}

void adr_acronyms_see_row(struct adr_acronyms *acronyms, const struct adr_tsv *row)
{
    struct adr_str concept = row->cells[0];

    acronyms->capitals_tell &= row->path == acronyms->path;
    acronyms->path = row->path;
    for (size_t i = 0; !acronyms->capitals_tell && i < concept.size; i++)
    acronyms->capitals_tell = concept.data[i] >= 'a' && concept.data[i] <= 'z';
}

static bool is_ordinary_word(const struct adr_acronyms *acronyms, const struct adr_word *word)
{
    const struct adr_frequencies *frequencies = &acronyms->frequencies;
    struct adr_frequency counts = adr_frequency_of(frequencies, word->hash);

    return adr_table_find(&frequencies->listed, adr_table_key(word->hash)) ||
           (counts.everyday >= acronyms->matching->least_everyday &&
            adr_frequency_ratio(frequencies, counts) < acronyms->everyday_ratio);
}

bool adr_acronyms_take(struct adr_acronyms *acronyms, struct adr_words name, uint32_t entry)
{
    if (name.count != 1 || !name.items->in_capitals || name.items->text.size > acronyms->longest ||
        !acronyms->capitals_tell || !is_ordinary_word(acronyms, name.items))
        return false;
    *adr_map_at(&acronyms->entries, name.items->hash) = entry + 1;
    return true;
}

/* Whether most of the words around the one AT are in capitals too. */
static bool is_shouted(struct adr_words words, size_t at)
{
    enum { REACH = 3 };
    size_t others = 0, in_capitals = 0;

    for (size_t i = at - ADR_MIN(at, REACH); i < ADR_MIN(words.count, at + REACH + 1); i++)
        if (i != at && words.items[i].kind == ADR_PLAIN && words.items[i].text.size > 1) {
            others++;
            in_capitals += words.items[i].in_capitals;
        }
    return 2 * in_capitals > others;
}

static uint32_t entry_at(const struct adr_acronyms *acronyms, struct adr_words words, size_t at)
{
    uint32_t entry =
        words.items[at].in_capitals ? adr_map_get(&acronyms->entries, words.items[at].hash) : 0;

    return entry && !is_shouted(words, at) ? entry : 0;
}

void adr_acronyms_find(const struct adr_acronyms *acronyms, struct adr_words words,
                       struct adr_matches *matches, struct adr_arena *arena)
{
    size_t kept = 0;

    if (!acronyms->entries.count)
        return;
    for (const struct adr_match *match = matches->items; match < matches->items + matches->count;
         match++)
        if (match->end > match->first + 1 || !entry_at(acronyms, words, match->first))
            matches->items[kept++] = *match;
    matches->count = kept;
    for (uint32_t i = 0; i < words.count; i++) {
        uint32_t entry = entry_at(acronyms, words, i);

        if (entry)
            ADR_APPEND(arena, matches->items, matches->count,
                       (struct adr_match){i, i + 1, entry - 1, true});
    }
}
