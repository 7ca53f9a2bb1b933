#include "adrrel/leads.h"

#include "tagging/gold_pairs.h"
#include "terms/events.h"
#include "json/reader.h"

int adr_lead_finder_load(struct adr_lead_finder *finder, const struct adr_setup *setup,
                         struct adr_error *err)
{
    *finder = (struct adr_lead_finder){adr_config_flag(setup->config, "adrrel.leads"),
                                       .threshold =
                                           adr_config_real(setup->config, "adrrel.lead_threshold")};
    return finder->is_on
               ? adr_alarming_terms_load(&finder->alarming_terms, setup->config, setup->arena, err)
               : 0;
}

static int best_first(const void *left, const void *right)
{
    const struct adr_relation *a = left, *b = right;

    if (a->score != b->score)
        return a->score > b->score ? -1 : 1;
    return a->event != b->event ? (a->event < b->event ? -1 : 1) : (a->drug < b->drug ? -1 : 1);
}

bool adr_find_leads(const struct adr_lead_finder *finder, const struct adr_post *post,
                    struct adr_relations candidates, struct adr_relations accepted,
                    struct adr_relations *leads)
{
    struct adr_map listed = {.arena = post->arena};
    struct adr_relation *ranked = ADR_NEW(post->arena, struct adr_relation, candidates.count);
    double alarm = 0;

    if (!finder->is_on || !post->found.drug_count)
        return false;
    adr_json_number(post->fields[ADR_ALARM], &alarm);
    bool needs_guess = !accepted.count && alarm > finder->threshold;

    for (size_t i = 0; i < accepted.count; i++)
        *adr_map_at(&listed, adr_pair_key(&post->found, accepted.items[i])) = 1;
    for (size_t i = 0; i < candidates.count; i++)
        ranked[i] = candidates.items[i];
    adr_sort(ranked, candidates.count, sizeof *ranked, best_first);
    for (size_t i = 0; i < candidates.count; i++) {
        bool is_alarming =
            ranked[i].score > finder->threshold &&
            adr_term_set_has(&finder->alarming_terms, post->found.events[ranked[i].event].term);

        if ((is_alarming || (needs_guess && i == 0)) &&
            !(*adr_map_at(&listed, adr_pair_key(&post->found, ranked[i])))++)
            ADR_APPEND(post->arena, leads->items, leads->count, ranked[i]);
    }
    return needs_guess || leads->count;
}
