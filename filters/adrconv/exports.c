#include "adrconv/exports.h"

#include "json/reader.h"

struct parser {
    struct adr_export export;
    const struct adr_config *config;
    struct adr_arena *arena;
};

static struct adr_str either(struct adr_str object, const char *name, const char *other_name)
{
    struct adr_str value = adr_json_get(object, name);

    return value.data ? value : adr_json_get(object, other_name);
}

/* A string's text, or a number or flag as it is written. */
static struct adr_str word_of(const struct parser *parser, struct adr_str value)
{
    return adr_json_is_string(value) ? adr_json_string(value, parser->arena) : value;
}

static struct adr_str item_at(struct adr_str list, size_t place)
{
    if (adr_json_is_array(list))
        for (struct adr_json_walk item = adr_json_walk(list); adr_json_next(&item);)
            if (!place--)
                return item.value;
    return (struct adr_str){0};
}

/* Prodigy's spans have no ids, and its relations repeat their offsets. */
static struct adr_str offsets_as_id(const struct parser *parser, struct adr_str span)
{
    size_t start = 0, end = 0;

    adr_json_index(adr_json_get(span, "start"), &start);
    adr_json_index(adr_json_get(span, "end"), &end);
    return adr_str_of(adr_arena_printf(parser->arena, "%zu-%zu", start, end));
}

/* [start, end, type], or an object with offsets and a type. */
static bool is_span(struct adr_str value)
{
    size_t offset;

    if (adr_json_is_array(value))
        return adr_json_index(item_at(value, 1), &offset) && adr_json_is_string(item_at(value, 2));
    return either(value, "start", "start_offset").data && either(value, "label", "labels").data;
}

static void add_span(struct parser *parser, struct adr_str span, struct adr_str id)
{
    struct adr_labels *labels = &parser->export.labels;
    bool is_triple = adr_json_is_array(span);
    struct adr_str type = is_triple ? item_at(span, 2) : either(span, "label", "labels");
    struct adr_marked_span marked = {
        .id = id.data ? id : offsets_as_id(parser, span),
        .quote = adr_json_string(adr_json_get(span, "text"), parser->arena)};

    if (!adr_json_index(is_triple ? item_at(span, 0) : either(span, "start", "start_offset"),
                        &marked.start) ||
        !adr_json_index(is_triple ? item_at(span, 1) : either(span, "end", "end_offset"),
                        &marked.end) ||
        !type.data || (adr_json_is_array(type) && !item_at(type, 0).data)) {
        parser->export.fault = "a span lacks its offsets in the text, or its type";
        return;
    }
    if (!adr_json_is_array(type))
        type = adr_str_of(adr_arena_printf(parser->arena, "[%.*s]", ADR_STR_ARG(type)));
    for (struct adr_json_walk name = adr_json_walk(type); adr_json_next(&name);) {
        marked.type = word_of(parser, name.value);
        ADR_APPEND(parser->arena, labels->spans, labels->span_count, marked);
    }
}

static void add_link(struct parser *parser, struct adr_str relation)
{
    struct adr_labels *labels = &parser->export.labels;
    struct adr_str head = adr_json_get(relation, "head_span");
    struct adr_link link = {adr_json_get(relation, "from_id"), adr_json_get(relation, "to_id")};

    if (head.data)
        link = (struct adr_link){offsets_as_id(parser, head),
                                 offsets_as_id(parser, adr_json_get(relation, "child_span"))};
    if (!adr_is_listed(parser->config, "adrconv.ignore",
                       word_of(parser, either(relation, "label", "type"))) &&
        !adr_is_listed(parser->config, "adrconv.ignore",
                       word_of(parser, item_at(adr_json_get(relation, "labels"), 0))))
        ADR_APPEND(parser->arena, labels->links, labels->link_count, link);
}

/* VALUE is a class, a list of them, or an object that scores each as spaCy's "cats" does. */
static void add_classes(struct parser *parser, struct adr_str value, bool is_rejected)
{
    struct adr_labels *labels = &parser->export.labels;

    if (!adr_json_is_array(value) && !adr_json_is_object(value))
        ADR_APPEND(parser->arena, labels->classes, labels->class_count,
                   (struct adr_class){word_of(parser, value), is_rejected});
    else
        for (struct adr_json_walk item = adr_json_walk(value); adr_json_next(&item);)
            ADR_APPEND(parser->arena, labels->classes, labels->class_count,
                       (struct adr_class){word_of(parser, item.key.data ? item.key : item.value),
                                          item.key.data ? adr_str_among(item.value, "0 0.0 false")
                                                        : is_rejected});
}

/* One entry of a Label Studio annotation. A choice with offsets is about the span of its id. */
static void add_result(struct parser *parser, struct adr_str result)
{
    struct adr_labels *labels = &parser->export.labels;
    struct adr_str type = word_of(parser, adr_json_get(result, "type")),
                   id = adr_json_get(result, "id"), value = adr_json_get(result, "value"),
                   choices = adr_json_get(value, "choices");

    if (adr_str_is(type, "labels")) {
        add_span(parser, value, id);
    } else if (adr_str_is(type, "relation")) {
        add_link(parser, result);
    } else if (choices.data && !adr_json_get(value, "start").data) {
        add_classes(parser, choices, false);
    } else if (choices.data) {
        for (struct adr_json_walk choice = adr_json_walk(choices); adr_json_next(&choice);)
            if (adr_is_listed(parser->config, "adrconv.negations", word_of(parser, choice.value)))
                ADR_APPEND(parser->arena, labels->negated, labels->negated_count, id);
    } else if (!adr_str_among(type, "textarea rating number datetime")) {
        parser->export.fault = "a result that is not labels on plain text, choices or a relation";
    }
}

/* Of a Label Studio task's annotations: the ground truth, or else the last. */
static struct adr_str choose_annotation(struct parser *parser, struct adr_str annotations)
{
    struct adr_str chosen = {0};
    bool is_cancelled = false;

    for (struct adr_json_walk item = adr_json_walk(annotations); adr_json_next(&item);) {
        if (adr_str_is(either(item.value, "was_cancelled", "skipped"), "true")) {
            is_cancelled = true;
        } else if (adr_str_is(adr_json_get(item.value, "ground_truth"), "true")) {
            parser->export.has_rivals = false;
            return item.value;
        } else {
            parser->export.has_rivals = chosen.data != NULL;
            chosen = item.value;
        }
    }
    parser->export.is_skipped = is_cancelled && !chosen.data;
    return chosen;
}

/* Whether STRING has the words of every span that quotes them; without any, several words. */
static bool may_be_text(const struct adr_labels *labels, struct adr_str string)
{
    bool is_quoted = false;

    for (const struct adr_marked_span *span = labels->spans;
         span < labels->spans + labels->span_count; span++) {
        struct adr_str first_line = {"", 0};

        adr_str_cut(&(struct adr_str){span->quote.data, span->quote.size}, '\\', &first_line);
        is_quoted |= first_line.size > 0;
        if (string.size < span->end ||
            !memmem(string.data, string.size, first_line.data, first_line.size))
            return false;
    }
    return is_quoted || memchr(string.data, ' ', string.size);
}

/* Label Studio's users name the text as they like. Absent if that leaves doubt. */
static struct adr_str find_text(const struct parser *parser, struct adr_str data)
{
    struct adr_str text = adr_json_string(either(data, "text", "data"), parser->arena);
    size_t fitting = 0;

    if (text.data)
        return text;
    for (struct adr_json_walk member = adr_json_walk(data); adr_json_next(&member);) {
        struct adr_str value = adr_json_string(member.value, parser->arena);

        if (value.data && may_be_text(&parser->export.labels, value)) {
            text = value;
            fitting++;
        }
    }
    return fitting == 1 ? text : (struct adr_str){0};
}

static bool is_task(struct adr_str data, struct adr_str annotations)
{
    return adr_json_is_object(data) && (!annotations.data || adr_json_is_array(annotations));
}

/* Doccano, Prodigy and Label Studio's short form put the labels beside the text. */
static void add_member(struct parser *parser, struct adr_str key, struct adr_str value,
                       bool is_rejected)
{
    struct adr_str first = item_at(value, 0);
    bool is_empty = adr_json_is_array(value) && !first.size;

    if (is_span(first) || (adr_str_among(key, "spans entities") && adr_json_is_array(value))) {
        parser->export.labels.marks_spans = true;
        for (struct adr_json_walk span = adr_json_walk(value); adr_json_next(&span);)
            add_span(parser, span.value,
                     adr_json_get(span.value, "start_offset").data ? adr_json_get(span.value, "id")
                                                                   : (struct adr_str){0});
    } else if (adr_str_among(key, "label labels annotations") && is_empty) {
        parser->export.labels.marks_spans = true;
    } else if (adr_str_among(key, "label labels class cats accept") && !adr_str_is(value, "null")) {
        add_classes(parser, value, is_rejected);
        parser->export.labels.chose_no_class |= is_empty && adr_str_is(key, "accept");
    } else if (adr_str_is(key, "relations")) {
        for (struct adr_json_walk relation = adr_json_walk(value); adr_json_next(&relation);)
            add_link(parser, relation.value);
    }
}

struct adr_export adr_export_parse(struct adr_str object, bool file_has_spans,
                                   const struct adr_config *config, struct adr_arena *arena)
{
    struct parser parser = {.config = config, .arena = arena};
    struct adr_export *export = &parser.export;
    struct adr_labels *labels = &export->labels;
    struct adr_str data = adr_json_get(object, "data"),
                   annotations = either(object, "annotations", "completions"),
                   answer = word_of(&parser, adr_json_get(object, "answer"));
    bool is_answered = adr_str_among(answer, "accept reject ignore"),
         is_rejected = adr_str_is(answer, "reject");

    if (is_task(data, annotations)) {
        struct adr_str chosen = choose_annotation(&parser, annotations);

        for (struct adr_json_walk result = adr_json_walk(adr_json_get(chosen, "result"));
             adr_json_next(&result);)
            add_result(&parser, result.value);
        labels->marks_spans = chosen.data && file_has_spans;
        export->is_recognised = annotations.data != NULL;
    } else {
        data = object;
        for (struct adr_json_walk member = adr_json_walk(object); adr_json_next(&member);)
            add_member(&parser, adr_json_string(member.key, arena), member.value, is_rejected);
        /* These two tools leave out the list of spans when it is empty. */
        if (adr_json_get(object, "annotation_id").data ||
            (is_answered && !labels->class_count && !labels->chose_no_class))
            labels->marks_spans |=
                file_has_spans || adr_str_among(word_of(&parser, adr_json_get(object, "_view_id")),
                                                "ner_manual spans_manual relations");
        export->is_skipped = adr_str_is(answer, "ignore") ||
                             (is_rejected && (labels->marks_spans || labels->class_count != 1));
        if (adr_str_is(adr_json_get(object, "_view_id"), "\"ner\""))
            export->fault = "a yes or no on one span does not say what else the post has";
        export->is_recognised = is_answered || labels->marks_spans || labels->class_count;
    }
    labels->text = find_text(&parser, data);
    labels->id = adr_id_of(adr_json_get(data, "id"), arena);
    if (!labels->id.data)
        labels->id = adr_id_of(adr_json_get(adr_json_get(data, "meta"), "id"), arena);
    if (!labels->id.data)
        labels->id = adr_id_of(adr_json_get(object, "id"), arena);
    return *export;
}

bool adr_export_mentions_spans(struct adr_str text)
{
    for (const char *const *key = (const char *const[]){"\"labels\":", "\"spans\":", NULL}; *key;
         key++)
        if (memmem(text.data, text.size, *key, strlen(*key)))
            return true;
    return false;
}
