#include "adrrel/scoring.h"

#include "terms/events.h"

int adr_scoring_load(struct adr_scoring *scoring, const struct adr_setup *setup,
                     struct adr_error *err)
{
    *scoring = (struct adr_scoring){.engine = adr_relation_engine_of(setup, err)};
    if (!scoring->engine || (!adr_config_flag(setup->config, "terms.report_special") &&
                             adr_term_set_load(&scoring->unreported, setup->config, "terms.special",
                                               setup->arena, err) < 0))
        return -1;
    scoring->model = scoring->engine->load(setup, &scoring->scorer, err);
    return scoring->model ? 0 : -1;
}

struct adr_relations *adr_scoring_run(const struct adr_scoring *scoring, struct adr_post *posts,
                                      size_t count)
{
    struct adr_relations *all = ADR_NEW(posts->arena, struct adr_relations, count);

    scoring->engine->score(scoring->model, posts, count, all);
    for (size_t p = 0; p < count; p++) {
        struct adr_relations *pairs = &all[p];
        size_t kept = 0;

        for (size_t i = 0; i < pairs->count; i++)
            if (!adr_term_set_has(&scoring->unreported,
                                  posts[p].found.events[pairs->items[i].event].term))
                pairs->items[kept++] = pairs->items[i];
        pairs->count = kept;
    }
    return all;
}
