#include "adrconv/conversion.h"

#include "stream/text_file.h"
#include "text/utf8.h"

enum { SURVEYED_BYTES = 1 << 20 };

static bool has_unplaced(const struct adr_gold *gold)
{
    const struct adr_findings *found = &gold->found;
    bool unplaced = gold->ae && !found->event_count;

    for (size_t i = 0; i < found->drug_count; i++)
        unplaced |= !found->drugs[i].span.placed;
    for (size_t i = 0; i < found->event_count; i++)
        unplaced |= !found->events[i].span.placed;
    return unplaced;
}

static void write_post(struct adr_conversion *conversion, const struct adr_annotated *annotated)
{
    conversion->unplaced_posts += !conversion->writes_records && has_unplaced(&annotated->gold);
    conversion->write(conversion, annotated);
}

struct streaming {
    struct adr_source source;
    struct adr_conversion *conversion;
    const struct adr_item_format *format;
};

static void open_document(struct adr_source *source, const char *path,
                          struct adr_document *document)
{
    const struct streaming *streaming = (struct streaming *)source;
    struct adr_input *input = adr_input_open(
        path, adr_config_word(streaming->conversion->config, "adrconv.encoding"), &document->fault);

    if (!(document->input = input))
        return;
    streaming->format->survey(streaming->conversion, adr_input_peek(input, SURVEYED_BYTES),
                              document);
    if (document->fault.status) {
        adr_input_close(input);
        document->input = NULL;
    }
}

static void convert_batch(void *context, struct adr_batch *batch)
{
    const struct streaming *streaming = context;
    struct adr_conversion *conversion = streaming->conversion;

    for (struct adr_line *item = batch->lines; item < batch->lines + batch->count; item++) {
        struct adr_annotated annotated;
        const char *left_out = NULL;

        if (adr_utf8_valid(item->text))
            left_out = streaming->format->read(conversion, item, &annotated);
        else
            item->fault = ADR_NOT_UTF8;
        if (item->fault) {
            item->fault = adr_arena_copy(&batch->arena, adr_str_of(item->fault)).data;
        } else if (left_out) {
            adr_reasons_add(&batch->tally.dropped, left_out, 1);
        } else {
            write_post(conversion, &annotated);
            batch->tally.written++;
        }
        adr_arena_reset(&conversion->scratch);
    }
    adr_buffer_add(&batch->out, adr_buffer_str(&conversion->out));
    conversion->out.size = 0;
}

int adr_conversion_stream(struct adr_conversion *conversion, const struct adr_item_format *format,
                          struct adr_error *err)
{
    struct adr_cli *cli = conversion->cli;
    struct streaming streaming = {{.open = open_document}, conversion, format};
    struct adr_job job = {convert_batch, &streaming.source, &streaming, .in_order = true};

    if (adr_stream_run(&cli->stream, cli->operands, cli->operand_count, &job, err) < 0)
        return -1;
    return cli->stream.status == ADR_FAILURE ? ADR_FAIL(err, "some annotations could not be read")
                                             : 0;
}

int adr_conversion_slurp(const struct adr_conversion *conversion, const char *path,
                         struct adr_arena *arena, struct adr_str *text, struct adr_error *err)
{
    if (adr_input_slurp(path, adr_config_word(conversion->config, "adrconv.encoding"), arena, text,
                        err) < 0)
        return -1;
    if (!adr_utf8_valid(*text) || memchr(text->data, '\0', text->size))
        return ADR_FAIL(err, "%s: " ADR_NOT_UTF8, path);
    return 0;
}

int adr_conversion_keep(struct adr_conversion *conversion, const struct adr_annotated *annotated,
                        struct adr_error *err)
{
    write_post(conversion, annotated);
    conversion->cli->stream.tally.read++;
    conversion->cli->stream.tally.written++;
    int rc = adr_cli_print(adr_buffer_str(&conversion->out), err);

    conversion->out.size = 0;
    adr_arena_reset(&conversion->scratch);
    return rc;
}

void adr_conversion_refuse(struct adr_conversion *conversion, const char *path, size_t line,
                           const char *fault)
{
    adr_stream_complain(&conversion->cli->stream, path, line, fault);
    conversion->cli->stream.tally.read++;
    adr_arena_reset(&conversion->scratch);
}
