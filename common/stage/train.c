#include "stage/train.h"

#include "base/files.h"
#include "base/hash.h"
#include "base/progress.h"
#include "stage/run.h"

enum { PERCENT = 100, MAX_FOLDS = 100 };

struct training_job {
    const struct adr_stage *stage;
    struct adr_cli *cli;
    struct adr_corpus input, dev;
    bool has_dev;
    size_t folds;
};

static uint64_t lot_of(const struct adr_example *example)
{
    return adr_hash_mix(adr_hash(example->post->id));
}

static size_t fold_of(const struct training_job *job, const struct adr_example *example)
{
    return (size_t)(lot_of(example) / PERCENT % job->folds);
}

/* Trains onto STORE without the posts of one fold; SIZE_MAX leaves none out. */
static int train(const struct training_job *job, size_t left_out, struct adr_model_store *store,
                 struct adr_error *err)
{
    struct adr_training training = {
        .setup = {&job->cli->config, store, store->arena},
        .dev = job->dev,
        .folder = left_out == SIZE_MAX ? adr_cli_option(job->cli, "train") : NULL,
        .threads = job->cli->stream.threads};
    double holdout = job->has_dev ? 0 : adr_config_real(training.setup.config, "training.holdout");

    for (size_t i = 0; i < job->input.count; i++) {
        struct adr_example example = job->input.items[i];
        bool held_out = (double)(lot_of(&example) % PERCENT) / PERCENT < holdout;
        struct adr_corpus *part = held_out ? &training.dev : &training.train;

        if (example.post->fields[ADR_GOLD].data && fold_of(job, &example) != left_out)
            ADR_APPEND(store->arena, part->items, part->count, example);
    }
    if (!training.train.count)
        return ADR_FAIL(err, "no gold to train on; twtok keeps it with --keep gold");
    return job->stage->train(&training, err);
}

/* Sets the output of each post of FOLD, from models that never saw it. */
static int annotate_fold(const struct training_job *job, size_t fold, struct adr_str *outputs,
                         struct adr_error *err)
{
    struct adr_cli *cli = job->cli;
    struct adr_arena arena = {0};
    struct adr_model_store store = {.arena = &arena, .user_folder = cli->store.user_folder};
    struct adr_run run = {.stage = job->stage,
                          .keep_all = adr_config_flag(&cli->config, "keep_all")};

    if (train(job, fold, &store, err) == 0)
        run.loaded = run.stage->load(&(struct adr_setup){&cli->config, &store, &arena}, err);
    for (size_t i = 0; run.loaded && i < job->input.count; i++) {
        struct adr_line line = {.text = job->input.items[i].line};
        struct adr_batch batch = {.lines = &line, .count = 1, .out = {.arena = cli->arena}};

        if (fold_of(job, &job->input.items[i]) != fold)
            continue;
        adr_run_batch(&run, &batch);
        adr_tally_add(&cli->stream.tally, &batch.tally);
        outputs[i] = adr_buffer_str(&batch.out);
        adr_arena_release(&batch.arena);
    }
    adr_arena_release(&arena);
    return run.loaded ? 0 : -1;
}

static int cross_validate(const struct training_job *job, struct adr_error *err)
{
    struct adr_str *outputs = ADR_NEW(job->cli->arena, struct adr_str, job->input.count);
    struct adr_progress progress = {.label = "folds"};
    int rc = 0;

    for (size_t fold = 0; rc == 0 && fold < job->folds; fold++) {
        adr_progress_show(&progress, fold, job->folds);
        rc = annotate_fold(job, fold, outputs, err);
    }
    adr_progress_clear(&progress);
    for (size_t i = 0; rc == 0 && i < job->input.count; i++)
        rc = adr_cli_print(outputs[i], err);
    return rc;
}

static int read_gold(struct adr_cli *cli, char *const *paths, size_t path_count,
                     struct adr_corpus *corpus, struct adr_error *err)
{
    bool keep_all = adr_config_flag(&cli->config, "keep_all");
    size_t kept = 0;

    if (adr_corpus_read(corpus, &cli->stream, paths, path_count, cli->arena, err) < 0)
        return -1;
    for (size_t i = 0; i < corpus->count; i++) {
        if (!keep_all && adr_post_is_marked(corpus->items[i].post, NULL)) {
            adr_reasons_add(&cli->stream.tally.dropped, "rejected", 1);
            continue;
        }
        adr_post_words(corpus->items[i].post);
        corpus->items[kept++] = corpus->items[i];
    }
    corpus->count = kept;
    return 0;
}

static bool has_gold(struct adr_corpus corpus)
{
    for (size_t i = 0; i < corpus.count; i++)
        if (corpus.items[i].post->fields[ADR_GOLD].data)
            return true;
    return false;
}

int adr_run_training(const struct adr_stage *stage, struct adr_cli *cli, struct adr_error *err)
{
    char *folder = adr_cli_option(cli, "train"), *dev_path = adr_cli_option(cli, "dev");
    struct training_job job = {.stage = stage, .cli = cli, .has_dev = dev_path != NULL, .folds = 1};

    if (adr_cli_number(cli, "folds", 2, MAX_FOLDS, &job.folds, err) < 0 ||
        adr_make_folder(folder, err) < 0 ||
        read_gold(cli, cli->operands, cli->operand_count, &job.input, err) < 0 ||
        (dev_path && read_gold(cli, &dev_path, 1, &job.dev, err) < 0))
        return -1;
    if (dev_path && !has_gold(job.dev))
        return ADR_FAIL(err, "%s: no gold; twtok keeps it with --keep gold", dev_path);
    adr_reasons_add(&cli->stream.tally.dropped, "training",
                    job.dev.count + (job.folds > 1 ? 0 : job.input.count));
    if (train(&job, SIZE_MAX, &cli->store, err) < 0 ||
        adr_model_store_save(&cli->store, folder, err) < 0)
        return -1;
    return job.folds > 1 ? cross_validate(&job, err) : 0;
}
