/* run.h - a loaded stage at work. */
#ifndef ADR_STAGE_RUN_H
#define ADR_STAGE_RUN_H
#include "stage/stage.h"

struct adr_run {
    const struct adr_stage *stage;
    const void *loaded;
    bool keep_all;
};

/* Annotates the batch's lines and writes those that pass. CONTEXT is a struct adr_run. */
void adr_run_batch(void *context, struct adr_batch *batch);

#endif
