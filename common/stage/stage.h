/* stage.h - a filter from records to records that can also be trained: adrfilter, adrner, adrrel.
 * It supplies three functions; the options, the stream, marking and cross-validation come free.
 */
#ifndef ADR_STAGE_STAGE_H
#define ADR_STAGE_STAGE_H
#include "cli/cli.h"
#include "record/training.h"

struct adr_stage {
    const char *name, *summary;
    const struct adr_option *options; /* Optional; ends with a NULL name. */

    /* The result is read-only, and shared by all threads. NULL on failure. */
    const void *(*load)(const struct adr_setup *setup, struct adr_error *err);

    /* Sets the stage's fields on each post, and `rejection` on those that it would drop. */
    void (*annotate)(const void *stage, struct adr_post *posts, size_t count);

    /* Adds the models of the configured engines to the store. */
    int (*train)(const struct adr_training *training, struct adr_error *err);
};

int adr_stage_main(const struct adr_stage *stage, int argc, char **argv);

#endif
