/* encoder.c - pairs by the tuned encoder, which need not read a post again after adrner. */
#include "adrrel/engine.h"
#include "encoder/reader.h"
#include "record/candidates.h"

struct engine {
    struct adr_lexicon lexicon;
    struct adr_reader *reader;
};

static const void *load(const struct adr_setup *setup, struct adr_scorer *scorer,
                        struct adr_error *err)
{
    struct engine *engine = ADR_NEW(setup->arena, struct engine, 1);

    if (adr_lexicon_load(&engine->lexicon, setup, err) < 0 ||
        !(engine->reader = adr_reader_load(setup, &engine->lexicon, err)))
        return NULL;
    *scorer = (struct adr_scorer){"encoder", adr_reader_checksum(engine->reader),
                                  adr_reader_threshold(engine->reader)};
    return engine;
}

static void score(const void *loaded, struct adr_post *posts, size_t count,
                  struct adr_relations *pairs)
{
    const struct engine *engine = loaded;
    struct adr_scans unread = {0};

    for (size_t i = 0; i < count; i++) {
        if (!posts[i].found.drug_count || !posts[i].found.event_count ||
            adr_take_candidates(&posts[i], adr_reader_checksum(engine->reader), &pairs[i]))
            continue;
        adr_post_words(&posts[i]);
        struct adr_post copy = posts[i];

        ADR_APPEND(
            posts->arena, unread.items, unread.count,
            (struct adr_scan){&posts[i], .events = adr_scan_post(&engine->lexicon, &copy).events});
    }
    const struct adr_encoding *readings = adr_reader_read(engine->reader, unread);

    for (size_t i = 0; i < unread.count; i++)
        pairs[unread.items[i].post - posts] =
            adr_encoding_pairs(&readings[i], unread.items[i].post);
}

const struct adr_relation_engine adr_encoder_pair_engine = {"encoder", load, .score = score};
