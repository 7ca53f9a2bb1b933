/* annotated.c - building gold, and writing it as a record. formats.h declares these. */
#include "adrconv/formats.h"
#include "text/utf8.h"

#include "stream/text_file.h"
#include "json/writer.h"

const char *const adr_type_names[ADR_IGNORED_TYPE] = {"ADR", "ADR", "Indication", "Other", "Drug"};

int adr_type_of(const struct adr_conversion *conversion, struct adr_str name)
{
    static const char *const KEYS[] = {
        NULL,           "adrconv.adr",   "adrconv.indication", "adrconv.other",
        "adrconv.drug", "adrconv.ignore"};

    for (int type = ADR_IGNORED_TYPE; type > 0; type--) {
        struct adr_list names = adr_config_list(&conversion->cli->config, KEYS[type]);

        for (size_t i = 0; i < names.count; i++)
            if (adr_str_same(name, adr_str_of(names.items[i])))
                return type;
    }
    return ADR_UNKNOWN_TYPE;
}

int adr_conversion_slurp(struct adr_conversion *conversion, const char *path, struct adr_str *text,
                         struct adr_error *err)
{
    if (adr_input_slurp(path, adr_config_word(&conversion->cli->config, "adrconv.encoding"),
                        conversion->arena, text, err) < 0)
        return -1;
    if (!adr_utf8_valid(*text) || memchr(text->data, '\0', text->size))
        return ADR_FAIL(err, "%s: not UTF-8; name its encoding, as in --encoding windows-1252",
                        path);
    return 0;
}

const char *adr_annotated_begin(struct adr_annotated *annotated, struct adr_str id,
                                struct adr_str text, struct adr_arena *arena)
{
    struct adr_post *post = ADR_NEW(arena, struct adr_post, 1);

    *post = (struct adr_post){.arena = arena, .text = text};
    *annotated = (struct adr_annotated){.post = post};
    if (!adr_utf8_valid(id) || !adr_utf8_valid(text))
        return "not valid UTF-8";
    adr_post_set_text(post, ADR_ID, id);
    return adr_post_complete(post);
}

size_t adr_annotated_add(struct adr_annotated *annotated, int type, struct adr_span span)
{
    struct adr_findings *found = &annotated->gold.found;

    if (type == ADR_DRUG_TYPE) {
        ADR_APPEND(annotated->post->arena, found->drugs, found->drug_count,
                   (struct adr_drug){.span = span});
        found->has_drugs = true;
        return found->drug_count - 1;
    }
    ADR_APPEND(annotated->post->arena, found->events, found->event_count,
               (struct adr_event){.span = span, .role = (enum adr_role)type});
    annotated->gold.ae |= type == ADR_REACTION;
    annotated->gold.has_ae = found->has_events = true;
    return found->event_count - 1;
}

void adr_conversion_keep(struct adr_conversion *conversion, struct adr_annotated annotated)
{
    ADR_APPEND(conversion->arena, conversion->items, conversion->count, annotated);
    conversion->cli->stream.tally.read++;
}

void adr_conversion_refuse(struct adr_conversion *conversion, const char *path, size_t line,
                           const char *fault)
{
    adr_stream_complain(&conversion->cli->stream, path, line, fault);
    conversion->cli->stream.tally.read++;
}

static void put_list(struct adr_buffer *out, const char *key, struct adr_str list)
{
    adr_json_put_key(out, key);
    adr_json_put_raw(out, list);
}

void adr_gold_write(const struct adr_annotated *annotated, struct adr_buffer *out)
{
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
    if (annotated->tags) {
        put_list(out, "pos", ADR_STR("["));
        for (size_t i = 0; i < post->tokens.count; i++)
            adr_json_put_string(out, annotated->tags[i]);
        adr_buffer_byte(out, ']');
    }
    adr_buffer_add(out, ADR_STR("}}\n"));
}
