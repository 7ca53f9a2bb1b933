/* network.c - pairs by the network, which need not read a post again after adrner. */
#include "adrrel/engine.h"
#include "network/candidates.h"
#include "network/cascade.h"
#include "network/events.h"
#include "record/candidates.h"

struct engine {
    struct adr_lexicon lexicon;
    struct adr_cascade cascade;
};

static const void *load(const struct adr_setup *setup, struct adr_scorer *scorer,
                        struct adr_error *err)
{
    struct engine *engine = ADR_NEW(setup->arena, struct engine, 1);

    if (adr_lexicon_load(&engine->lexicon, setup, err) < 0 ||
        adr_cascade_load(&engine->cascade, setup, &engine->lexicon, err) < 0)
        return NULL;
    const struct adr_network *network = engine->cascade.network;

    *scorer = (struct adr_scorer){network->file->name, network->file->checksum,
                                  network->scorer.threshold};
    return engine;
}

static void judge(void *context, const struct adr_reading *reading)
{
    const struct engine *engine = context;

    adr_set_candidates(reading, adr_judge_events(reading));
    adr_vouch_for_candidates(reading->input->scan->post, engine->cascade.network->file->checksum);
}

static void score(const void *loaded, struct adr_post *posts, size_t count,
                  struct adr_relations *pairs)
{
    const struct engine *engine = loaded;
    uint32_t checksum = engine->cascade.network->file->checksum;
    struct adr_scans unread = {0};

    for (size_t i = 0; i < count; i++) {
        if (!posts[i].found.drug_count || adr_take_candidates(&posts[i], checksum, &pairs[i]))
            continue;
        adr_post_words(&posts[i]);
        struct adr_post copy = posts[i];

        ADR_APPEND(
            posts->arena, unread.items, unread.count,
            (struct adr_scan){&posts[i], .events = adr_scan_post(&engine->lexicon, &copy).events});
    }
    adr_cascade_read(&engine->cascade, unread, (struct adr_visitor){judge, (void *)engine});
    for (size_t i = 0; i < unread.count; i++)
        adr_take_candidates(unread.items[i].post, checksum, &pairs[unread.items[i].post - posts]);
}

/* adrner has trained the network, perhaps into the same folder. Its candidates are out of fold, so
 * they stand in for what that network would say of posts that it has not seen. */
static int adopt_network(const struct adr_training *training, struct adr_error *err)
{
    struct adr_model_store *store = training->setup.store;
    const char *name = adr_configured_trunk(training->setup.config)->model;
    const struct adr_corpus corpora[] = {training->train, training->dev};

    if (!store->user_folder &&
        adr_model_store_has_own(
            &(struct adr_model_store){store->arena, .user_folder = training->folder}, name))
        store->user_folder = training->folder;
    const struct adr_model *file = adr_model_store_open(store, name, "network", err);

    for (size_t c = 0; file && c < ADR_COUNT(corpora); c++) {
        for (size_t i = 0; i < corpora[c].count; i++) {
            struct adr_post *post = corpora[c].items[i].post;

            if (!post->found.has_events)
                return ADR_FAIL(err, "the gold, and any --dev file, must first go through adrner");
            if (post->fields[ADR_CANDIDATE_FACTS].data)
                adr_vouch_for_candidates(post, file->checksum);
        }
    }
    return file ? 0 : -1;
}

const struct adr_relation_engine adr_network_pair_engine = {"network", load, score, adopt_network,
                                                            .is_trained_by_adrner = true};
