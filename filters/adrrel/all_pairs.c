/* all_pairs.c - the baseline that takes every drug and event in a post for a reaction. */
#include "adrrel/engine.h"
#include "tagging/pairs.h"

static const void *load(const struct adr_setup *setup, struct adr_scorer *scorer,
                        struct adr_error *err)
{
    (void)err;
    *scorer = (struct adr_scorer){0};
    return setup;
}

static void score(const void *engine, struct adr_post *posts, size_t count,
                  struct adr_relations *scored)
{
    (void)engine;
    for (struct adr_post *post = posts; post < posts + count; post++, scored++) {
        struct adr_pairs pairs = adr_pairs_of(post, SIZE_MAX, post->arena);

        for (const struct adr_pair *pair = pairs.items; pair < pairs.items + pairs.count; pair++)
            ADR_APPEND(post->arena, scored->items, scored->count,
                       (struct adr_relation){pair->drug, pair->event, 1});
    }
}

const struct adr_relation_engine adr_all_pairs_engine = {"all-pairs", load, .score = score};
