#include "network/older_models.h"

#include "network/network.h"

static const struct {
    const struct adr_trunk_kind *trunk;
    struct adr_older_engines engines;
    const char *models[4];
} PROFILES[] = {
    {&adr_blstm_trunk,
     {"blstm", "logistic"},
     {"blstm", "meanings", "logistic", "logistic-calibration"}},
    {&adr_encoder_trunk, {"encoder", "encoder"}, {"encoder", "coder", "encoder-calibration"}},
};

const struct adr_older_engines *adr_older_engines(const struct adr_setup *setup)
{
    const struct adr_trunk_kind *trunk = adr_configured_trunk(setup->config);

    if (adr_model_store_has_own(setup->store, trunk->model))
        return NULL;
    for (size_t p = 0; p < ADR_COUNT(PROFILES); p++)
        for (size_t i = 0; PROFILES[p].trunk == trunk && i < ADR_COUNT(PROFILES[p].models); i++)
            if (PROFILES[p].models[i] &&
                adr_model_store_has_own(setup->store, PROFILES[p].models[i]))
                return &PROFILES[p].engines;
    return NULL;
}
