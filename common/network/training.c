#include "network/training.h"

#include "network/losses.h"
#include "network/optimiser.h"
#include "network/pair_scores.h"

enum { FEWEST_EXAMPLES = 3 };                        /* For a term to get weights of its own. */
enum { SAMPLE_POSTS = 16, LONGEST_READ_WHOLE = 80 }; /* The second is in words. */

/* Or the network would find no event that the dictionaries lack. */
static const double MATCH_DROPOUT = 0.2;
/* In a long post, the sentences with no drug or event teach little. The cascade skips them too. */
static const double IDLE_SENTENCE_DROPOUT = 0.85;

struct trainer {
    struct adr_network *network;
    struct adr_target_maker maker;
    struct adr_scans posts;
    bool terms_only;
};

static struct adr_matches thinned(struct adr_matches all, uint64_t *random, struct adr_arena *arena)
{
    struct adr_matches kept = {0};

    for (size_t i = 0; i < all.count; i++)
        if (adr_random_unit(random) >= MATCH_DROPOUT)
            ADR_APPEND(arena, kept.items, kept.count, all.items[i]);
    return kept;
}

/* Nothing says which sentence a serious fact is in, or where a report without marks has its
 * reaction. */
static bool is_read_whole(const struct adr_scan *scan)
{
    const struct adr_gold *gold = scan->gold;

    return scan->post->words.count <= LONGEST_READ_WHOLE || !gold->has_ae ||
           (gold->ae &&
            (!gold->found.event_count || scan->post->words.count <= 2 * LONGEST_READ_WHOLE)) ||
           adr_facts_are_serious(&gold->facts) || gold->facts.holds[ADR_RECHALLENGE];
}

static const bool *choose_sentences(const struct adr_scan *scan, const struct adr_targets *targets,
                                    uint64_t *random, struct adr_arena *arena)
{
    const struct adr_post *post = scan->post;

    if (is_read_whole(scan))
        return NULL;
    const uint32_t *sentence_of = adr_number_sentences(post->words, arena);
    size_t count = sentence_of[post->words.count - 1] + 1;
    bool *wanted = ADR_NEW(arena, bool, count);

    for (size_t i = 0; i < count; i++)
        wanted[i] = adr_random_unit(random) >= IDLE_SENTENCE_DROPOUT;
    for (size_t i = 0; i < post->found.drug_count; i++)
        wanted[sentence_of[ADR_MIN(post->found.drugs[i].span.first_word, post->words.count - 1)]] =
            true;
    for (size_t i = 0; i < scan->events.count; i++)
        wanted[sentence_of[scan->events.items[i].first]] = true;
    for (size_t i = 0; i < targets->event_count; i++) {
        size_t sentence = sentence_of[targets->events[i].first_word];

        wanted[sentence] = true;
        if (scan->gold->ae)
            wanted[sentence - (sentence > 0)] = wanted[ADR_MIN(sentence + 1, count - 1)] = true;
    }
    for (size_t i = 0; i < ADR_DETAIL_COUNT; i++)
        wanted[sentence_of[ADR_MIN(scan->gold->facts.details[i].first_word,
                                   post->words.count - 1)]] = true;
    return wanted;
}

/* Learns from as many of the EXAMPLES as make one of the trunk's batches, and returns how many. */
static size_t learn_batch(const struct trainer *trainer, const size_t *examples, size_t count,
                          uint64_t *random, struct adr_share *share)
{
    const struct adr_network *network = trainer->network;
    struct adr_arena *arena = &share->arena;
    struct adr_scan *scans = ADR_NEW(arena, struct adr_scan, count);
    struct adr_post_input *inputs = ADR_NEW(arena, struct adr_post_input, count);
    struct adr_targets *targets = ADR_NEW(arena, struct adr_targets, count);
    struct adr_training_batch batch = {
        .inputs = inputs, .targets = targets, .terms_only = trainer->terms_only};

    for (size_t i = 0; i < count && batch.windows.token_count < network->trunk->batch_size;
         i++, batch.count++) {
        scans[i] = trainer->posts.items[examples[i]];
        adr_targets_of(&targets[i], &trainer->maker, &scans[i], arena);
        scans[i].events = thinned(scans[i].events, random, arena);
        inputs[i] = adr_input_add(&batch.windows, &network->hinter, &scans[i],
                                  choose_sentences(&scans[i], &targets[i], random, arena),
                                  network->trunk->window_size, arena);
    }
    if (batch.windows.count)
        share->loss += adr_network_loss(
            network, &batch, (struct adr_trunk_tape){share->dropout, .seed = adr_random(random)},
            share->gradients, arena);
    return batch.count;
}

static void learn(const void *trainer, struct adr_share *share)
{
    uint64_t random = share->seed;

    share->loss = 0;
    for (size_t done = 0; done < share->count; adr_arena_reset(&share->arena))
        done += learn_batch(trainer, share->examples + done, share->count - done, &random, share);
}

/* Checks the gold, and gives the terms that it has often enough a row each. */
static int survey_gold(const struct trainer *trainer, struct adr_arena *arena,
                       struct adr_error *err)
{
    struct adr_network *network = trainer->network;
    const struct adr_events *events = trainer->maker.lexicon->events;
    float *examples = ADR_NEW(arena, float, events->count + 1);
    struct adr_arena *scratch = adr_arena_child(arena);
    uint64_t *keys = NULL;
    size_t key_count = 0, event_count = 0;

    for (size_t p = 0; p < trainer->posts.count; p++, adr_arena_reset(scratch)) {
        const struct adr_scan *scan = &trainer->posts.items[p];
        struct adr_targets targets;
        const char *fault = adr_targets_of(&targets, &trainer->maker, scan, scratch);

        if (fault)
            return ADR_FAIL(err, "in the gold of post %.*s: %s", ADR_STR_ARG(scan->post->id),
                            fault);
        event_count += targets.event_count;
        for (size_t e = 0; e < targets.event_count; e++)
            for (size_t i = 0; i < targets.events[e].term_count; i++)
                examples[targets.events[e].terms[i].choice] +=
                    targets.events[e].weight * targets.events[e].terms[i].share;
    }
    if (!trainer->posts.count || (!event_count && (!network->file || trainer->terms_only)))
        return ADR_FAIL(err, "the network needs gold events with offsets, and there are none");
    for (size_t i = 0; i < network->learnt_term_count; i++) {
        ADR_APPEND(arena, keys, key_count, network->learnt_terms[i]);
        examples[adr_term_choice(events, keys[i])] = 0;
    }
    for (size_t choice = 0; choice < events->count; choice++)
        if (examples[choice] >= FEWEST_EXAMPLES)
            ADR_APPEND(arena, keys, key_count, adr_term_key(events->terms[choice].name));
    network->learnt_terms = keys;
    network->learnt_term_count = key_count;
    return 0;
}

/* The model within reach does not fit if, say, it has another base or other word vectors. */
static struct adr_network *open_network(const struct adr_training_set *set, struct adr_error *err)
{
    const struct adr_setup *setup = &set->training->setup;
    const struct adr_trunk_kind *kind = adr_configured_trunk(setup->config);

    if (!adr_config_flag(setup->config, "network.from_scratch")) {
        const struct adr_model *file =
            adr_model_store_open(setup->store, kind->model, "network", err);

        if (!file)
            return NULL;
        bool is_shipped = adr_model_store_is_shipped(setup->store, file);
        struct adr_network *network = adr_network_open(kind, file, setup, set->lexicon,
                                                       is_shipped ? &(struct adr_error){0} : err);

        if (network || !is_shipped)
            return network;
    }
    return adr_network_open(kind, NULL, setup, set->lexicon, err);
}

static void start_weights(const struct trainer *trainer, const struct adr_setup *setup)
{
    struct adr_network *network = trainer->network;
    struct adr_windows sample = {0};
    uint64_t random = adr_config_whole(setup->config, "training.seed");

    for (size_t i = 0; i < SAMPLE_POSTS; i++)
        adr_input_add(&sample, &network->hinter,
                      &trainer->posts.items[i * trainer->posts.count / SAMPLE_POSTS], NULL,
                      network->trunk->window_size, setup->arena);
    network->trunk->kind->start(network->trunk, network->weights, sample, adr_random(&random),
                                setup->arena);
    adr_heads_randomise(&network->heads, &random);
}

/* Corpora that mark only reactions are mostly posts with none, and those are drawn less often. */
static struct adr_task task_of(const struct trainer *trainer, const struct adr_setup *setup)
{
    const struct adr_network *network = trainer->network;
    const struct adr_trunk_kind *kind = network->trunk->kind;
    float *chances = ADR_NEW(setup->arena, float, trainer->posts.count),
          negatives = (float)adr_config_real(
              setup->config, adr_arena_printf(setup->arena, "%s.negatives", kind->section));
    size_t *sizes = ADR_NEW(setup->arena, size_t, trainer->posts.count);

    for (size_t i = 0; i < trainer->posts.count; i++) {
        const struct adr_scan *scan = &trainer->posts.items[i];
        bool is_report;

        chances[i] =
            adr_gold_verdict(scan->gold, &is_report) && !is_report && !scan->gold->facts.given
                ? negatives
                : 1;
        sizes[i] = is_read_whole(scan) ? scan->post->words.count : scan->post->words.count * 3 / 5;
    }
    return (struct adr_task){.name = kind->model,
                             .kind = "network",
                             .section = kind->section,
                             .context = trainer,
                             .count = trainer->posts.count,
                             .share = kind->share,
                             .chances = chances,
                             .sizes = sizes,
                             .weights = network->weights,
                             .weight_count = network->weight_count,
                             .learn = learn};
}

/* The scorer is fitted to the network as it will be read back, with its weights rounded. */
static int fit_scorer(struct adr_network *trained, const struct adr_training_set *set,
                      struct adr_error *err)
{
    const struct adr_setup *setup = &set->training->setup;
    struct adr_buffer bytes = adr_training_begin_model(set->training, "network");
    struct adr_model *file = ADR_NEW(setup->arena, struct adr_model, 1);
    struct adr_network *stored;

    trained->scorer = adr_plain_pair_scorer();
    if (trained->file &&
        adr_model_value(trained->file, "scorer", &trained->scorer, sizeof trained->scorer, err) < 0)
        return -1;
    file->path = trained->trunk->kind->model;
    adr_network_save(trained, &bytes);
    adr_model_finish(&bytes);
    if (adr_model_parse(file, "network", adr_buffer_str(&bytes), err) < 0 ||
        !(stored = adr_network_open(trained->trunk->kind, file, setup, set->lexicon, err)))
        return -1;
    adr_pair_scorer_fit(&trained->scorer, stored, set->dev);
    return 0;
}

int adr_network_train(const struct adr_training_set *set, struct adr_error *err)
{
    const struct adr_setup *setup = &set->training->setup;
    struct trainer trainer = {open_network(set, err),
                              .terms_only = adr_config_flag(setup->config, "adrner.given_events")};
    struct adr_network *network = trainer.network;

    for (size_t i = 0; i < set->train.count; i++)
        if (set->train.items[i].post->words.count)
            ADR_APPEND(setup->arena, trainer.posts.items, trainer.posts.count, set->train.items[i]);
    if (!network || adr_target_maker_load(&trainer.maker, setup, set->lexicon, err) < 0 ||
        survey_gold(&trainer, setup->arena, err) < 0)
        return -1;
    adr_network_unpack(network);
    if (!network->file)
        start_weights(&trainer, setup);
    adr_network_prepare(network, true);
    struct adr_task task = task_of(&trainer, setup);
    struct adr_buffer model = adr_training_begin_model(set->training, task.kind);

    if (adr_optimise(&task, set->training, err) < 0 || fit_scorer(network, set, err) < 0)
        return -1;
    adr_network_save(network, &model);
    adr_model_add(&model, "scorer", &network->scorer, sizeof network->scorer);
    return adr_task_finish(&task, set->training, &model, err);
}
