#include "signal/rows.h"

#include "text/csv.h"
#include "text/spreadsheet.h"
#include "text/utf8.h"
#include "json/writer.h"

#include <math.h>

struct writer {
    struct adr_buffer *out;
    enum { JSON, CSV_HEADER, CSV_ROW } form;
    bool has_period, has_products;
    const char *code_key; /* NULL at the level of terms. */
    struct adr_arena scratch;
};

/* As "%.12g" writes it. printf would take most of a run's time. */
static void put_number(struct adr_buffer *out, double number)
{
    static const long double POWERS[] = {1e0L, 1e1L, 1e2L,  1e3L,  1e4L,  1e5L,  1e6L,  1e7L,
                                         1e8L, 1e9L, 1e10L, 1e11L, 1e12L, 1e13L, 1e14L, 1e15L};
    double size = fabs(number);
    size_t decimals = 0;

    if (size >= 1e11 || (size < 1e-4 && size > 0)) {
        adr_buffer_printf(out, "%.12g", number);
        return;
    }
    if (size != floor(size))
        for (decimals = size < 1e3 ? 9 : 0;
             decimals + 1 < ADR_COUNT(POWERS) && size * (double)POWERS[decimals] < 1e11;)
            decimals++;
    uint64_t digits = (uint64_t)llrintl(size * POWERS[decimals]), unit = (uint64_t)POWERS[decimals];
    char *start = adr_buffer_room(out, 2 * ADR_COUNT(POWERS)), *at = start;

    if (number < 0)
        *at++ = '-';
    at = adr_put_digits(at, digits / unit);
    if (digits % unit) {
        char *point = at;

        at = adr_put_digits(at, unit + digits % unit);
        *point = '.';
        while (at[-1] == '0')
            at--;
    }
    out->size += (size_t)(at - start);
}

/* Returns whether the value is to follow. */
static bool start_cell(struct writer *writer, const char *key)
{
    if (writer->form == JSON)
        adr_json_put_key(writer->out, key);
    else if (writer->form == CSV_HEADER)
        adr_buffer_printf(writer->out, "%s,", key);
    return writer->form != CSV_HEADER;
}

static void end_cell(struct writer *writer, struct adr_str rest)
{
    adr_buffer_add(writer->out, rest);
    if (writer->form == CSV_ROW)
        adr_buffer_byte(writer->out, ',');
}

static struct adr_str null_of(const struct writer *writer)
{
    return writer->form == JSON ? ADR_STR("null") : ADR_STR("");
}

static void put_name(struct writer *writer, const char *key, struct adr_str name)
{
    if (!start_cell(writer, key))
        return;
    if (name.data && writer->form == JSON) {
        adr_json_put_string(writer->out, name);
    } else if (name.data) {
        struct adr_str cell = adr_cell_guard(name, !strcmp(key, "period"), &writer->scratch);

        adr_csv_put_row(writer->out, ',', &cell, 1);
        writer->out->size--; /* The line goes on. */
    }
    end_cell(writer, name.data ? ADR_STR("") : null_of(writer));
}

static void put_flag(struct writer *writer, const char *key, bool flag)
{
    if (start_cell(writer, key))
        end_cell(writer, flag ? ADR_STR("true") : ADR_STR("false"));
}

static void put_row(struct writer *writer, const struct adr_signal *signal)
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

    if (writer->form == JSON)
        adr_json_open(writer->out, '{');
    if (writer->has_period)
        put_name(writer, "period", signal->period);
    put_name(writer, "substance", signal->substance);
    put_name(writer, "term", signal->term);
    if (writer->code_key)
        put_name(writer, writer->code_key, signal->code);
    for (size_t i = 0; i < ADR_COUNT(numbers); i++) {
        if (!start_cell(writer, numbers[i].key))
            continue;
        if (isfinite(numbers[i].value))
            put_number(writer->out, numbers[i].value);
        end_cell(writer, isfinite(numbers[i].value) ? ADR_STR("") : null_of(writer));
    }
    put_flag(writer, "signal", signal->is_signal);
    put_flag(writer, "known", signal->is_known);
    put_flag(writer, "new", signal->is_new);
    put_flag(writer, "comparator", signal->has_comparator);
    if (writer->has_products)
        put_flag(writer, "product", signal->is_product);
    writer->out->size -= writer->form != JSON; /* The last comma. */
    adr_buffer_add(writer->out, writer->form == JSON ? ADR_STR("}\n") : ADR_STR("\n"));
}

void adr_write_signals(struct adr_signals signals, const struct adr_config *config, bool as_csv,
                       struct adr_output *output)
{
    const char *level = adr_config_word(config, "adrsignal.level");
    struct writer writer = {&output->text, as_csv ? CSV_HEADER : JSON,
                            !adr_config_has(config, "adrsignal.by", "overall"),
                            adr_config_list(config, "terms.products").count,
                            .code_key = strcmp(level, "term") ? level : NULL};

    if (as_csv) {
        adr_buffer_add(&output->text, ADR_BOM);
        put_row(&writer, &(struct adr_signal){0});
        writer.form = CSV_ROW;
    }
    for (size_t i = 0; i < signals.count; i++, adr_arena_reset(&writer.scratch)) {
        struct adr_signal signal = adr_signal_at(signals, i);

        put_row(&writer, &signal);
        adr_output_drain(output);
    }
    adr_arena_release(&writer.scratch);
}
