#include "adrconv/annotated.h"

#include "text/utf8.h"

const char *const adr_type_names[ADR_IGNORED_TYPE] = {"ADR", "ADR", "Indication", "Other", "Drug"};

bool adr_is_listed(const struct adr_config *config, const char *key, struct adr_str name)
{
    struct adr_list names = adr_config_list(config, key);

    for (size_t i = 0; i < names.count; i++)
        if (adr_str_same(name, adr_str_of(names.items[i])))
            return true;
    return false;
}

int adr_type_of(const struct adr_config *config, struct adr_str name)
{
    static const char *const KEYS[] = {
        NULL,           "adrconv.adr",   "adrconv.indication", "adrconv.other",
        "adrconv.drug", "adrconv.ignore"};
    int type = ADR_IGNORED_TYPE;

    while (type && !adr_is_listed(config, KEYS[type], name))
        type--;
    return type;
}

bool adr_class_of(const struct adr_config *config, struct adr_str name, bool *is_report)
{
    *is_report = adr_is_listed(config, "adrconv.report", name);
    return *is_report || adr_is_listed(config, "adrconv.no_report", name);
}

const char *adr_annotated_begin(struct adr_annotated *annotated, struct adr_str id,
                                struct adr_str text, struct adr_arena *arena)
{
    struct adr_post *post = ADR_NEW(arena, struct adr_post, 1);

    *post = (struct adr_post){.arena = arena, .text = text};
    *annotated = (struct adr_annotated){.post = post, .pairs = {.arena = arena}};
    if (!adr_utf8_valid(id) || !adr_utf8_valid(text))
        return ADR_NOT_UTF8;
    adr_post_set_text(post, ADR_ID, id);
    return adr_post_complete(post);
}

struct adr_entity adr_annotated_add(struct adr_annotated *annotated, int type, struct adr_span span)
{
    struct adr_findings *found = &annotated->gold.found;

    if (type == ADR_IGNORED_TYPE)
        return (struct adr_entity){.type = type};
    if (type == ADR_DRUG_TYPE) {
        ADR_APPEND(annotated->post->arena, found->drugs, found->drug_count,
                   (struct adr_drug){.span = span});
        found->has_drugs = true;
        return (struct adr_entity){type, found->drug_count - 1};
    }
    ADR_APPEND(annotated->post->arena, found->events, found->event_count,
               (struct adr_event){.span = span, .role = (enum adr_role)type});
    annotated->gold.ae |= type == ADR_REACTION;
    annotated->gold.has_ae = found->has_events = true;
    return (struct adr_entity){type, found->event_count - 1};
}

void adr_annotated_deny(struct adr_annotated *annotated, struct adr_entity entity)
{
    if (entity.type < ADR_DRUG_TYPE)
        annotated->gold.found.events[entity.place].role = ADR_OTHER;
}

void adr_annotated_relate(struct adr_annotated *annotated, const struct adr_entity *entities,
                          size_t count)
{
    struct adr_findings *found = &annotated->gold.found;
    const struct adr_entity *end = entities + count;

    for (const struct adr_entity *drug = entities; drug < end; drug++)
        for (const struct adr_entity *event = entities; drug->type == ADR_DRUG_TYPE && event < end;
             event++)
            if (event->type == ADR_REACTION && found->events[event->place].role == ADR_REACTION &&
                !(*adr_map_at(&annotated->pairs, (uint64_t)drug->place << 32 | event->place))++)
                ADR_APPEND(annotated->post->arena, found->relations.items, found->relations.count,
                           (struct adr_relation){drug->place, event->place, -1});
}

void adr_annotated_end(struct adr_annotated *annotated)
{
    struct adr_gold *gold = &annotated->gold;

    gold->ae = false;
    for (size_t i = 0; i < gold->found.event_count; i++)
        gold->ae |= gold->found.events[i].role == ADR_REACTION;
    gold->has_ae = gold->found.has_events = true;
    gold->found.has_relations = gold->found.relations.count || !gold->ae;
}
