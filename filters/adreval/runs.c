/* runs.c - reports on several runs: their mean, or each against the first. reports.h declares
 * these. */
#include "adreval/reports.h"
#include "adreval/rows.h"

#include <math.h>

void adr_report_mean(const struct adr_evaluation *report, const struct adr_level *level)
{
    double *f1 = ADR_NEW(report->study->arena, double, report->run_count),
           runs = (double)report->run_count;
    double precision = 0, recall = 0;

    for (size_t i = 0; i < report->run_count; i++) {
        struct adr_counts total = report->runs[i].series[level - adr_levels].total;

        if (total.posts == 0)
            return;
        precision += adr_precision(total) / runs;
        recall += adr_recall(total) / runs;
        f1[i] = adr_f1(total);
    }
    struct adr_interval interval = adr_mean_interval(f1, report->run_count);

    adr_row_begin(report->out, "level", adr_str_of(level->name));
    adr_row_share(report->out, "precision", precision);
    adr_row_share(report->out, "recall", recall);
    adr_row_share(report->out, "f1", (interval.low + interval.high) / 2);
    adr_row_interval(report->out,
                     (struct adr_interval){fmax(interval.low, 0), fmin(interval.high, 1)});
    adr_row_share(report->out, "runs", runs);
    adr_row_end(report->out);
}

void adr_report_comparison(const struct adr_evaluation *report, const struct adr_level *level)
{
    const struct adr_series *first = &report->runs->series[level - adr_levels];

    for (size_t i = 0; first->total.posts > 0 && i < report->run_count; i++) {
        const struct adr_series *series = &report->runs[i].series[level - adr_levels];

        adr_row_begin(report->out, "level", adr_str_of(level->name));
        adr_json_put_text(report->out, "run", report->runs[i].name);
        adr_row_share(report->out, "precision", adr_precision(series->total));
        adr_row_share(report->out, "recall", adr_recall(series->total));
        adr_row_share(report->out, "f1", adr_f1(series->total));
        if (report->samples)
            adr_row_interval(report->out,
                             adr_bootstrap_f1(series, report->samples, report->study->arena));
        adr_row_share(report->out, "difference", adr_f1(series->total) - adr_f1(first->total));
        adr_row_share(report->out, "p",
                      i ? adr_randomisation_test(first, series, report->study->arena) : 1);
        adr_row_end(report->out);
    }
}
