/* encoder.c - relevance by the tuned encoder. */
#include "adrfilter/engine.h"
#include "encoder/reader.h"

struct engine {
    struct adr_lexicon lexicon;
    struct adr_reader *reader;
};

static const void *load(const struct adr_setup *setup, const struct adr_model *file,
                        double *threshold, struct adr_error *err)
{
    struct engine *engine = ADR_NEW(setup->arena, struct engine, 1);

    (void)file;
    if (adr_lexicon_load(&engine->lexicon, setup, err) < 0 ||
        !(engine->reader = adr_reader_load(setup, &engine->lexicon, err)))
        return NULL;
    *threshold = adr_reader_threshold(engine->reader);
    return engine;
}

static double score_post(const void *loaded, const struct adr_post *post)
{
    const struct engine *engine = loaded;
    struct adr_post copy = *post;
    struct adr_scan scan = adr_scan_post(&engine->lexicon, &copy);

    return adr_reader_read(engine->reader, (struct adr_scans){&scan, 1})->relevance;
}

const struct adr_relevance_engine adr_encoder_relevance_engine = {"encoder", load,
                                                                  .score_post = score_post};
