/* encoder.c - pairs by the tuned encoder, which need not read a post again after adrner. */
#include "adrrel/engine.h"
#include "adrrel/priors.h"
#include "encoder/reader.h"

struct engine {
    struct adr_lexicon lexicon;
    struct adr_reader *reader;
    struct adr_priors priors;
};

static const void *load(const struct adr_setup *setup, struct adr_scorer *scorer,
                        struct adr_error *err)
{
    struct engine *engine = ADR_NEW(setup->arena, struct engine, 1);

    if (adr_lexicon_load(&engine->lexicon, setup, err) < 0 ||
        !(engine->reader = adr_reader_load(setup, &engine->lexicon, err)) ||
        adr_priors_load(&engine->priors, setup, err) < 0)
        return NULL;
    *scorer = (struct adr_scorer){"encoder", adr_reader_checksum(engine->reader),
                                  adr_reader_threshold(engine->reader)};
    return engine;
}

/* A stage in between may have changed the drugs or events, and the digest then no longer fits. */
static bool take_candidates(const struct engine *engine, struct adr_post *post,
                            struct adr_relations *pairs)
{
    return adr_str_equal(adr_post_member(post, ADR_CANDIDATES_DIGEST),
                         adr_reader_digest(engine->reader, post)) &&
           post->fields[ADR_CANDIDATES].data &&
           !adr_relations_parse(post->fields[ADR_CANDIDATES], post, &post->found, pairs);
}

static void score(const void *loaded, struct adr_post *posts, size_t count,
                  struct adr_relations *pairs)
{
    const struct engine *engine = loaded;
    struct adr_scans unread = {0};

    for (size_t i = 0; i < count; i++) {
        if (!posts[i].found.drug_count || !posts[i].found.event_count ||
            take_candidates(engine, &posts[i], &pairs[i]))
            continue;
        adr_post_words(&posts[i]);
        struct adr_post copy = posts[i];

        ADR_APPEND(
            posts->arena, unread.items, unread.count,
            (struct adr_scan){&posts[i], .events = adr_scan_post(&engine->lexicon, &copy).events});
    }
    const struct adr_reading *readings = adr_reader_read(engine->reader, unread);

    for (size_t i = 0; i < unread.count; i++)
        pairs[unread.items[i].post - posts] = adr_reading_pairs(&readings[i], unread.items[i].post);
    for (struct adr_post *post = posts; post < posts + count; post++, pairs++)
        if (pairs->count)
            adr_priors_apply(&engine->priors,
                             adr_cues_mark(engine->lexicon.cues, adr_post_words(post), &post->found,
                                           post->arena),
                             post, *pairs);
}

const struct adr_relation_engine adr_encoder_pair_engine = {"encoder", load, score,
                                                            adr_reader_train_alone};
