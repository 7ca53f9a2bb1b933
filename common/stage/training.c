/* training.c - what --train does for every stage: split the gold, train, save, cross-validate. */
#include "base/files.h"
#include "base/hash.h"
#include "base/progress.h"
#include "stage/run.h"
#include "json/writer.h"

enum { PERCENT = 100, MAX_FOLDS = 100 };

struct lesson {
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

static size_t fold_of(const struct lesson *lesson, const struct adr_example *example)
{
    return (size_t)(lot_of(example) / PERCENT % lesson->folds);
}

/* Trains onto SHELF without the posts of one fold; SIZE_MAX leaves none out. */
static int train(const struct lesson *lesson, size_t left_out, struct adr_shelf *shelf,
                 struct adr_error *err)
{
    struct adr_training training = {
        .setup = {&lesson->cli->config, shelf, shelf->arena},
        .dev = lesson->dev,
        .folder = left_out == SIZE_MAX ? adr_cli_option(lesson->cli, "train") : NULL,
        .threads = lesson->cli->stream.threads};
    double holdout =
        lesson->has_dev ? 0 : adr_config_real(training.setup.config, "training.holdout");

    for (size_t i = 0; i < lesson->input.count; i++) {
        struct adr_example example = lesson->input.items[i];
        bool held_out = (double)(lot_of(&example) % PERCENT) / PERCENT < holdout;
        struct adr_corpus *part = held_out ? &training.dev : &training.train;

        if (example.post->fields[ADR_GOLD].data && fold_of(lesson, &example) != left_out)
            ADR_APPEND(shelf->arena, part->items, part->count, example);
    }
    if (!training.train.count)
        return ADR_FAIL(err, "no gold to train on; twtok keeps it with --keep gold");
    return lesson->stage->train(&training, err);
}

/* Sets the output of each post of FOLD, from models that never saw it. */
static int annotate_fold(const struct lesson *lesson, size_t fold, struct adr_str *outputs,
                         struct adr_error *err)
{
    struct adr_cli *cli = lesson->cli;
    struct adr_arena arena = {0};
    struct adr_shelf shelf = {.arena = &arena, .user_folder = cli->shelf.user_folder};
    struct adr_run run = {.stage = lesson->stage,
                          .keep_all = adr_config_flag(&cli->config, "keep_all")};

    if (train(lesson, fold, &shelf, err) == 0)
        run.loaded = run.stage->load(&(struct adr_setup){&cli->config, &shelf, &arena}, err);
    for (size_t i = 0; run.loaded && i < lesson->input.count; i++) {
        struct adr_line line = {.text = lesson->input.items[i].line};
        struct adr_batch batch = {.lines = &line, .count = 1, .out = {.arena = cli->arena}};

        if (fold_of(lesson, &lesson->input.items[i]) != fold)
            continue;
        adr_run_batch(&run, &batch);
        adr_tally_add(&cli->stream.tally, &batch.tally);
        outputs[i] = adr_buffer_str(&batch.out);
        adr_arena_release(&batch.arena);
    }
    adr_arena_release(&arena);
    return run.loaded ? 0 : -1;
}

static int cross_validate(const struct lesson *lesson, struct adr_error *err)
{
    struct adr_str *outputs = ADR_NEW(lesson->cli->arena, struct adr_str, lesson->input.count);
    struct adr_progress progress = {.label = "folds"};
    int rc = 0;

    for (size_t fold = 0; rc == 0 && fold < lesson->folds; fold++) {
        adr_progress_show(&progress, fold, lesson->folds);
        rc = annotate_fold(lesson, fold, outputs, err);
    }
    adr_progress_clear(&progress);
    for (size_t i = 0; rc == 0 && i < lesson->input.count; i++)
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
    struct lesson lesson = {.stage = stage, .cli = cli, .has_dev = dev_path != NULL, .folds = 1};

    if (adr_cli_number(cli, "folds", 2, MAX_FOLDS, &lesson.folds, err) < 0 ||
        adr_make_folder(folder, err) < 0 ||
        read_gold(cli, cli->operands, cli->operand_count, &lesson.input, err) < 0 ||
        (dev_path && read_gold(cli, &dev_path, 1, &lesson.dev, err) < 0))
        return -1;
    if (dev_path && !has_gold(lesson.dev))
        return ADR_FAIL(err, "%s: no gold; twtok keeps it with --keep gold", dev_path);
    adr_reasons_add(&cli->stream.tally.dropped, "training",
                    lesson.dev.count + (lesson.folds > 1 ? 0 : lesson.input.count));
    if (train(&lesson, SIZE_MAX, &cli->shelf, err) < 0 ||
        adr_shelf_save(&cli->shelf, folder, err) < 0)
        return -1;
    return lesson.folds > 1 ? cross_validate(&lesson, err) : 0;
}

struct adr_buffer adr_training_begin_model(const struct adr_training *training, const char *kind)
{
    struct adr_arena *arena = training->setup.arena;
    struct adr_buffer record = {.arena = arena}, model = {.arena = arena};
    uint64_t hash = ADR_HASH_START;
    size_t positives = 0;

    for (size_t i = 0; i < training->train.count; i++) {
        const struct adr_example *example = &training->train.items[i];
        bool positive;

        positives += adr_gold_verdict(&example->gold, &positive) && positive;
        hash = adr_hash_more(hash, example->post->text);
        hash = adr_hash_more(hash, example->post->fields[ADR_GOLD]);
    }
    adr_json_open(&record, '{');
    adr_json_put_text(&record, "data",
                      adr_str_of(adr_config_word(training->setup.config, "training.data")));
    adr_json_put_number(&record, "posts", training->train.count);
    adr_json_put_number(&record, "positives", positives);
    adr_json_put_number(&record, "dev_posts", training->dev.count);
    adr_json_put_text(&record, "hash",
                      adr_str_of(adr_arena_printf(arena, "%016llx", (unsigned long long)hash)));
    adr_buffer_byte(&record, '}');
    adr_model_begin(&model, kind, adr_buffer_str(&record));
    return model;
}
