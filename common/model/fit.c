#include "model/fit.h"

#include "base/map.h"

#include <linear.h>
#include <math.h>

enum { MIN_SAMPLES = 2 };
static const double BIAS_VALUE = 10; /* LIBLINEAR regularises the bias; this makes that slight. */

struct column {
    uint32_t key;
    uint32_t samples[2]; /* Negative, positive. */
    size_t last_sample;  /* Plus one. */
    int index;           /* LIBLINEAR's, from 1; 0 if left out. */
    double scale;
};

struct columns {
    struct adr_map by_key;
    struct column *items;
    size_t count;
    int used;
};

static void count_columns(struct columns *columns, struct adr_samples samples)
{
    for (size_t row = 0; row < samples.count; row++) {
        const struct adr_features *features = &samples.items[row].features;

        for (size_t i = 0; i < features->count; i++) {
            uint32_t *place = adr_map_at(&columns->by_key, features->items[i].key);

            if (!*place) {
                ADR_APPEND(columns->by_key.arena, columns->items, columns->count,
                           (struct column){.key = features->items[i].key});
                *place = (uint32_t)columns->count;
            }
            struct column *column = &columns->items[*place - 1];
            column->samples[samples.items[row].positive] += column->last_sample != row + 1;
            column->last_sample = row + 1;
        }
    }
}

static void choose_columns(struct columns *columns, bool by_ratio)
{
    double totals[2] = {0, 0};

    for (size_t i = 0; i < columns->count; i++) {
        struct column *column = &columns->items[i];

        if (column->samples[0] + column->samples[1] < MIN_SAMPLES)
            continue;
        column->index = ++columns->used;
        totals[0] += column->samples[0] + 1;
        totals[1] += column->samples[1] + 1;
    }
    for (size_t i = 0; i < columns->count; i++) {
        struct column *column = &columns->items[i];
        double ratio =
            (column->samples[1] + 1) / totals[1] / ((column->samples[0] + 1) / totals[0]);

        column->scale = by_ratio ? 0.5 + fabs(log(ratio)) : 1;
    }
}

static int by_index(const void *left, const void *right)
{
    const struct feature_node *a = left, *b = right;

    return a->index != b->index ? a->index - b->index
                                : (a->value > b->value) - (a->value < b->value);
}

static struct feature_node *row_of(const struct columns *columns,
                                   const struct adr_features *features)
{
    struct feature_node *row =
        ADR_NEW(columns->by_key.arena, struct feature_node, features->count + 2);
    size_t count = 0, merged = 0;

    for (size_t i = 0; i < features->count; i++) {
        const struct column *column =
            &columns->items[adr_map_get(&columns->by_key, features->items[i].key) - 1];

        if (column->index)
            row[count++] =
                (struct feature_node){column->index, features->items[i].weight * column->scale};
    }
    adr_sort(row, count, sizeof *row, by_index);
    for (size_t i = 0; i < count; i++) {
        if (merged && row[merged - 1].index == row[i].index)
            row[merged - 1].value += row[i].value;
        else
            row[merged++] = row[i];
    }
    row[merged] = (struct feature_node){columns->used + 1, BIAS_VALUE};
    row[merged + 1].index = -1;
    return row;
}

static void stay_silent(const char *message)
{
    (void)message;
}

static void take_weights(struct adr_logistic *model, const struct model *fitted,
                         const struct columns *columns, struct adr_arena *arena)
{
    struct adr_table_entry *entries = ADR_NEW(arena, struct adr_table_entry, (size_t)columns->used);
    int positive = fitted->label[0] == 1 ? 0 : 1;

    for (const struct column *column = columns->items; column < columns->items + columns->count;
         column++)
        if (column->index)
            entries[column->index - 1] = (struct adr_table_entry){
                column->key, .weight = (float)(get_decfun_coef(fitted, column->index, positive) *
                                               column->scale)};
    model->weights = adr_table_make(entries, (size_t)columns->used, arena);
    model->constants = (struct adr_logistic_constants){get_decfun_bias(fitted, positive), 0.5};
}

int adr_logistic_fit(struct adr_logistic *model, struct adr_samples samples,
                     struct adr_fitting fitting, struct adr_arena *arena, struct adr_error *err)
{
    struct adr_arena scratch = {0};
    struct columns columns = {.by_key = {.arena = &scratch}};
    size_t positives = 0;

    for (size_t i = 0; i < samples.count; i++)
        positives += samples.items[i].positive;
    if (!positives || positives == samples.count)
        return ADR_FAIL(err,
                        "training needs gold of both kinds, and has %zu positive and %zu negative",
                        positives, samples.count - positives);
    count_columns(&columns, samples);
    choose_columns(&columns, fitting.by_ratio);

    struct problem problem = {.l = (int)samples.count,
                              .n = columns.used + 1,
                              .y = ADR_NEW(&scratch, double, samples.count),
                              .x = ADR_NEW(&scratch, struct feature_node *, samples.count),
                              .bias = BIAS_VALUE};
    for (size_t i = 0; i < samples.count; i++) {
        problem.y[i] = samples.items[i].positive ? 1 : -1;
        problem.x[i] = row_of(&columns, &samples.items[i].features);
    }
    set_print_string_function(stay_silent);
    struct model *fitted =
        train(&problem, &(struct parameter){.solver_type = L2R_LR, .eps = 1e-4, .C = fitting.cost});
    take_weights(model, fitted, &columns, arena);
    free_and_destroy_model(&fitted);
    adr_arena_release(&scratch);
    return 0;
}
