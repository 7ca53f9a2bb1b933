#include "signal/known.h"

#include "terms/dictionary.h"
#include "terms/substances.h"

int adr_grouping_load(struct adr_grouping *grouping, const struct adr_config *config,
                      struct adr_arena *arena, struct adr_error *err)
{
    grouping->level = adr_config_has(config, "adrsignal.level", "hlt")   ? ADR_HLT
                      : adr_config_has(config, "adrsignal.level", "soc") ? ADR_SOC
                                                                         : ADR_PT;
    grouping->events = adr_events_load(config, arena, err);
    return grouping->events ? 0 : -1;
}

struct adr_group adr_group_of(const struct adr_grouping *grouping, const struct adr_event *event)
{
    const struct adr_term *term = adr_events_term(grouping->events, event->term);
    const struct adr_str *codes =
        term && !event->codes[grouping->level].data ? term->codes : event->codes;

    if (grouping->level == ADR_PT)
        return (struct adr_group){.name = term ? term->name : event->term};
    struct adr_str name = codes[grouping->level == ADR_HLT ? ADR_HLT_NAME : ADR_SOC_NAME];
    return (struct adr_group){name.data ? name : codes[grouping->level], codes[grouping->level]};
}

static void add_row(struct adr_map *known, const struct adr_grouping *grouping,
                    const struct adr_drugs *drugs, const struct adr_str *cells,
                    struct adr_arena *scratch)
{
    const struct adr_events *events = grouping->events;
    struct adr_substances substances = adr_substances_of(drugs, cells[0], scratch);
    struct adr_event event = {.term = cells[1]};
    uint32_t entry;

    /* The list may have "diarrhea" for our Diarrhoea. */
    if (!adr_events_term(events, event.term) &&
        adr_phrases_get(&events->names, adr_words_key(adr_words_of(event.term, scratch)), &entry))
        event.term = events->terms[entry].name;
    for (size_t i = 0; i < substances.count; i++)
        *adr_map_at(known, adr_known_key(substances.items[i], adr_group_of(grouping, &event))) = 1;
}

int adr_known_load(struct adr_map *known, const struct adr_grouping *grouping,
                   const struct adr_config *config, struct adr_model_store *store,
                   struct adr_error *err)
{
    struct adr_list paths = adr_config_list(config, "adrsignal.known");
    const struct adr_drugs *drugs = paths.count ? adr_drugs_load(config, store, err) : NULL;
    struct adr_arena scratch = {0};
    int rc = paths.count && !drugs ? -1 : 0;

    for (size_t i = 0; rc == 0 && i < paths.count; i++) {
        struct adr_tsv tsv;
        bool has_substance = false;

        rc = adr_table_open(&tsv, paths.items[i], "substance/drug term/pt_name/reaction/event",
                            config, store->arena, err);
        if (rc == 0 && !adr_tsv_has(&tsv, 1))
            rc = ADR_TSV_FAULT(&tsv, err, "the header needs a column 'term'");
        for (; rc >= 0 && (rc = adr_tsv_next(&tsv, err)) > 0; adr_arena_reset(&scratch)) {
            /* After a substance, a blank may mean "the same", as merged cells are saved. */
            if (has_substance && !tsv.cells[0].data && tsv.cells[1].data)
                rc = ADR_TSV_FAULT(&tsv, err,
                                   "this term has no substance; give it, or delete the row");
            has_substance |= tsv.cells[0].size > 0;
            if (tsv.cells[0].data && tsv.cells[1].data)
                add_row(known, grouping, drugs, tsv.cells, &scratch);
        }
    }
    adr_arena_release(&scratch);
    return rc;
}
