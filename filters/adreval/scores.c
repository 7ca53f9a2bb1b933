/* scores.c - precision, recall and F1 at each level. reports.h declares this. */
#include "adreval/reports.h"
#include "adreval/rows.h"

/* Weighs reports and other posts so that reports make up PREVALENCE of them. */
static void put_precision_at(struct adr_buffer *out, const struct adr_series *series,
                             double prevalence)
{
    struct adr_counts weighed = {0}, by_kind[2] = {{0}}; /* Other posts, reports. */
    double posts[2] = {0};

    for (size_t i = 0; i < series->outcome_count; i++) {
        const struct adr_outcome *outcome = &series->outcomes[i];

        adr_counts_add(&by_kind[outcome->is_report], outcome->counts, (double)outcome->post_count);
        if (outcome->counts.posts > 0)
            posts[outcome->is_report] += (double)outcome->post_count;
    }
    adr_row_share(out, "prevalence", prevalence);
    if (posts[0] == 0 || posts[1] == 0) {
        adr_json_put_key(out, "precision_at_prevalence");
        adr_json_put_raw(out, ADR_STR("null"));
        return;
    }
    adr_counts_add(&weighed, by_kind[0], (1 - prevalence) / posts[0]);
    adr_counts_add(&weighed, by_kind[1], prevalence / posts[1]);
    adr_row_share(out, "precision_at_prevalence", adr_precision(weighed));
}

void adr_report_scores(const struct adr_evaluation *report, const struct adr_level *level)
{
    const struct adr_series *series = &report->runs->series[level - adr_levels];

    if (series->total.posts == 0)
        return;
    adr_row_begin(report->out, "level", adr_str_of(level->name));
    adr_row_scores(report->out, series->total);
    adr_row_share(report->out, "posts", series->total.posts);
    if (report->samples)
        adr_row_interval(report->out,
                         adr_bootstrap_f1(series, report->samples, report->study->arena));
    if (report->prevalence >= 0)
        put_precision_at(report->out, series, report->prevalence);
    adr_row_end(report->out);
}
