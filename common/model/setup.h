/* setup.h - what an engine is built from. */
#ifndef ADR_MODEL_SETUP_H
#define ADR_MODEL_SETUP_H
#include "config/config.h"
#include "model/store.h"

/* Everything is allocated in the arena, so nothing needs freeing. */
struct adr_setup {
    const struct adr_config *config;
    struct adr_model_store *store;
    struct adr_arena *arena;
};

#endif
