/* json.c - files of JSON: adrpipe's records, or an annotation tool's export. formats.h declares
 * these. */
#include "adrconv/exports.h"
#include "adrconv/formats.h"
#include "stream/json_framer.h"

#include "json/reader.h"
#include "json/writer.h"

struct file {
    struct adr_json_framer json;
    bool has_spans;
};

static void survey(struct adr_conversion *conversion, struct adr_str start,
                   struct adr_document *document)
{
    struct file *file = ADR_NEW(conversion->cli->arena, struct file, 1);
    struct adr_str rest = adr_str_trim(start), first_line = {"", 0};
    bool is_json = !rest.size;

    *file = (struct file){adr_json_framer_new(), adr_export_mentions_spans(start)};
    adr_str_cut(&(struct adr_str){rest.data, rest.size}, '\n', &first_line);
    for (struct adr_str line; !is_json && adr_str_cut(&rest, '\n', &line);)
        is_json = adr_str_trim(line).size && adr_is_one_of(adr_str_trim(line).data[0], "{[");
    if (!is_json || memchr(first_line.data, '\0', first_line.size))
        adr_error_set(&document->fault, ADR_FAILURE,
                      "%s: not JSON; unpack it if it is an archive, or name its format with --from",
                      document->input->name);
    bool spans_lines =
        adr_str_starts(first_line, ADR_STR("[")) || adr_str_is(adr_str_trim(first_line), "{");

    document->framer = spans_lines ? &file->json.framer : adr_line_framer(start);
    document->format = file;
}

/* What is converted is a record's gold, or without any, what the stages found. */
static const char *read_record(struct adr_conversion *conversion, struct adr_line *item,
                               struct adr_annotated *annotated)
{
    struct adr_example example;

    if ((item->fault = adr_example_parse(&example, item->text, &conversion->scratch)))
        return NULL;
    struct adr_post *post = example.post;
    bool is_rejected = adr_post_is_marked(post, NULL);

    if (adr_post_is_deletion(post))
        return "deletion";
    if (is_rejected && !adr_config_flag(conversion->config, "keep_all"))
        return "rejected";
    *annotated = (struct adr_annotated){post, .gold = example.gold};
    if (post->fields[ADR_GOLD].data)
        return NULL;
    annotated->gold.found = post->found;
    item->fault = adr_facts_parse(post->fields[ADR_FACTS], post, &annotated->gold.facts);
    if (conversion->writes_records && !is_rejected && !post->found.has_drugs &&
        !post->found.has_events)
        item->fault = "no gold, findings or labels in a form that adrconv(1) lists";
    return NULL;
}

static const char *read_item(struct adr_conversion *conversion, struct adr_line *item,
                             struct adr_annotated *annotated)
{
    enum { GOLD, EVENTS, DRUGS, KEY_COUNT };
    static const struct adr_str KEYS[KEY_COUNT] = {ADR_KEY("gold"), ADR_KEY("events"),
                                                   ADR_KEY("drugs")};
    struct adr_str values[KEY_COUNT];

    if ((item->fault = adr_json_pick(item->text, KEYS, KEY_COUNT, values)))
        return NULL;
    if (adr_json_is_object(values[GOLD]))
        return read_record(conversion, item, annotated);
    struct adr_export export =
        adr_export_parse(item->text, ((const struct file *)item->format)->has_spans,
                         conversion->config, &conversion->scratch);

    if (!export.is_recognised ||
        ((values[EVENTS].data || values[DRUGS].data) && !export.labels.marks_spans))
        return read_record(conversion, item, annotated);
    if (export.is_skipped)
        return "skipped";
    conversion->posts_with_rivals += export.has_rivals;
    item->fault = export.fault ? export.fault
                               : adr_labels_to_gold(&export.labels, conversion->config, annotated,
                                                    &conversion->scratch);
    return NULL;
}

int adr_json_read(struct adr_conversion *conversion, struct adr_error *err)
{
    return adr_conversion_stream(conversion, &(struct adr_item_format){survey, read_item}, err);
}

static void put_list(struct adr_buffer *out, const char *key, struct adr_str list)
{
    adr_json_put_key(out, key);
    adr_json_put_raw(out, list);
}

void adr_gold_write(struct adr_conversion *conversion, const struct adr_annotated *annotated)
{
    struct adr_buffer *out = &conversion->out;
    const struct adr_post *post = annotated->post;
    const struct adr_findings *found = &annotated->gold.found;

    adr_json_open(out, '{');
    adr_json_put_text(out, "id", post->id);
    adr_json_put_text(out, "text", post->text);
    if (annotated->tags)
        put_list(out, "tokens", post->fields[ADR_TOKENS]);
    adr_json_put_key(out, "gold");
    adr_json_open(out, '{');
    if (annotated->gold.has_ae)
        put_list(out, "ae", annotated->gold.ae ? ADR_STR("true") : ADR_STR("false"));
    if (found->has_drugs)
        put_list(out, "drugs", adr_drugs_json(found, post->arena));
    if (found->has_events)
        put_list(out, "events", adr_events_json(found, post->arena));
    if (found->has_relations)
        put_list(out, "relations", adr_relations_json(found->relations, post->arena));
    if (annotated->gold.facts.given)
        put_list(out, "facts", adr_facts_json(&annotated->gold.facts, post->arena));
    if (annotated->tags) {
        put_list(out, "pos", ADR_STR("["));
        for (size_t i = 0; i < post->tokens.count; i++)
            adr_json_put_string(out, annotated->tags[i]);
        adr_buffer_byte(out, ']');
    }
    adr_buffer_add(out, ADR_STR("}}\n"));
}
