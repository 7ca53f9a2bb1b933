#include "adreval/answer.h"

#include "terms/dictionary.h"
#include "text/utf8.h"

static int load_remap(struct adr_convention *convention, const char *path,
                      const struct adr_setup *setup, struct adr_error *err)
{
    struct adr_arena *arena = setup->arena;
    struct adr_tsv tsv;
    int rc = adr_table_open(&tsv, path, "from to", setup->config, arena, err);

    while (rc >= 0 && (rc = adr_tsv_next(&tsv, err)) > 0) {
        if (!tsv.cells[0].data || !tsv.cells[1].data)
            return ADR_TSV_FAULT(&tsv, err, "the row needs both a 'from' and a 'to'");
        ADR_APPEND(arena, convention->targets, convention->target_count, tsv.cells[1]);
        *adr_map_at(&convention->remap, adr_term_key(tsv.cells[0])) =
            (uint32_t)convention->target_count;
    }
    return rc;
}

int adr_convention_load(struct adr_convention *convention, const struct adr_setup *setup,
                        struct adr_error *err)
{
    struct adr_list remaps = adr_config_list(setup->config, "adreval.remap");
    struct adr_list only = adr_config_list(setup->config, "adreval.drugs");
    struct adr_buffer names = {.arena = setup->arena};

    *convention = (struct adr_convention){.remap = {.arena = setup->arena}};
    if (!(convention->drugs = adr_drugs_load(setup->config, setup->store, err)) ||
        !(convention->events = adr_events_load(setup->config, setup->arena, err)) ||
        adr_term_set_load(&convention->serious, setup->config, "terms.serious", setup->arena, err) <
            0)
        return -1;
    for (size_t i = 0; i < remaps.count; i++)
        if (load_remap(convention, remaps.items[i], setup, err) < 0)
            return -1;
    for (size_t i = 0; i < only.count; i++) {
        adr_buffer_add(&names, adr_str_of(only.items[i]));
        adr_buffer_byte(&names, '|');
    }
    if (!adr_utf8_valid(adr_buffer_str(&names)))
        return ADR_MISUSE(err, "adreval.drugs has a name that is not UTF-8");
    convention->only = adr_substances_of(convention->drugs, adr_buffer_str(&names), setup->arena);
    return 0;
}

bool adr_convention_admits(const struct adr_convention *convention, const struct adr_item *drug)
{
    return !convention->only.count || adr_substances_share(convention->only, drug->substances);
}

static struct adr_item event_item(const struct adr_convention *convention,
                                  const struct adr_event *event, struct adr_arena *arena)
{
    struct adr_str name = event->term, hlt = event->codes[ADR_HLT];
    uint32_t remapped = adr_map_get(&convention->remap, adr_term_key(name));

    if (remapped)
        hlt = name = convention->targets[remapped - 1];
    if (!name.size) {
        struct adr_buffer uncoded = {.arena = arena};

        adr_buffer_add(&uncoded, ADR_STR("uncoded "));
        adr_buffer_add(&uncoded, event->llt.data ? event->llt : event->span.text);
        name = adr_buffer_str(&uncoded);
    }
    const struct adr_term *term = adr_events_term(convention->events, name);
    if (term)
        name = term->name;
    if (term && term->codes[ADR_HLT].data)
        hlt = term->codes[ADR_HLT];
    return (struct adr_item){.span = event->span,
                             .term = adr_lower_case(name, arena),
                             .hlt = adr_lower_case(hlt.data ? hlt : name, arena),
                             .is_serious = adr_term_set_has(&convention->serious, name)};
}

static void limit_to_drugs(const struct adr_convention *convention, struct adr_answer *answer,
                           struct adr_arena *arena)
{
    struct adr_findings all = answer->found, *kept = &answer->found;
    bool *is_paired = ADR_NEW(arena, bool, all.event_count), names_one = !all.drug_count;

    for (size_t i = 0; i < all.drug_count; i++) {
        names_one |= adr_convention_admits(convention, &answer->drugs[i]);
        answer->drugs[i].drug_span.placed &= adr_convention_admits(convention, &answer->drugs[i]);
    }
    kept->relations = (struct adr_relations){0};
    for (size_t i = 0; i < all.relations.count; i++) {
        struct adr_relation relation = all.relations.items[i];

        if (adr_convention_admits(convention, &answer->drugs[relation.drug])) {
            ADR_APPEND(arena, kept->relations.items, kept->relations.count, relation);
            is_paired[relation.event] = true;
        }
    }
    kept->events = ADR_NEW(arena, struct adr_event, all.event_count);
    for (size_t i = 0; i < all.event_count; i++) {
        kept->events[i] = all.events[i];
        if (all.events[i].role == ADR_REACTION && !(all.has_relations ? is_paired[i] : names_one))
            kept->events[i] = (struct adr_event){.span = all.events[i].span, .role = ADR_OTHER};
    }
    answer->flagged &= all.has_relations ? kept->relations.count > 0 : names_one;
    if (!answer->flagged)
        answer->facts = (struct adr_facts){0};
}

struct adr_answer adr_answer_of(const struct adr_convention *convention,
                                const struct adr_findings *found, const struct adr_facts *facts,
                                bool flagged, struct adr_arena *arena)
{
    struct adr_answer answer = {flagged, *found, ADR_NEW(arena, struct adr_item, found->drug_count),
                                ADR_NEW(arena, struct adr_item, found->event_count), *facts};

    for (size_t i = 0; i < found->drug_count; i++)
        answer.drugs[i] = (struct adr_item){
            .drug_span = found->drugs[i].span,
            .substances = adr_substances_of(convention->drugs, found->drugs[i].substance, arena)};
    for (size_t i = 0; i < found->event_count; i++)
        answer.events[i] = event_item(convention, &found->events[i], arena);
    if (convention->only.count)
        limit_to_drugs(convention, &answer, arena);
    return answer;
}
