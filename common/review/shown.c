#include "review/shown.h"

#include "text/masking.h"
#include "json/reader.h"

/* PLACES is optional. */
static struct adr_str masked(struct adr_str text, uint32_t *places, struct adr_arena *arena)
{
    struct adr_buffer out = {.arena = arena};

    for (size_t at = 0; at < text.size;) {
        struct adr_mask mask = adr_next_mask(text, at);
        size_t start = out.size;

        adr_buffer_add(&out, adr_str_slice(text, at, mask.start));
        adr_buffer_add(&out, mask.replacement);
        for (size_t i = at; places && i < mask.end; i++)
            places[i] = (uint32_t)(i <= mask.start ? start + i - at : out.size);
        at = mask.end;
    }
    if (places)
        places[text.size] = (uint32_t)out.size;
    return adr_buffer_str(&out);
}

struct adr_shown adr_shown_of(const struct adr_case *found)
{
    const struct adr_post *post = found->post;
    bool names_its_author =
        memchr(post->id.data, '/', post->id.size) || memchr(post->id.data, '@', post->id.size);
    struct adr_shown shown = {
        found, names_its_author ? ADR_STR("") : post->id,
        .source = adr_json_string(adr_post_member(post, "dump"), post->arena),
        .places = adr_arena_alloc(post->arena, post->text.size + 1, sizeof *shown.places)};

    shown.text = masked(post->text, shown.places, post->arena);
    if (!adr_json_index(adr_post_member(post, "count"), &shown.copies))
        shown.copies = 1;
    return shown;
}

struct adr_str adr_shown_span(const struct adr_shown *shown, const struct adr_span *span)
{
    const struct adr_post *post = shown->found->post;

    if (!span->placed)
        return masked(span->text, NULL, post->arena);
    size_t first = (size_t)(span->text.data - post->text.data);

    return adr_str_slice(shown->text, shown->places[first], shown->places[first + span->text.size]);
}

static bool starts_sentence(struct adr_words words, size_t place)
{
    return words.items[place].starts_line ||
           (!words.items[place].glued && adr_word_ends_sentence(&words.items[place - 1]));
}

struct adr_span adr_row_sentence(const struct adr_case *found, const struct adr_case_row *row)
{
    enum { REACH = 40 }; /* Words to either side, where a sentence runs on and on. */
    const struct adr_span *span = row->event.span.placed ? &row->event.span : &row->drug.span;
    size_t first = span->first_word, end = span->end_word;

    if (!span->placed || first >= end)
        return (struct adr_span){0};
    struct adr_words words = adr_post_words(found->post);

    while (first && span->first_word - first < REACH && !starts_sentence(words, first))
        first--;
    while (end < words.count && end - span->end_word < REACH && !starts_sentence(words, end))
        end++;
    return adr_post_span_of_words(found->post, first, end);
}

static bool is_treated_by(const struct adr_findings *findings, const struct adr_event *event,
                          struct adr_str substance)
{
    for (size_t i = 0; i < event->treated_by.count; i++)
        if (event->treated_by.items[i] < findings->drug_count &&
            adr_str_same(findings->drugs[event->treated_by.items[i]].substance, substance))
            return true;
    return false;
}

struct adr_str adr_indication_of(const struct adr_shown *shown, const struct adr_case_row *row,
                                 bool as_written)
{
    const struct adr_post *post = shown->found->post;
    struct adr_buffer names = {.arena = post->arena};
    struct adr_map seen = {.arena = post->arena};

    for (size_t i = 0; i < post->found.event_count; i++) {
        const struct adr_event *event = &post->found.events[i];

        if (event->role != ADR_INDICATION ||
            !is_treated_by(&post->found, event, row->right_substance))
            continue;
        struct adr_str name = (as_written && event->span.text.size) || !event->term.size
                                  ? adr_shown_span(shown, &event->span)
                                  : event->term;

        if (!(*adr_map_at(&seen, adr_hash_folded(name)))++)
            adr_buffer_printf(&names, "%s%.*s", names.size ? "; " : "", ADR_STR_ARG(name));
    }
    return adr_buffer_str(&names);
}

struct adr_str adr_shown_fact(const struct adr_shown *shown, const char *key)
{
    const struct adr_facts *facts = &shown->found->facts;

    for (enum adr_fact fact = 0; facts->given && fact < ADR_FACT_COUNT; fact++) {
        const struct adr_fact_name *name = &adr_fact_names[fact];

        if (!strcmp(name->key, key) && (facts->holds[fact] || name->otherwise))
            return adr_str_of(!facts->holds[fact] ? name->otherwise
                              : name->value       ? name->value
                                                  : "yes");
    }
    for (enum adr_detail detail = 0; detail < ADR_DETAIL_COUNT; detail++)
        if (facts->details[detail].placed && !strcmp(adr_detail_names[detail], key))
            return adr_shown_span(shown, &facts->details[detail]);
    return ADR_STR("");
}

struct adr_list adr_fact_keys(struct adr_arena *arena)
{
    struct adr_list keys = {0};

    for (enum adr_fact fact = 0; fact < ADR_FACT_COUNT; fact++)
        if (!fact || strcmp(adr_fact_names[fact].key, adr_fact_names[fact - 1].key) != 0)
            ADR_APPEND(arena, keys.items, keys.count, adr_fact_names[fact].key);
    for (enum adr_detail detail = 0; detail < ADR_DETAIL_COUNT; detail++)
        ADR_APPEND(arena, keys.items, keys.count, adr_detail_names[detail]);
    return keys;
}
