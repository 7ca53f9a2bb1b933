#include "adrconv/labels.h"

#include "base/string_map.h"

/* The spans, if their offsets count in one way. */
struct placing {
    struct adr_span *spans; /* NULL if some span cannot be placed. */
    size_t token_edges;     /* How many ends of spans are ends of tokens. */
};

/* The code point at each UTF-16 offset; UINT32_MAX between the halves of one. */
static const uint32_t *index_utf16(const struct adr_post *post, size_t *length)
{
    uint32_t *points = ADR_NEW(post->arena, uint32_t, 2 * post->length + 1);

    *length = 0;
    for (uint32_t i = 0; i < post->length; i++) {
        points[(*length)++] = i;
        if (adr_post_byte_at(post, i + 1) - adr_post_byte_at(post, i) == 4)
            points[(*length)++] = UINT32_MAX;
    }
    points[*length] = (uint32_t)post->length;
    return points;
}

/* Label Studio quotes a line break as a backslash and an n. */
static struct adr_str without_blanks(struct adr_str text, struct adr_arena *arena)
{
    struct adr_buffer rest = {.arena = arena};

    for (size_t i = 0; i < text.size; i++)
        if (adr_str_starts(adr_str_from(text, i), ADR_STR("\\n")))
            i++;
        else if (!adr_is_blank(text.data[i]))
            adr_buffer_byte(&rest, text.data[i]);
    return adr_buffer_str(&rest);
}

static bool is_blank_at(const struct adr_post *post, uint32_t code_point)
{
    return adr_is_blank(post->text.data[adr_post_byte_at(post, code_point)]);
}

/* POINTS turns an offset of at most LENGTH into a code point; NULL if it is one already. */
static struct placing place_spans(const struct adr_labels *labels, const struct adr_post *post,
                                  const uint32_t *points, size_t length)
{
    struct placing placing = {.spans = ADR_NEW(post->arena, struct adr_span, labels->span_count)};

    for (size_t i = 0; i < labels->span_count; i++) {
        const struct adr_marked_span *marked = &labels->spans[i];

        if (marked->start >= marked->end || marked->end > length)
            return (struct placing){0};
        uint32_t start = points ? points[marked->start] : (uint32_t)marked->start,
                 end = points ? points[marked->end] : (uint32_t)marked->end;
        if (start == UINT32_MAX || end == UINT32_MAX)
            return (struct placing){0};
        /* A double click selects the space after a word too. */
        while (start < end && is_blank_at(post, end - 1))
            end--;
        while (start < end && is_blank_at(post, start))
            start++;
        if (start == end)
            return (struct placing){0};
        struct adr_span span = placing.spans[i] = adr_post_span(post, start, end);
        if (marked->quote.data && !adr_str_equal(without_blanks(marked->quote, post->arena),
                                                 without_blanks(span.text, post->arena)))
            return (struct placing){0};
        if (span.first_word < span.end_word)
            placing.token_edges += (size_t)(post->tokens.items[span.first_word].start == start) +
                                   (post->tokens.items[span.end_word - 1].end == end);
    }
    return placing;
}

/* A tool that runs in a browser may count an emoji as two. The count that fits the words wins. */
static const char *choose_spans(const struct adr_labels *labels, const struct adr_post *post,
                                const struct adr_span **spans)
{
    size_t unit_count;
    const uint32_t *points = index_utf16(post, &unit_count);
    struct placing by_points = place_spans(labels, post, NULL, post->length),
                   by_units = place_spans(labels, post, points, unit_count);

    *spans = !by_points.spans || by_units.token_edges > by_points.token_edges ? by_units.spans
                                                                              : by_points.spans;
    if (!*spans)
        return "the offsets do not lie within the text, or do not match the annotation's text";
    if (by_points.spans && by_units.spans && by_points.token_edges == by_units.token_edges)
        for (size_t i = 0; i < labels->span_count; i++)
            if (!adr_str_equal(by_points.spans[i].text, by_units.spans[i].text))
                return "the offsets fit whether an emoji counts as one or as two; give each span "
                       "its \"text\"";
    return NULL;
}

static const char *add_spans(const struct adr_labels *labels, const struct adr_config *config,
                             struct adr_annotated *annotated)
{
    struct adr_arena *arena = annotated->post->arena;
    struct adr_entity *entities = ADR_NEW(arena, struct adr_entity, labels->span_count);
    struct adr_string_map by_id = {.arena = arena}; /* A span's place, plus one. */
    const struct adr_span *spans;
    const char *fault = choose_spans(labels, annotated->post, &spans);

    if (fault)
        return fault;
    for (uint32_t i = 0; i < labels->span_count; i++) {
        int type = adr_type_of(config, labels->spans[i].type);
        uint32_t *place = adr_string_map_at(&by_id, labels->spans[i].id);

        if (!type)
            return ADR_NO_SUCH_TYPE;
        entities[i] = adr_annotated_add(annotated, type, spans[i]);
        /* A span with several types is linked as the one that can be in a pair. */
        if (!*place || type == ADR_REACTION || type == ADR_DRUG_TYPE)
            *place = i + 1;
    }
    for (size_t i = 0; i < labels->negated_count; i++) {
        uint32_t place = adr_string_map_get(&by_id, labels->negated[i]);

        if (place)
            adr_annotated_deny(annotated, entities[place - 1]);
    }
    for (size_t i = 0; i < labels->link_count; i++) {
        uint32_t from = adr_string_map_get(&by_id, labels->links[i].from),
                 to = adr_string_map_get(&by_id, labels->links[i].to);

        if (!from || !to)
            return "a relation names a span that is not annotated";
        adr_annotated_relate(annotated, (struct adr_entity[]){entities[from - 1], entities[to - 1]},
                             2);
    }
    adr_annotated_end(annotated);
    return NULL;
}

static const char *add_class(const struct adr_labels *labels, const struct adr_config *config,
                             struct adr_gold *gold)
{
    bool says[2] = {labels->chose_no_class && !gold->ae,
                    gold->ae}; /* That it is no report; that it is one. */

    for (const struct adr_class *class = labels->classes;
         class < labels->classes + labels->class_count; class ++) {
        bool is_report;

        if (adr_is_listed(config, "adrconv.ignore", class->name))
            continue;
        if (!adr_class_of(config, class->name, &is_report))
            return ADR_NO_SUCH_CLASS;
        says[is_report != class->is_rejected] = true;
    }
    if (says[false] && says[true])
        return "the labels say both that this post reports a reaction and that it does not";
    if (says[true] && !gold->ae) /* So its reactions have not been marked. */
        gold->found.has_events = gold->found.has_relations = false;
    gold->has_ae |= says[false] || says[true];
    gold->ae = says[true];
    return gold->has_ae ? NULL : "nobody has annotated this post";
}

const char *adr_labels_to_gold(const struct adr_labels *labels, const struct adr_config *config,
                               struct adr_annotated *annotated, struct adr_arena *arena)
{
    if (!labels->text.data)
        return "cannot tell which key holds the text; call it \"text\"";
    const char *fault = adr_annotated_begin(annotated, labels->id, labels->text, arena);

    if (!fault && (labels->marks_spans || labels->span_count || labels->link_count))
        fault = add_spans(labels, config, annotated);
    return fault ? fault : add_class(labels, config, &annotated->gold);
}
