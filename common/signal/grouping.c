#include "signal/grouping.h"

#include "base/files.h"
#include "terms/dictionary.h"

struct adr_str adr_term_named(const struct adr_events *events, struct adr_str name,
                              struct adr_arena *scratch)
{
    name.size -= name.size > 1 && name.data[name.size - 1] == '.';
    const struct adr_term *term = adr_events_term(events, name);
    uint32_t entry;

    if (!term &&
        adr_phrases_get(&events->names, adr_words_key(adr_words_of(name, scratch)), &entry))
        term = &events->terms[entry];
    return term ? term->name : name;
}

static void add_member(struct adr_grouping *grouping, struct adr_str term, struct adr_str group)
{
    struct adr_arena *arena = grouping->by_term.arena;
    uint32_t *place = adr_map_at(&grouping->by_term, adr_term_key(term));

    if (!*place) {
        ADR_APPEND(arena, grouping->table, grouping->table_size,
                   (struct adr_groups){.is_coded = true});
        *place = (uint32_t)grouping->table_size;
    }
    struct adr_groups *groups = &grouping->table[*place - 1];

    ADR_APPEND(arena, groups->items, groups->count, (struct adr_group){.name = group});
    *adr_map_at(&grouping->names, adr_term_key(group)) = 1;
}

static int read_table(struct adr_grouping *grouping, const char *path,
                      const struct adr_config *config, struct adr_error *err)
{
    enum { TERM, GROUP, SCOPE };
    bool is_narrow = adr_config_has(config, "adrsignal.scope", "narrow");
    struct adr_arena scratch = {0};
    struct adr_tsv tsv;
    int rc = adr_table_open(&tsv, path,
                            "term/pt_name/preferred_term/pt group/fmq/smq/smq_name/query/event "
                            "scope/classification/final_classification",
                            config, grouping->by_term.arena, err);

    if (rc == 0 && !adr_tsv_has(&tsv, GROUP))
        rc = ADR_TSV_FAULT(&tsv, err, "the header needs a column 'group'");
    for (; rc >= 0 && (rc = adr_tsv_next(&tsv, err)) > 0; adr_arena_reset(&scratch)) {
        if (tsv.cells[TERM].data && !tsv.cells[GROUP].data)
            rc = ADR_TSV_FAULT(&tsv, err, "this term has no group; give it, or delete the row");
        else if (tsv.cells[TERM].data && !(is_narrow && adr_str_among(tsv.cells[SCOPE], "broad")))
            add_member(grouping, adr_term_named(grouping->events, tsv.cells[TERM], &scratch),
                       tsv.cells[GROUP]);
    }
    adr_arena_release(&scratch);
    return rc;
}

int adr_grouping_load(struct adr_grouping *grouping, const struct adr_config *config,
                      struct adr_arena *arena, struct adr_error *err)
{
    struct adr_list paths = adr_config_list(config, "adrsignal.groups");

    *grouping = (struct adr_grouping){
        adr_config_has(config, "adrsignal.level", "hlt")   ? ADR_HLT
        : adr_config_has(config, "adrsignal.level", "soc") ? ADR_SOC
                                                           : ADR_PT,
        adr_events_load(config, arena, err),
        .is_users = paths.count,
        .by_term = {.arena = arena},
        .names = {.arena = arena},
    };
    if (!grouping->events)
        return -1;
    if (paths.count && grouping->level != ADR_PT)
        return ADR_MISUSE(err, "give adrsignal.groups or adrsignal.level, and not both");
    if (grouping->level == ADR_SOC && !grouping->events->has_hierarchy)
        return read_table(grouping, adr_data_path(arena, "terms/organs.tsv"), config, err);
    for (size_t i = 0; i < paths.count; i++)
        if (read_table(grouping, paths.items[i], config, err) < 0)
            return -1;
    if (paths.count && !grouping->table_size)
        return ADR_MISUSE(err, "%s puts no term in any group", paths.items[0]);
    return 0;
}

static struct adr_groups only(struct adr_group group, struct adr_arena *arena)
{
    struct adr_groups groups = {.is_coded = group.name.size};

    if (groups.is_coded)
        ADR_APPEND(arena, groups.items, groups.count, group);
    return groups;
}

struct adr_groups adr_groups_of(const struct adr_grouping *grouping, const struct adr_event *event,
                                struct adr_arena *arena)
{
    const struct adr_term *term = adr_events_term(grouping->events, event->term);
    const struct adr_str *codes =
        term && !event->codes[grouping->level].data ? term->codes : event->codes;
    struct adr_str name = term ? term->name : event->term;
    uint32_t place = adr_map_get(&grouping->by_term, adr_term_key(name));

    if (grouping->is_users || (grouping->level != ADR_PT && !codes[grouping->level].data))
        return place ? grouping->table[place - 1]
                     : (struct adr_groups){.is_coded = grouping->is_users && name.size};
    if (grouping->level == ADR_PT)
        return only((struct adr_group){.name = name}, arena);
    name = codes[grouping->level == ADR_HLT ? ADR_HLT_NAME : ADR_SOC_NAME];
    return only(
        (struct adr_group){name.data ? name : codes[grouping->level], codes[grouping->level]},
        arena);
}

struct adr_groups adr_groups_named(const struct adr_grouping *grouping, struct adr_str name,
                                   struct adr_arena *arena)
{
    if (adr_map_get(&grouping->names, adr_term_key(name)))
        return only((struct adr_group){.name = name}, arena);
    return adr_groups_of(grouping,
                         &(struct adr_event){.term = adr_term_named(grouping->events, name, arena)},
                         arena);
}
