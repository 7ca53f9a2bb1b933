/* drugs.c - loading the drug dictionaries, and pruning their ambiguous names. */
#include "terms/drugs.h"

#include "base/files.h"
#include "terms/dictionary.h"
#include "terms/substances.h"

enum { SPARSE_NAMES = 30000 };

static const char CLASSES[] = "terms/drug-classes.tsv";

bool adr_drugs_is_ambiguous(const struct adr_drugs *drugs, struct adr_words name, double ratio)
{
    struct adr_frequency counts = adr_frequency_of(&drugs->frequencies, adr_frequency_key(name));

    return counts.everyday >= drugs->matching->least_everyday &&
           adr_frequency_ratio(&drugs->frequencies, counts) < ratio &&
           !adr_map_get(&drugs->keep, adr_words_key(name));
}

static uint32_t add_substance(void *context, const struct adr_tsv *row)
{
    struct adr_drugs *drugs = context;
    struct adr_arena *arena = drugs->by_substance.arena;
    uint32_t *entry = adr_map_at(&drugs->by_substance, adr_hash_folded(row->cells[0]));

    if (!*entry) {
        ADR_APPEND(arena, drugs->substances, drugs->count, adr_lower_case(row->cells[0], arena));
        *entry = (uint32_t)drugs->count;
        if (!strcmp(row->path, drugs->classes_path)) {
            if (!drugs->end_of_classes)
                drugs->first_class = *entry - 1;
            drugs->end_of_classes = *entry;
        }
    }
    return *entry - 1;
}

static void add_name(void *context, struct adr_words name, uint32_t entry)
{
    struct adr_drugs *drugs = context;

    if (adr_drugs_is_ambiguous(drugs, name, drugs->prune_ratio)) {
        adr_phrases_add(&drugs->pruned, name, entry);
        return;
    }
    adr_phrases_add(&drugs->names, name, entry);
    uint64_t key = adr_words_key(name);
    if (name.count > 1 ? name.items[name.count - 1].text.size == 1 &&
                             adr_table_find(&drugs->frequencies.listed, adr_table_key(key))
                       : adr_map_get(&drugs->spaced, key) != 0)
        *adr_map_at(&drugs->spaced, key) = name.count > 1;
    if (drugs->misspellings && name.count == 1)
        adr_spelling_add(&drugs->spelling, name.items[0].text, entry);
}

/* The COMBINATION, with each member under the name that it now has alone. */
static struct adr_str with_members_renamed(const struct adr_drugs *drugs, size_t combination,
                                           struct adr_arena *scratch)
{
    struct adr_str *members = NULL, member, part;
    size_t count = 0;

    for (struct adr_str rest = drugs->substances[combination]; adr_str_cut(&rest, '|', &member);) {
        uint32_t own = adr_map_get(&drugs->by_substance, adr_hash(member = adr_str_trim(member))),
                 entry;

        if (own)
            member = drugs->substances[own - 1];
        else if (adr_phrases_get(&drugs->names, adr_words_key(adr_words_of(member, scratch)),
                                 &entry) &&
                 entry >= ADR_MAX(combination, drugs->end_of_classes))
            member = drugs->substances[entry];
        while (adr_str_cut(&member, '|', &part))
            ADR_APPEND(scratch, members, count, part);
    }
    return adr_arena_copy(drugs->by_substance.arena,
                          adr_substances_join(adr_substances_sorted(members, count), scratch));
}

/* If the user's dictionary calls "acetaminophen" paracetamol, our other names for it follow. */
static void follow_renaming(struct adr_drugs *drugs)
{
    struct adr_arena scratch = {0};
    uint32_t entry;

    for (size_t i = drugs->count; i-- > 0; adr_arena_reset(&scratch))
        if (adr_phrases_get(&drugs->names,
                            adr_words_key(adr_words_of(drugs->substances[i], &scratch)), &entry) &&
            entry > i)
            drugs->substances[i] = drugs->substances[entry];
    for (size_t i = 0; i < drugs->count; i++, adr_arena_reset(&scratch))
        if (memchr(drugs->substances[i].data, '|', drugs->substances[i].size))
            drugs->substances[i] = with_members_renamed(drugs, i, &scratch);
    adr_arena_release(&scratch);
}

const struct adr_drugs *adr_drugs_load(const struct adr_config *config,
                                       struct adr_model_store *store, struct adr_error *err)
{
    static const char *const STARTERS[] = {"terms/drugs.tsv", CLASSES, NULL};
    struct adr_arena *arena = store->arena;
    struct adr_drugs *drugs = ADR_NEW(arena, struct adr_drugs, 1);
    const struct adr_dictionary_reader reader = {"substance name names ambiguous",
                                                 true,
                                                 add_substance,
                                                 add_name,
                                                 drugs,
                                                 &drugs->names.nodes,
                                                 .frequencies = &drugs->frequencies};

    drugs->names.nodes.arena = drugs->pruned.nodes.arena = drugs->spelling.arena = arena;
    drugs->by_substance.arena = drugs->keep.arena = drugs->stop.arena = drugs->spaced.arena = arena;
    drugs->classes_path = adr_data_path(arena, CLASSES);
    drugs->known_misses = ADR_NEW(arena, _Atomic uint64_t, 1 << ADR_KNOWN_MISS_BITS);
    drugs->prune_ratio = adr_config_real(config, "terms.prune_ratio");
    drugs->misspellings = adr_config_flag(config, "terms.misspellings");
    drugs->matching = drugs->spelling.matching = adr_matching_load(config, arena, err);
    if (!drugs->matching || adr_frequencies_load(&drugs->frequencies, store, err) < 0 ||
        adr_name_list_read(config, "keep", &drugs->keep, err) < 0 ||
        adr_name_list_read(config, "stop", &drugs->stop, err) < 0 ||
        adr_dictionaries_read(&reader, config, STARTERS, "terms.drugs", arena, err) < 0)
        return NULL;
    adr_spelling_index(&drugs->spelling);
    /* In a sparse map, most words are turned away at the first step. */
    adr_map_reserve(&drugs->names.nodes, SPARSE_NAMES);
    if (adr_config_list(config, "terms.drugs").count)
        follow_renaming(drugs);
    return drugs;
}
