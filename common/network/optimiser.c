#include "network/optimiser.h"

#include "base/files.h"
#include "base/hash.h"
#include "base/progress.h"
#include "math/simd.h"
#include "stream/text_file.h"

#include <malloc.h>
#include <math.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <unistd.h>

enum { CHECKPOINT_STEPS = 200 };
static const double WARM_UP = 0.05;
static const float DECAY = 0.01F, MEAN_MEMORY = 0.9F, SQUARE_MEMORY = 0.995F;

/* Gradients come scaled to length one. Adam would give full steps to those far below this, and so
 * drive away the rare terms and words, which get little else. */
static const float EPSILON = 3e-6F;

/* With the weights and the moments, all that a checkpoint holds. */
struct state {
    uint64_t run; /* A hash of the data, the settings and the first weights. */
    uint64_t step;
};

struct optimiser {
    const struct adr_task *task;
    const struct adr_training *training;
    const char *checkpoint; /* Optional. */
    struct state state;
    float *moments; /* Adam's running means of the gradients, then those of their squares. */
    struct adr_share *shares;
    size_t busy_shares, seed;
    atomic_size_t next_share;
    pthread_t *threads;
};

static double setting(const struct optimiser *optimiser, const char *name)
{
    const struct adr_setup *setup = &optimiser->training->setup;

    return adr_config_real(setup->config,
                           adr_arena_printf(setup->arena, "%s.%s", optimiser->task->section, name));
}

/* The same for a seed and an epoch, so a resumed run draws what the first would have. */
static size_t draw(const struct optimiser *optimiser, size_t epoch, size_t *order)
{
    uint64_t random = adr_hash_pair(optimiser->seed, epoch);
    size_t count = 0;

    adr_random_order(order, optimiser->task->count, &random);
    for (size_t i = 0; i < optimiser->task->count; i++)
        if (adr_random_unit(&random) < optimiser->task->chances[order[i]])
            order[count++] = order[i];
    return count;
}

static size_t size_of(const struct adr_task *task, size_t example)
{
    return task->sizes ? task->sizes[example] : 1;
}

/* Gives the largest remaining example to the lightest share. It reorders EXAMPLES. */
static void deal(struct optimiser *optimiser, size_t *examples, size_t count, size_t *loads)
{
    const struct adr_task *task = optimiser->task;

    optimiser->busy_shares = (count + task->share - 1) / task->share;
    for (size_t i = 0; i < optimiser->busy_shares; i++) {
        optimiser->shares[i].count = loads[i] = 0;
        optimiser->shares[i].seed =
            adr_hash_mix(adr_hash_pair(adr_hash_pair(optimiser->seed, optimiser->state.step), i));
    }
    while (count) {
        size_t largest = 0, lightest = 0;

        for (size_t i = 1; i < count; i++)
            largest = size_of(task, examples[i]) > size_of(task, examples[largest]) ? i : largest;
        for (size_t i = 1; i < optimiser->busy_shares; i++)
            lightest = loads[i] < loads[lightest] ? i : lightest;
        struct adr_share *share = &optimiser->shares[lightest];

        loads[lightest] += size_of(task, examples[largest]);
        share->examples[share->count++] = examples[largest];
        examples[largest] = examples[--count];
    }
}

static void *work(void *argument)
{
    struct optimiser *optimiser = argument;

    for (size_t i; (i = atomic_fetch_add(&optimiser->next_share, 1)) < optimiser->busy_shares;) {
        struct adr_share *share = &optimiser->shares[i];

        memset(share->gradients, 0, optimiser->task->weight_count * sizeof(float));
        optimiser->task->learn(optimiser->task->context, share);
        adr_arena_reset(&share->arena);
    }
    return NULL;
}

/* Returns the squared length of SUM + PART, which it leaves in SUM. */
ADR_VECTORISED static float add_up(float *restrict sum, const float *restrict part, size_t count)
{
    if (part)
        adr_add_scaled(sum, part, 1, count);
    return adr_dot(sum, sum, count);
}

/* Leaves the sum of the gradients and of the losses with the first share, and returns the length of
 * that gradient. */
static double gather_gradients(struct optimiser *optimiser)
{
    enum { SLICE = 4096 }; /* Summed and measured while it is in the cache. */
    struct adr_share *shares = optimiser->shares;
    size_t started = 0, count = optimiser->task->weight_count;
    double squares = 0;

    optimiser->next_share = 0;
    while (started + 1 < ADR_MIN(optimiser->training->threads, optimiser->busy_shares) &&
           pthread_create(&optimiser->threads[started], NULL, work, optimiser) == 0)
        started++;
    work(optimiser);
    while (started)
        pthread_join(optimiser->threads[--started], NULL);
    for (size_t first = 0; first < count; first += SLICE) {
        float slice_squares = 0;

        for (size_t i = 0; i < optimiser->busy_shares; i++)
            slice_squares =
                add_up(shares->gradients + first, i ? shares[i].gradients + first : NULL,
                       ADR_MIN(SLICE, count - first));
        squares += slice_squares;
    }
    for (size_t i = 1; i < optimiser->busy_shares; i++)
        shares->loss += shares[i].loss;
    return sqrt(squares);
}

/* The floors keep an idle weight's moments from becoming slow denormals. */
ADR_VECTORISED ADR_UNSANITISED static void
adamw(float *restrict weights, const float *restrict gradients, float *restrict means,
      float *restrict squares, size_t count, float scale, float rate, float correction)
{
    for (size_t i = 0; i < count; i++) {
        float gradient = gradients[i] * scale;

        means[i] = MEAN_MEMORY * means[i] + (1 - MEAN_MEMORY) * gradient + 1e-30F;
        squares[i] =
            SQUARE_MEMORY * squares[i] + (1 - SQUARE_MEMORY) * gradient * gradient + 1e-30F;
        weights[i] -=
            rate * (correction * means[i] / (sqrtf(squares[i]) + EPSILON) + DECAY * weights[i]);
    }
}

/* The rate rises to PEAK_RATE and then falls to nothing, both in straight lines. The mean gradient
 * of the COUNT examples is clipped to length one. */
static void take_step(struct optimiser *optimiser, size_t count, double peak_rate, size_t total)
{
    const struct adr_task *task = optimiser->task;
    double length = gather_gradients(optimiser), step = (double)++optimiser->state.step,
           done = (step - 0.5) / (double)total;

    adamw(task->weights, optimiser->shares->gradients, optimiser->moments,
          optimiser->moments + task->weight_count, task->weight_count,
          (float)(1 / fmax((double)count, length)),
          (float)(peak_rate * fmin(done / WARM_UP, (1 - done) / (1 - WARM_UP))),
          (float)(sqrt(1 - pow(SQUARE_MEMORY, step)) / (1 - pow(MEAN_MEMORY, step))));
}

static const char *checkpoint_of(const struct adr_task *task, const struct adr_training *training)
{
    return training->folder ? adr_arena_printf(training->setup.arena, "%s/%s.checkpoint",
                                               training->folder, task->name)
                            : NULL;
}

static int save_checkpoint(const struct optimiser *optimiser, struct adr_error *err)
{
    size_t size = optimiser->task->weight_count * sizeof(float);
    struct adr_buffer file = {0};

    if (!optimiser->checkpoint)
        return 0;
    adr_model_begin(&file, "checkpoint", ADR_STR("{}"));
    adr_model_add(&file, "state", &optimiser->state, sizeof optimiser->state);
    adr_model_add(&file, "weights", optimiser->task->weights, size);
    adr_model_add(&file, "moments", optimiser->moments, 2 * size);
    adr_model_finish(&file);
    int rc = adr_replace_file(optimiser->checkpoint, adr_buffer_str(&file), err);
    adr_buffer_release(&file);
    return rc;
}

/* A checkpoint of other data or settings is passed over. */
static int resume(struct optimiser *optimiser, struct adr_error *err)
{
    size_t size = optimiser->task->weight_count * sizeof(float);
    struct adr_model file = {.path = optimiser->checkpoint};
    struct adr_str bytes;
    struct state state;

    if (!file.path || !adr_file_exists(file.path))
        return 0;
    if (adr_input_slurp(file.path, NULL, optimiser->training->setup.arena, &bytes, err) < 0 ||
        adr_model_parse(&file, "checkpoint", bytes, err) < 0)
        return -1;
    if (adr_model_value(&file, "state", &state, sizeof state, &(struct adr_error){0}) < 0 ||
        state.run != optimiser->state.run)
        return 0;
    optimiser->state = state;
    if (adr_model_value(&file, "weights", optimiser->task->weights, size, err) < 0)
        return -1;
    return adr_model_value(&file, "moments", optimiser->moments, 2 * size, err);
}

static int run_epochs(struct optimiser *optimiser, size_t batch, struct adr_error *err)
{
    struct adr_arena *arena = optimiser->training->setup.arena;
    size_t epochs = (size_t)setting(optimiser, "epochs"), total = 0, step = 0;
    size_t *order = ADR_NEW(arena, size_t, optimiser->task->count),
           *loads = ADR_NEW(arena, size_t, batch);
    char label[64];
    struct adr_progress progress = {.label = label};
    double rate = setting(optimiser, "rate"), recent_loss = 0, recent_count = 0;
    int rc = 0;

    for (size_t epoch = 0; epoch < epochs; epoch++)
        total += (draw(optimiser, epoch, order) + batch - 1) / batch;
    for (size_t epoch = 0; rc == 0 && epoch < epochs; epoch++) {
        size_t drawn = draw(optimiser, epoch, order);

        for (size_t first = 0; rc == 0 && first < drawn; first += batch) {
            size_t count = ADR_MIN(batch, drawn - first);

            if (step++ < optimiser->state.step)
                continue;
            deal(optimiser, order + first, count, loads);
            take_step(optimiser, count, rate, total);
            if (step == total || step % CHECKPOINT_STEPS == 0)
                rc = save_checkpoint(optimiser, err);
            recent_loss = 0.99 * recent_loss + optimiser->shares->loss;
            recent_count = 0.99 * recent_count + (double)count;
            snprintf(label, sizeof label, recent_loss > 0 ? "%s, loss %.2f" : "%s",
                     optimiser->task->name, recent_loss / recent_count);
            adr_progress_show(&progress, step, total);
        }
    }
    adr_progress_clear(&progress);
    return rc;
}

static uint64_t hash_of_run(const struct optimiser *optimiser)
{
    const struct adr_task *task = optimiser->task;
    struct adr_buffer data = adr_training_begin_model(optimiser->training, task->kind);
    uint64_t hash = adr_hash_pair(adr_config_digest(optimiser->training->setup.config, "adrner"),
                                  optimiser->seed);

    return adr_hash_more(
        adr_hash_more(hash, adr_buffer_str(&data)),
        (struct adr_str){(const char *)task->weights, task->weight_count * sizeof(float)});
}

int adr_optimise(const struct adr_task *task, const struct adr_training *training,
                 struct adr_error *err)
{
    struct adr_arena *arena = training->setup.arena;
    struct optimiser optimiser = {task, training, checkpoint_of(task, training),
                                  .seed =
                                      adr_config_whole(training->setup.config, "training.seed")};
    size_t batch = (size_t)setting(&optimiser, "batch"),
           share_count = (batch + task->share - 1) / task->share;

#ifdef M_TOP_PAD
    /* Each step's tape would go back to the system, and cost a quarter of the time to fault in
     * again. */
    mallopt(M_TRIM_THRESHOLD, INT32_MAX);
    mallopt(M_MMAP_MAX, 0);
    mallopt(M_ARENA_MAX, 1);
#endif
    optimiser.state.run = hash_of_run(&optimiser);
    optimiser.moments = ADR_NEW(arena, float, 2 * task->weight_count);
    optimiser.shares = ADR_NEW(arena, struct adr_share, share_count);
    optimiser.threads = ADR_NEW(arena, pthread_t, share_count);
    for (size_t i = 0; i < share_count; i++)
        optimiser.shares[i] = (struct adr_share){
            .examples = ADR_NEW(arena, size_t, batch),
            .dropout = (float)setting(&optimiser, "dropout"),
            .gradients = adr_arena_aligned(arena, task->weight_count, sizeof(float))};
    int rc = resume(&optimiser, err) < 0 ? -1 : run_epochs(&optimiser, batch, err);

    for (size_t i = 0; i < share_count; i++)
        adr_arena_release(&optimiser.shares[i].arena);
    return rc;
}

int adr_task_finish(const struct adr_task *task, const struct adr_training *training,
                    struct adr_buffer *model, struct adr_error *err)
{
    const char *checkpoint = checkpoint_of(task, training);

    if (adr_model_store_add(training->setup.store, task->name, task->kind, model, err) < 0 ||
        (checkpoint && adr_model_store_save(training->setup.store, training->folder, err) < 0))
        return -1;
    if (checkpoint)
        unlink(checkpoint);
    return 0;
}
