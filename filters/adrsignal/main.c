/* adrsignal - count distinct posts for each substance and term, and measure disproportionality. */
#include "cli/visit.h"
#include "signal/census.h"
#include "text/csv.h"
#include "text/spreadsheet.h"
#include "text/utf8.h"

#include "json/reader.h"
#include "json/writer.h"

#include <math.h>
#include <stdio.h>

enum { MAX_COLUMNS = 32 };

static void count_post(void *census, struct adr_post *post, struct adr_batch *batch)
{
    const char *reason = adr_census_add(census, post);

    adr_reasons_add(&batch->tally.dropped, reason ? reason : "counted", 1);
}

static void put_name(struct adr_buffer *out, const char *key, struct adr_str name)
{
    adr_json_put_key(out, key);
    (name.data ? adr_json_put_string : adr_json_put_raw)(out, name.data ? name : ADR_STR("null"));
}

static struct adr_str row_of(const struct adr_signal *signal, const struct adr_config *config,
                             struct adr_arena *arena)
{
    const struct adr_measures *m = &signal->measures;
    const struct {
        const char *key;
        double value;
    } numbers[] = {{"a", signal->table.a},
                   {"b", signal->table.b},
                   {"c", signal->table.c},
                   {"d", signal->table.d},
                   {"expected", m->expected},
                   {"prr", m->prr.value},
                   {"prr025", m->prr.low},
                   {"prr975", m->prr.high},
                   {"ror", m->ror.value},
                   {"ror025", m->ror.low},
                   {"ror975", m->ror.high},
                   {"chi2", m->chi2},
                   {"chi2_yates", m->chi2_yates},
                   {"ic", m->ic.value},
                   {"ic025", m->ic.low},
                   {"ic975", m->ic.high},
                   {"ic025_exact", m->ic_exact_low},
                   {"ic975_exact", m->ic_exact_high},
                   {"uncoded", (double)signal->uncoded}};
    struct adr_buffer out = {.arena = arena};

    adr_json_open(&out, '{');
    if (!adr_config_has(config, "adrsignal.by", "overall"))
        put_name(&out, "period", signal->period);
    put_name(&out, "substance", signal->substance);
    put_name(&out, "term", signal->term);
    if (!adr_config_has(config, "adrsignal.level", "term"))
        put_name(&out, adr_config_word(config, "adrsignal.level"), signal->code);
    for (size_t i = 0; i < ADR_COUNT(numbers); i++) {
        adr_json_put_key(&out, numbers[i].key);
        if (isfinite(numbers[i].value))
            adr_buffer_printf(&out, "%.12g", numbers[i].value);
        else
            adr_json_put_raw(&out, ADR_STR("null"));
    }
    adr_json_put_flag(&out, "signal", signal->is_signal);
    adr_json_put_flag(&out, "known", signal->is_known);
    adr_json_put_flag(&out, "new", signal->is_new);
    adr_json_put_flag(&out, "comparator", signal->has_comparator);
    adr_buffer_add(&out, ADR_STR("}\n"));
    return adr_buffer_str(&out);
}

/* The keys of ROW, or its values, as a row of CSV. */
static void put_csv(struct adr_buffer *out, struct adr_str row, bool keys, struct adr_arena *arena)
{
    struct adr_str cells[MAX_COLUMNS];
    size_t count = 0;

    for (struct adr_json_walk member = adr_json_walk(row); adr_json_next(&member); count++) {
        cells[count] = keys ? member.key : member.value;
        if (adr_json_is_string(cells[count]))
            cells[count] = adr_cell_guard(adr_json_string(cells[count], arena),
                                          adr_str_is(member.key, "\"period\""), arena);
        else if (adr_str_is(cells[count], "null"))
            cells[count].size = 0;
    }
    adr_csv_put_row(out, ',', cells, count);
}

static int print_signals(struct adr_cli *cli, struct adr_signals signals, struct adr_error *err)
{
    struct adr_buffer out = {.arena = cli->arena};
    struct adr_arena scratch = {0};
    bool csv = adr_cli_option(cli, "csv");

    if (csv) {
        adr_buffer_add(&out, ADR_BOM);
        put_csv(&out, row_of(&(struct adr_signal){0}, &cli->config, &scratch), true, &scratch);
    }
    for (size_t i = 0; i < signals.count; i++, adr_arena_reset(&scratch)) {
        struct adr_str row = row_of(&signals.items[i], &cli->config, &scratch);

        if (csv)
            put_csv(&out, row, false, &scratch);
        else
            adr_buffer_add(&out, row);
    }
    adr_arena_release(&scratch);
    return adr_cli_print(adr_buffer_str(&out), err);
}

static int run(struct adr_cli *cli, struct adr_error *err)
{
    struct adr_census *census = adr_census_new(
        &cli->config, adr_period_named(adr_config_word(&cli->config, "adrsignal.by")), &cli->store,
        err);

    if (!census || adr_visit_records(cli, count_post, census, err) < 0)
        return -1;
    struct adr_signals signals = adr_census_signals(census);
    bool has_comparator = false;

    for (size_t i = 0; i < signals.count; i++)
        has_comparator |= signals.items[i].has_comparator;
    if (!signals.count && adr_reasons_get(&cli->stream.tally.dropped, "uncoded") &&
        !adr_config_has(&cli->config, "adrsignal.level", "term"))
        return ADR_MISUSE(
            err,
            "no event is coded at that level; load a hierarchy from adrdict into terms.events");
    if (signals.count && !has_comparator && !adr_cli_option(cli, "quiet"))
        fputs("adrsignal: every post is about the same drug, so there is no comparator: the counts "
              "stand, but the measures mean nothing\n",
              stderr);
    return print_signals(cli, signals, err);
}

int main(int argc, char **argv)
{
    static const struct adr_option OPTIONS[] = {
        {"by", "PERIOD", "overall, day, week or month", "adrsignal.by"},
        {"level", "LEVEL", "term, hlt or soc", "adrsignal.level"},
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
