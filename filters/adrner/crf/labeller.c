#include "adrner/crf/labeller.h"

#include "model/clusters.h"

int adr_labeller_cluster(struct adr_labeller *labeller, const struct adr_setup *setup,
                         struct adr_error *err)
{
    const struct adr_vectors *vectors = adr_vectors_open(setup->store, err);

    if (!vectors)
        return -1;
    labeller->clusters =
        adr_cluster_words(vectors, adr_config_whole(setup->config, "adrner.crf.clusters"),
                          setup->config, setup->arena);
    return 0;
}

int adr_labeller_fit(struct adr_labeller *labeller, struct adr_chain_fitting fitting,
                     const struct adr_setup *setup, struct adr_buffer *model, struct adr_error *err)
{
    fitting.penalty = adr_config_real(setup->config, "adrner.crf.penalty");
    fitting.iterations = adr_config_whole(setup->config, "adrner.crf.iterations");
    if (adr_chain_fit(&labeller->chain, fitting, setup->arena, err) < 0)
        return -1;
    adr_chain_save(&labeller->chain, model);
    adr_table_save(&labeller->clusters, model, "clusters");
    return 0;
}

int adr_labeller_load(struct adr_labeller *labeller, const struct adr_model *model, size_t labels,
                      struct adr_arena *arena, struct adr_error *err)
{
    if (adr_chain_load(&labeller->chain, model, labels, arena, err) < 0)
        return -1;
    return adr_table_load(&labeller->clusters, model, "clusters", arena, err);
}
