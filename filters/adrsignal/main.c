/* adrsignal - count distinct posts for each substance and term, and measure disproportionality. */
#include "adrsignal/reference.h"
#include "cli/visit.h"
#include "review/cases.h"
#include "review/intake.h"
#include "signal/rows.h"

#include <stdio.h>

struct counter {
    struct adr_review review;
    struct adr_census *census;
    struct adr_string_map seen;
};

static const char *count(struct counter *counter, struct adr_post *post)
{
    struct adr_case found = adr_case_of(&counter->review, post);
    struct adr_str pairs = adr_case_pairs(&counter->review, &found);

    if (!pairs.size)
        return post->found.relations.count && found.has_verdict ? "verdict" : "no_pair";
    if (adr_is_seen_again(&counter->seen, post))
        return "repeat";
    return adr_census_add(counter->census, pairs, found.created_at, 1, post->arena) ? "counted"
                                                                                    : "uncoded";
}

static void count_post(void *counter, struct adr_post *post, struct adr_batch *batch)
{
    adr_reasons_add(&batch->tally.dropped, count(counter, post), 1);
}

static int print_signals(struct adr_cli *cli, struct counter *counter, struct adr_error *err)
{
    struct adr_signals signals = adr_census_signals(counter->census);
    bool has_comparator = false, as_csv = adr_cli_option(cli, "csv");
    struct adr_output output;
    int rc = 0;

    for (size_t i = 0; i < signals.count; i++)
        has_comparator |= signals.items[i].has_comparator;
    if (!signals.count && adr_reasons_get(&cli->stream.tally.dropped, "uncoded") &&
        !adr_config_has(&cli->config, "adrsignal.level", "term"))
        return ADR_MISUSE(
            err,
            "no event is coded at that level; load a hierarchy from adrdict into terms.events");
    if (signals.count && !has_comparator && !adr_cli_option(cli, "quiet"))
        ADR_NOTICE(&counter->review,
                   "every post is about the same drug, so there is no comparator: the counts "
                   "stand, but the measures mean nothing");
    adr_output_open(&output, NULL, false, cli->arena);
    if (adr_config_list(&cli->config, "adrsignal.reference").count)
        rc = adr_score_reference(&counter->review, counter->census, as_csv, &output.text, err);
    else
        adr_write_signals(signals, &cli->config, as_csv, &output);
    return adr_output_commit(&output, rc, err);
}

static int count_all(struct adr_cli *cli, struct counter *counter, struct adr_error *err)
{
    enum adr_period period = adr_period_named(adr_config_word(&cli->config, "adrsignal.by"));
    const char *store = adr_cli_option(cli, "verdicts");
    struct adr_review *review = &counter->review;

    if (period && adr_config_list(&cli->config, "adrsignal.reference").count)
        return ADR_MISUSE(err, "--reference scores the overall counts, so it cannot go with --by");
    if (adr_review_open(review, &cli->config, &cli->store, err) < 0 ||
        (store && adr_need_table(adr_take_store(review, store, err), store, true, err) < 0))
        return -1;
    counter->census = adr_census_new(&review->counting, period, cli->arena);
    return adr_db_check(&review->db, adr_visit_records(cli, count_post, counter, err), err);
}

static int run(struct adr_cli *cli, struct adr_error *err)
{
    struct counter counter = {.seen = {.arena = cli->arena}};
    int rc = count_all(cli, &counter, err) < 0 ? -1 : print_signals(cli, &counter, err);

    for (size_t i = 0; i < counter.review.notices.count; i++)
        fprintf(stderr, "adrsignal: %s\n", counter.review.notices.items[i]);
    adr_review_close(&counter.review);
    return rc;
}

int main(int argc, char **argv)
{
    static const struct adr_option OPTIONS[] = {
        {"by", "PERIOD", "overall, day, week or month", "adrsignal.by"},
        {"level", "LEVEL", "term, hlt or soc", "adrsignal.level"},
        {"groups", "FILE", "count by the groups in this table of 'term' and 'group'",
         "adrsignal.groups"},
        {"verdicts", "FILE", "let the verdicts in this store change the counts", NULL},
        {"reference", "FILE", "print the AUC on these controls, instead of the signals",
         "adrsignal.reference"},
        {"known", "FILE", "mark the pairs in this table of 'substance' and 'term'",
         "adrsignal.known"},
        {"csv", NULL, "print CSV instead of lines of JSON", NULL},
        {"quiet", NULL, "say only in the rows that there is no comparator", NULL},
        {0},
    };
    const struct adr_program program = {
        .name = "adrsignal",
        .operands = "[FILE]...",
        .summary =
            "Count posts for each substance and term, and give PRR, ROR, chi-squared and IC.",
        .options = (const struct adr_option *const[]){OPTIONS, NULL},
        .run = run,
    };

    return adr_cli_main(&program, argc, argv);
}
