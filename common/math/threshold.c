#include "math/threshold.h"

#include "base/arena.h"
#include "math/sigmoid.h"

#include <math.h>

static size_t count_positives(struct adr_outcomes outcomes)
{
    size_t positives = 0;

    for (size_t i = 0; i < outcomes.count; i++)
        positives += outcomes.items[i].positive;
    return positives;
}

static double weight_of(struct adr_outcomes outcomes, size_t i)
{
    return outcomes.items[i].positive ? 1 : 1 + outcomes.surplus;
}

double adr_f_score(struct adr_outcomes outcomes, double threshold, double beta)
{
    double gold = (double)(count_positives(outcomes) + outcomes.missed), found = 0, right = 0;

    for (size_t i = 0; i < outcomes.count; i++) {
        found += outcomes.items[i].score > threshold ? weight_of(outcomes, i) : 0;
        right += outcomes.items[i].score > threshold && outcomes.items[i].positive;
    }
    return right > 0 ? (1 + beta * beta) * right / (beta * beta * gold + found) : 0;
}

double adr_threshold_for_f1(struct adr_outcomes outcomes)
{
    enum { STEPS = 40, SMOOTHING = 5 }; /* Steps of 0.1 in log odds, each side of 0. */
    size_t positives = count_positives(outcomes);
    double best = 0.5, peak = 0;

    if (!positives || positives == outcomes.count)
        return best;
    /* Outwards from 0.5, which then wins a tie. */
    for (int i = 0; i <= 2 * STEPS; i++) {
        int step = i % 2 ? -(i + 1) / 2 : i / 2;
        double sum = 0;

        for (int near = step - SMOOTHING; near <= step + SMOOTHING; near++)
            sum += adr_f_score(outcomes, adr_sigmoid(near / 10.0), 1);
        if (sum > peak) {
            peak = sum;
            best = adr_sigmoid(step / 10.0);
        }
    }
    return best;
}

static int highest_first(const void *left, const void *right)
{
    const struct adr_outcome *a = left, *b = right;

    return (a->score < b->score) - (a->score > b->score);
}

double adr_threshold_for_recall(struct adr_outcomes outcomes, double recall)
{
    double wanted = recall * (double)(count_positives(outcomes) + outcomes.missed), passed = 0;

    adr_sort(outcomes.items, outcomes.count, sizeof *outcomes.items, highest_first);
    for (size_t i = 0; i < outcomes.count; i++)
        if (outcomes.items[i].positive && ++passed >= wanted)
            return nextafter(outcomes.items[i].score, 0);
    return -1;
}

double adr_threshold_for_precision(struct adr_outcomes outcomes, double precision)
{
    double found = 0, right = 0, lowest = -1;

    adr_sort(outcomes.items, outcomes.count, sizeof *outcomes.items, highest_first);
    for (size_t i = 0; i < outcomes.count; i++) {
        found += weight_of(outcomes, i);
        right += outcomes.items[i].positive;
        if (right >= precision * found &&
            (i + 1 == outcomes.count || outcomes.items[i + 1].score < outcomes.items[i].score))
            lowest = nextafter(outcomes.items[i].score, 0);
    }
    return lowest;
}
