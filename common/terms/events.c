#include "terms/events.h"

#include "base/hash.h"
#include "terms/dictionary.h"

enum { TERM, FIRST_CODE = 4 };

static uint32_t add_term(void *context, const struct adr_tsv *row)
{
    struct adr_events *events = context;
    uint32_t *entry = adr_map_at(&events->by_term, adr_term_key(row->cells[TERM]));

    adr_acronyms_see_row(&events->acronyms, row);
    if (!*entry) {
        ADR_APPEND(events->by_term.arena, events->terms, events->count,
                   (struct adr_term){.name = row->cells[TERM]});
        *entry = (uint32_t)events->count;
    }
    struct adr_term *term = &events->terms[*entry - 1];
    for (size_t code = 0; code < ADR_CODE_COUNT; code++)
        if (row->cells[FIRST_CODE + code].data)
            term->codes[code] = row->cells[FIRST_CODE + code];
    events->has_hierarchy |= term->codes[ADR_HLT].data != NULL;
    return *entry - 1;
}

static void add_name(void *context, struct adr_words name, uint32_t entry)
{
    struct adr_events *events = context;
    struct adr_arena *arena = events->by_term.arena;

    if (events->users_names.arena)
        *adr_map_at(&events->users_names, adr_words_key(name)) = 1;
    if (adr_acronyms_take(&events->acronyms, name, entry))
        return;
    adr_phrases_add(&events->names, name, entry);
    ADR_APPEND(arena, events->listed, events->listed_count,
               (struct adr_event_name){adr_words_join(name, arena), entry});
}

static void end_starters(void *context)
{
    struct adr_events *events = context;

    events->starter_count = events->count;
    events->users_names.arena = events->by_term.arena;
}

/* A terminology may list one of our terms as a lower-level name. All its names then follow. */
static void follow_hierarchy(struct adr_events *events)
{
    struct adr_arena scratch = {0};
    uint32_t entry;

    for (struct adr_term *term = events->terms; term < events->terms + events->count; term++)
        if (!term->codes[ADR_HLT].data &&
            adr_phrases_get(&events->names, adr_words_key(adr_words_of(term->name, &scratch)),
                            &entry) &&
            events->terms[entry].codes[ADR_HLT].data)
            *term = events->terms[entry];
    adr_arena_release(&scratch);
}

const struct adr_events *adr_events_load(const struct adr_config *config, struct adr_arena *arena,
                                         struct adr_error *err)
{
    static const char *const STARTERS[] = {"terms/events.tsv", NULL};
    struct adr_events *events = ADR_NEW(arena, struct adr_events, 1);
    const struct adr_dictionary_reader reader = {
        "term name names ambiguous pt hlt hlt_name soc soc_name",
        true,
        add_term,
        add_name,
        events,
        .names = &events->names.nodes,
        .end_starters = end_starters};
    const struct adr_matching *matching = adr_matching_load(config, arena, err);

    if (!matching)
        return NULL;
    events->names = adr_loose_phrases(matching, arena);
    events->by_term.arena = events->stop.arena = arena;
    if (adr_config_list(config, "terms.events").count &&
        adr_acronyms_init(&events->acronyms, matching, config, arena, err) < 0)
        return NULL;
    if (adr_name_list_read(config, "stop", &events->stop, err) < 0 ||
        adr_dictionaries_read(&reader, config, STARTERS, "terms.events", arena, err) < 0)
        return NULL;
    if (events->has_hierarchy)
        follow_hierarchy(events);
    return events;
}

const struct adr_term *adr_events_term(const struct adr_events *events, struct adr_str name)
{
    uint32_t entry = adr_map_get(&events->by_term, adr_term_key(name));

    return entry ? &events->terms[entry - 1] : NULL;
}

bool adr_events_is_users_name(const struct adr_events *events, struct adr_words words,
                              struct adr_match match)
{
    return match.entry >= events->starter_count ||
           adr_map_get(&events->users_names,
                       adr_words_key(adr_words_slice(words, match.first, match.end)));
}

/* The event in "#ZoloftWithdrawal". */
static void add_hashtag_ending(const struct adr_events *events, struct adr_words words,
                               struct adr_match drug, struct adr_matches *matches,
                               struct adr_arena *arena)
{
    const struct adr_matching *matching = events->names.loose;
    const struct adr_word *tag = &words.items[drug.first];

    if (tag->kind != ADR_HASHTAG || drug.exact)
        return;
    for (size_t start = matching->hashtag_shortest_drug;
         start + matching->hashtag_shortest_event <= tag->text.size; start++) {
        if (adr_phrases_get(&events->names, adr_hash(adr_str_from(tag->text, start)),
                            &drug.entry)) {
            ADR_APPEND(arena, matches->items, matches->count, drug);
            return;
        }
    }
}

struct adr_matches adr_events_find(const struct adr_events *events, struct adr_words words,
                                   struct adr_matches drugs, struct adr_arena *arena)
{
    struct adr_matches matches = adr_phrases_find(&events->names, words, arena);
    size_t kept = 0, drug = 0;

    adr_acronyms_find(&events->acronyms, words, &matches, arena);
    for (size_t i = 0; i < matches.count; i++) {
        struct adr_match match = matches.items[i];

        if (adr_map_get(&events->stop,
                        adr_words_key(adr_words_slice(words, match.first, match.end))))
            continue;
        while (drug < drugs.count && drugs.items[drug].end <= match.first)
            drug++;
        if (drug == drugs.count || drugs.items[drug].first > match.first ||
            drugs.items[drug].end < match.end)
            matches.items[kept++] = match;
    }
    matches.count = kept;
    for (size_t i = 0; i < drugs.count; i++)
        add_hashtag_ending(events, words, drugs.items[i], &matches, arena);
    adr_matches_resolve(&matches, words, arena);
    return matches;
}

int adr_term_set_load(struct adr_map *set, const struct adr_config *config, const char *key,
                      struct adr_arena *arena, struct adr_error *err)
{
    struct adr_list paths = adr_config_list(config, key);
    int rc = 0;

    set->arena = arena;
    for (size_t i = 0; rc == 0 && i < paths.count; i++) {
        struct adr_tsv tsv;

        rc = adr_table_open(&tsv, paths.items[i], NULL, config, arena, err);
        while (rc >= 0 && (rc = adr_tsv_next(&tsv, err)) > 0)
            *adr_map_at(set, adr_term_key(tsv.cells[0])) = 1;
    }
    return rc;
}

int adr_alarming_terms_load(struct adr_map *set, const struct adr_config *config,
                            struct adr_arena *arena, struct adr_error *err)
{
    if (adr_term_set_load(set, config, "terms.serious", arena, err) < 0)
        return -1;
    return adr_term_set_load(set, config, "terms.pregnancy", arena, err);
}
