#include "adrsignal/reference.h"

#include "signal/known.h"
#include "text/utf8.h"
#include "json/writer.h"

#include <math.h>

struct scores {
    double *items; /* IC025; -INFINITY for a control that no post has. */
    size_t count, with_posts;
};

struct scoring {
    struct adr_review *review;
    const struct adr_census *census;
    struct scores positive, negative;
    struct adr_string_map unknown_events;
};

/* A control with several substances or groups has the score of its strongest pair. */
static void score_control(void *context, const struct adr_listed_pair *control)
{
    struct scoring *scoring = context;
    const struct adr_grouping *grouping = &scoring->review->counting.grouping;
    struct scores *scores = control->is_negative ? &scoring->negative : &scoring->positive;
    double best = -INFINITY;

    for (size_t i = 0; i < control->substances.count; i++) {
        for (size_t k = 0; k < control->groups.count; k++) {
            struct adr_fourfold table = adr_census_table(
                scoring->census, control->substances.items[i], control->groups.items[k]);

            if (table.a > 0)
                best = fmax(best, adr_ic_of(table).low);
        }
    }
    if (isinf(best) && (!control->groups.count ||
                        (!grouping->is_users && grouping->level == ADR_PT &&
                         !adr_events_term(grouping->events, control->groups.items[0].name))))
        adr_string_map_at(&scoring->unknown_events, control->event);
    ADR_APPEND(scoring->review->arena, scores->items, scores->count, best);
    scores->with_posts += !isinf(best);
}

static int descending(const void *left, const void *right)
{
    double a = *(const double *)left, b = *(const double *)right;

    return (a < b) - (a > b);
}

struct placements {
    double mean, variance; /* Of the mean. */
};

/* For each of THESE, the share of THOSE that it outranks; a tie counts half. Both are sorted. */
static struct placements placements_of(const double *these, size_t count, const double *those,
                                       size_t other_count)
{
    double sum = 0, squares = 0, n = (double)count;

    for (size_t i = 0, above = 0, not_below = 0; i < count; i++) {
        while (above < other_count && those[above] > these[i])
            above++;
        while (not_below < other_count && those[not_below] >= these[i])
            not_below++;
        double share = 1 - (double)(above + not_below) / 2 / (double)other_count;

        sum += share;
        squares += share * share;
    }
    return (struct placements){sum / n, fmax(squares - sum * sum / n, 0) / (n - 1) / n};
}

/* The interval is that of DeLong, DeLong and Clarke-Pearson (1988). */
static void put_row(const struct scoring *scoring, bool has_all, bool as_csv,
                    struct adr_buffer *out)
{
    static const char *const KEYS[] = {"auc", "auc025", "auc975"};
    const struct scores *positive = &scoring->positive, *negative = &scoring->negative;
    size_t m = has_all ? positive->count : positive->with_posts,
           n = has_all ? negative->count : negative->with_posts;
    struct placements of_positive = placements_of(positive->items, m, negative->items, n),
                      of_negative = placements_of(negative->items, n, positive->items, m);
    double auc = of_positive.mean,
           margin = 1.959963985 * sqrt(of_positive.variance + of_negative.variance);
    const double values[] = {auc, fmax(auc - margin, 0), fmin(auc + margin, 1)};

    adr_buffer_printf(out,
                      as_csv ? "%s,%zu,%zu,%zu,%zu"
                             : "{\"controls\":\"%s\",\"positive\":%zu,\"negative\":%zu,"
                               "\"positive_with_posts\":%zu,\"negative_with_posts\":%zu",
                      has_all ? "all" : "with_posts", m, n, positive->with_posts,
                      negative->with_posts);
    for (size_t i = 0; i < ADR_COUNT(KEYS); i++) {
        if (as_csv)
            adr_buffer_byte(out, ',');
        else
            adr_json_put_key(out, KEYS[i]);
        if (ADR_MIN(m, n) > (i ? 1 : 0))
            adr_buffer_printf(out, "%.4f", values[i]);
        else if (!as_csv)
            adr_buffer_add(out, ADR_STR("null"));
    }
    adr_buffer_add(out, as_csv ? ADR_STR("\n") : ADR_STR("}\n"));
}

int adr_score_reference(struct adr_review *review, const struct adr_census *census, bool as_csv,
                        struct adr_buffer *out, struct adr_error *err)
{
    struct scoring scoring = {review, census, .unknown_events = {.arena = review->arena}};

    if (adr_listed_pairs_read(review->config, "adrsignal.reference", &review->counting.grouping,
                              review->counting.drugs, score_control, &scoring, err) < 0)
        return -1;
    if (!scoring.positive.count || !scoring.negative.count)
        return ADR_MISUSE(err, "--reference needs both positive and negative controls, as 1 and 0 "
                               "in a column 'truth'");
    if (scoring.unknown_events.count)
        ADR_NOTICE(
            review,
            "%zu events of the reference, such as '%s', are neither a term nor a group, so no "
            "post can have them; define them with --groups",
            scoring.unknown_events.count, scoring.unknown_events.entries[0].key.data);
    adr_sort(scoring.positive.items, scoring.positive.count, sizeof(double), descending);
    adr_sort(scoring.negative.items, scoring.negative.count, sizeof(double), descending);
    if (as_csv)
        adr_buffer_printf(out,
                          "%scontrols,positive,negative,positive_with_posts,negative_with_posts,"
                          "auc,auc025,auc975\n",
                          ADR_BOM.data);
    put_row(&scoring, true, as_csv, out);
    put_row(&scoring, false, as_csv, out);
    return 0;
}
