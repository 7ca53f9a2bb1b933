#include "encoder/tuning.h"

#include "base/files.h"
#include "base/hash.h"
#include "base/progress.h"
#include "math/simd.h"
#include "stream/text_file.h"

#include <malloc.h>
#include <math.h>
#include <pthread.h>
#include <stdatomic.h>
#include <unistd.h>

enum { CHECKPOINT_STEPS = 200 };
static const double WARM_UP = 0.06, DECAY = 0.01, MAX_GRADIENT = 1;

/* With the adapter, all that a checkpoint holds. */
struct state {
    uint64_t run; /* A hash of the data and the settings. */
    uint64_t step;
    double peak;
    float threshold, unused;
};

struct tuner {
    const struct adr_task *task;
    const struct adr_training *training;
    const char *checkpoint; /* Optional. */
    struct adr_adapter adapter;
    struct adr_transformer transformer;
    struct state state;
    float *memory; /* Adam's two running means, and then the best weights. */
    struct adr_share *shares;
    size_t share_count, busy_shares, seed;
    atomic_size_t next_share;
    pthread_t *threads;
};

static double setting(const struct tuner *tuner, const char *name)
{
    const struct adr_setup *setup = &tuner->training->setup;

    return adr_config_real(setup->config,
                           adr_arena_printf(setup->arena, "%s.%s", tuner->task->section, name));
}

/* The same for a seed and an epoch, so a resumed run draws what the first would have. */
static size_t draw(const struct tuner *tuner, size_t epoch, size_t *order)
{
    uint64_t random = adr_hash_pair(tuner->seed, epoch);
    size_t count = 0;

    adr_random_order(order, tuner->task->count, &random);
    for (size_t i = 0; i < tuner->task->count; i++)
        if (adr_random_unit(&random) < tuner->task->chances[order[i]])
            order[count++] = order[i];
    return count;
}

static void *work(void *argument)
{
    struct tuner *tuner = argument;

    for (size_t i; (i = atomic_fetch_add(&tuner->next_share, 1)) < tuner->busy_shares;) {
        struct adr_share *share = &tuner->shares[i];

        memset(share->gradients.all, 0, share->gradients.count * sizeof(float));
        tuner->task->learn(tuner->task->context, share);
        adr_arena_reset(&share->arena);
    }
    return NULL;
}

/* Leaves the sum of the gradients with the first share. */
static void gather_gradients(struct tuner *tuner, const size_t *examples, size_t count)
{
    size_t size = tuner->task->share, started = 0;

    tuner->busy_shares = (count + size - 1) / size;
    tuner->next_share = 0;
    for (size_t i = 0; i < tuner->busy_shares; i++) {
        tuner->shares[i].examples = examples + i * size;
        tuner->shares[i].count = ADR_MIN(size, count - i * size);
        tuner->shares[i].tape.seed =
            adr_hash_pair(adr_hash_pair(tuner->seed, tuner->state.step), i);
    }
    while (started + 1 < ADR_MIN(tuner->training->threads, tuner->busy_shares) &&
           pthread_create(&tuner->threads[started], NULL, work, tuner) == 0)
        started++;
    work(tuner);
    while (started)
        pthread_join(tuner->threads[--started], NULL);
    for (size_t i = 1; i < tuner->busy_shares; i++)
        adr_add_scaled(tuner->shares->gradients.all, tuner->shares[i].gradients.all, 1,
                       tuner->adapter.count);
}

ADR_VECTORISED static void adamw(float *restrict weights, const float *restrict gradients,
                                 float *restrict means, float *restrict squares, size_t count,
                                 float scale, float rate, float correction)
{
    for (size_t i = 0; i < count; i++) {
        float gradient = gradients[i] * scale;

        means[i] = 0.9F * means[i] + 0.1F * gradient + 1e-30F;
        squares[i] = 0.99F * squares[i] + 0.01F * gradient * gradient + 1e-30F;
        weights[i] -= rate * (correction * means[i] / (sqrtf(squares[i]) + 1e-9F) +
                              (float)DECAY * weights[i]);
    }
}

/* The rate rises to PEAK_RATE and then falls to nothing, both in straight lines. */
static void take_step(struct tuner *tuner, const size_t *examples, size_t count, double peak_rate,
                      size_t total)
{
    const float *gradients = tuner->shares->gradients.all;
    size_t size = tuner->adapter.count;

    gather_gradients(tuner, examples, count);
    double step = (double)++tuner->state.step, done = (step - 0.5) / (double)total,
           length = sqrtf(adr_dot(gradients, gradients, size));

    adamw(tuner->adapter.all, gradients, tuner->memory, tuner->memory + size, size,
          (float)(1 / fmax((double)count, length / MAX_GRADIENT)),
          (float)(peak_rate * fmin(done / WARM_UP, (1 - done) / (1 - WARM_UP))),
          (float)(sqrt(1 - pow(0.99, step)) / (1 - pow(0.9, step))));
}

static int save_checkpoint(const struct tuner *tuner, struct adr_error *err)
{
    struct adr_buffer file = {0};

    if (!tuner->checkpoint)
        return 0;
    adr_model_begin(&file, "checkpoint", ADR_STR("{}"));
    adr_model_add(&file, "state", &tuner->state, sizeof tuner->state);
    adr_model_add(&file, "weights", tuner->adapter.all, tuner->adapter.count * sizeof(float));
    adr_model_add(&file, "memory", tuner->memory, 3 * tuner->adapter.count * sizeof(float));
    adr_model_finish(&file);
    int rc = adr_replace_file(tuner->checkpoint, adr_buffer_str(&file), err);
    adr_buffer_release(&file);
    return rc;
}

/* A checkpoint of other data or settings is passed over. */
static int resume(struct tuner *tuner, struct adr_error *err)
{
    struct adr_model file = {.path = tuner->checkpoint};
    struct adr_str bytes;
    struct state state;

    if (!tuner->checkpoint || !adr_file_exists(tuner->checkpoint))
        return 0;
    if (adr_input_slurp(file.path, NULL, tuner->training->setup.arena, &bytes, err) < 0 ||
        adr_model_parse(&file, "checkpoint", bytes, err) < 0 ||
        adr_model_value(&file, "state", &state, sizeof state, err) < 0)
        return -1;
    if (state.run != tuner->state.run)
        return 0;
    tuner->state = state;
    if (adr_model_value(&file, "weights", tuner->adapter.all, tuner->adapter.count * sizeof(float),
                        err) < 0)
        return -1;
    return adr_model_value(&file, "memory", tuner->memory, 3 * tuner->adapter.count * sizeof(float),
                           err);
}

static void keep_if_best(struct tuner *tuner)
{
    float threshold = 0.5F;
    double merit = tuner->task->validate ? tuner->task->validate(tuner->task->context,
                                                                 &tuner->transformer, &threshold)
                                         : 0;

    if (merit < tuner->state.peak)
        return;
    tuner->state.peak = merit;
    tuner->state.threshold = threshold;
    memcpy(tuner->memory + 2 * tuner->adapter.count, tuner->adapter.all,
           tuner->adapter.count * sizeof(float));
}

static int run_epochs(struct tuner *tuner, struct adr_error *err)
{
    size_t epochs = (size_t)setting(tuner, "epochs"), batch = (size_t)setting(tuner, "batch"),
           total = 0, step = 0;
    size_t *order = ADR_NEW(tuner->training->setup.arena, size_t, tuner->task->count);
    struct adr_progress progress = {.label = tuner->task->name};
    double rate = setting(tuner, "rate");
    int rc = 0;

    for (size_t epoch = 0; epoch < epochs; epoch++)
        total += (draw(tuner, epoch, order) + batch - 1) / batch;
    for (size_t epoch = 0; rc == 0 && epoch < epochs; epoch++) {
        for (size_t first = 0, count = draw(tuner, epoch, order); rc == 0 && first < count;
             first += batch) {
            if (step++ < tuner->state.step)
                continue;
            take_step(tuner, order + first, ADR_MIN(batch, count - first), rate, total);
            if (first + batch >= count && 2 * (epoch + 1) > epochs) /* The early ones never win. */
                keep_if_best(tuner);
            if (first + batch >= count || step % CHECKPOINT_STEPS == 0)
                rc = save_checkpoint(tuner, err);
            adr_progress_show(&progress, step, total);
        }
    }
    adr_progress_clear(&progress);
    return rc;
}

int adr_tune(const struct adr_task *task, const struct adr_base *base,
             const struct adr_kernel *kernel, const struct adr_training *training,
             struct adr_error *err)
{
    const struct adr_setup *setup = &training->setup;
    struct adr_buffer model = adr_training_begin_model(training, task->name);
    struct tuner tuner = {task, training,
                          training->folder ? adr_arena_printf(setup->arena, "%s/%s.checkpoint",
                                                              training->folder, task->name)
                                           : NULL,

                          .seed = adr_config_whole(setup->config, "training.seed")};
    struct adr_adapter_shape shape = {
        base->identity, (uint32_t)setting(&tuner, "rank"), (uint32_t)task->outputs,
        .frozen = (uint32_t)fmin(setting(&tuner, "frozen_layers"), (double)base->depth - 1)};

#ifdef M_TOP_PAD
    /* Each step's tape would go back to the system, and cost a quarter of the time to fault in
     * again. */
    mallopt(M_TRIM_THRESHOLD, INT32_MAX);
    mallopt(M_TOP_PAD, 64 << 20);
#endif
    tuner.state.run = adr_hash_more(
        adr_hash_pair(adr_hash_pair(adr_config_digest(setup->config, "adrner"), tuner.seed),
                      base->identity),
        adr_buffer_str(&model));
    tuner.adapter = adr_adapter_new(base, shape, setup->arena);
    tuner.memory = ADR_NEW(setup->arena, float, 3 * tuner.adapter.count);
    adr_adapter_randomise(&tuner.adapter, base, tuner.seed);
    adr_transformer_calibrate(base, &tuner.adapter, task->sample);
    tuner.transformer = adr_transformer_make(base, &tuner.adapter, kernel, true, setup->arena);
    tuner.share_count = ((size_t)setting(&tuner, "batch") + task->share - 1) / task->share;
    tuner.shares = ADR_NEW(setup->arena, struct adr_share, tuner.share_count);
    tuner.threads = ADR_NEW(setup->arena, pthread_t, tuner.share_count);
    for (size_t i = 0; i < tuner.share_count; i++)
        tuner.shares[i] = (struct adr_share){&tuner.transformer,
                                             .tape = {.dropout = (float)setting(&tuner, "dropout")},
                                             adr_adapter_new(base, shape, setup->arena)};
    int rc = resume(&tuner, err) < 0 ? -1 : run_epochs(&tuner, err);

    for (size_t i = 0; i < tuner.share_count; i++)
        adr_arena_release(&tuner.shares[i].arena);
    if (rc < 0)
        return -1;
    memcpy(tuner.adapter.all, tuner.memory + 2 * tuner.adapter.count,
           tuner.adapter.count * sizeof(float));
    tuner.adapter.shape.threshold = tuner.state.threshold;
    adr_adapter_save(&tuner.adapter, base, &model);
    rc = adr_model_store_add(setup->store, task->name, task->name, &model, err);
    if (rc == 0 && tuner.checkpoint &&
        (rc = adr_model_store_save(setup->store, training->folder, err)) == 0)
        unlink(tuner.checkpoint);
    return rc;
}
