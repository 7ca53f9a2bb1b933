#include "stream/tally.h"

#include "json/writer.h"

#include <assert.h>

/* Kept in order of name, so that the totals do not depend on how the input was batched. */
void adr_reasons_add(struct adr_reasons *reasons, const char *name, uint64_t count)
{
    size_t at = 0;

    while (at < reasons->count && strcmp(reasons->items[at].name, name) < 0)
        at++;
    if (at == reasons->count || strcmp(reasons->items[at].name, name) != 0) {
        assert(reasons->count < ADR_COUNT(reasons->items));
        for (size_t i = reasons->count++; i > at; i--)
            reasons->items[i] = reasons->items[i - 1];
        reasons->items[at].name = name;
        reasons->items[at].count = 0;
    }
    reasons->items[at].count += count;
}

uint64_t adr_reasons_get(const struct adr_reasons *reasons, const char *name)
{
    for (size_t i = 0; i < reasons->count; i++)
        if (!strcmp(reasons->items[i].name, name))
            return reasons->items[i].count;
    return 0;
}

static void add_reasons(struct adr_reasons *total, const struct adr_reasons *part)
{
    for (size_t i = 0; i < part->count; i++)
        adr_reasons_add(total, part->items[i].name, part->items[i].count);
}

void adr_tally_add(struct adr_tally *total, const struct adr_tally *part)
{
    total->read += part->read;
    total->written += part->written;
    total->damaged_files += part->damaged_files;
    add_reasons(&total->dropped, &part->dropped);
    add_reasons(&total->noted, &part->noted);
}

static void write_reasons(struct adr_buffer *out, const char *key,
                          const struct adr_reasons *reasons)
{
    adr_json_put_key(out, key);
    adr_json_open(out, '{');
    for (size_t i = 0; i < reasons->count; i++)
        adr_json_put_number(out, reasons->items[i].name, reasons->items[i].count);
    adr_buffer_byte(out, '}');
}

void adr_tally_write(const struct adr_tally *tally, struct adr_buffer *out)
{
    adr_json_put_number(out, "read", tally->read);
    adr_json_put_number(out, "written", tally->written);
    write_reasons(out, "dropped", &tally->dropped);
    write_reasons(out, "noted", &tally->noted);
    adr_json_put_number(out, "damaged_files", tally->damaged_files);
    adr_json_put_number(out, "skipped_files", tally->skipped_files);
}
