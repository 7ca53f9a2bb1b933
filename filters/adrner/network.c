/* network.c - events by the network, with their terms, and their pairs as candidates for adrrel. */
#include "adrner/engine.h"
#include "network/candidates.h"
#include "network/cascade.h"
#include "network/events.h"
#include "network/soft_labels.h"
#include "network/training.h"
#include "record/candidates.h"

struct engine {
    struct adr_cascade cascade;
    bool distils;
};

static const void *load(const struct adr_setup *setup, const struct adr_lexicon *lexicon,
                        struct adr_error *err)
{
    struct engine *engine = ADR_NEW(setup->arena, struct engine, 1);

    engine->distils = adr_config_flag(setup->config, "adrner.distil");
    return adr_cascade_load(&engine->cascade, setup, lexicon, err) == 0 ? engine : NULL;
}

static void annotate(void *context, const struct adr_reading *reading)
{
    const struct engine *engine = context;
    struct adr_post *post = reading->input->scan->post;

    if (engine->distils) {
        post->fields[ADR_GOLD] = adr_soft_gold(reading, post->arena);
        return;
    }
    adr_set_candidates(reading, adr_add_events(reading));
    adr_vouch_for_candidates(post, engine->cascade.network->file->checksum);
}

static void find(const void *loaded, struct adr_scans scans)
{
    const struct engine *engine = loaded;

    adr_cascade_read(&engine->cascade, scans, (struct adr_visitor){annotate, (void *)engine});
}

static void code_post(void *context, const struct adr_reading *reading)
{
    (void)context;
    adr_code_events(reading);
}

static void code(const void *loaded, struct adr_scans scans)
{
    const struct engine *engine = loaded;

    adr_network_read(engine->cascade.network, scans, NULL, (struct adr_visitor){code_post, NULL});
}

const struct adr_event_engine adr_network_engine = {"network", load, find, adr_network_train,
                                                    .code = code};
