/* scores.c - precision, recall and F1 at each level. reports.h declares this. */
#include "adreval/reports.h"
#include "adreval/rows.h"

/* Weighs reports and other posts so that reports make up PREVALENCE of them. */
static void put_precision_at(struct adr_buffer *out, const struct adr_counts by_kind[2],
                             const double posts[2], double prevalence)
{
    struct adr_counts weighed = {0};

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
    struct adr_counts total = {0}, by_kind[2] = {{0}}; /* Other posts, reports. */
    double posts[2] = {0};

    for (size_t i = 0; i < report->study->gold.count; i++) {
        const struct adr_joined_post *joined = &report->cases[i];
        struct adr_counts counts = adr_level_count_case(level, report->study, joined);

        adr_counts_add(&total, counts, 1);
        adr_counts_add(&by_kind[joined->gold.flagged], counts, 1);
        posts[joined->gold.flagged] += counts.posts > 0;
    }
    if (total.posts == 0)
        return;
    adr_row_begin(report->out, "level", adr_str_of(level->name));
    adr_row_scores(report->out, total);
    adr_row_share(report->out, "posts", total.posts);
    if (report->samples)
        adr_row_interval(report->out,
                         adr_bootstrap_f1(adr_series_of(level, report->study, report->cases),
                                          report->samples, report->study->arena));
    if (report->prevalence >= 0)
        put_precision_at(report->out, by_kind, posts, report->prevalence);
    adr_row_end(report->out);
}
