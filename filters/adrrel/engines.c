/* engines.c - the table of engines. engine.h declares this. */
#include "adrrel/engine.h"

#include "network/older_models.h"

static const struct adr_relation_engine *const ENGINES[] = {
    &adr_all_pairs_engine, &adr_logistic_engine, &adr_encoder_pair_engine,
    &adr_network_pair_engine};

const struct adr_relation_engine *adr_relation_engine_of(const struct adr_setup *setup,
                                                         struct adr_error *err)
{
    const char *name = adr_config_word(setup->config, "adrrel.engine");
    const struct adr_older_engines *older =
        strcmp(name, adr_network_pair_engine.name) ? NULL : adr_older_engines(setup);

    for (size_t i = 0; i < ADR_COUNT(ENGINES); i++)
        if (!strcmp(ENGINES[i]->name, older ? older->adrrel : name))
            return ENGINES[i];
    (void)ADR_MISUSE(err, "adrrel has no engine %s", name);
    return NULL;
}
