#include "adrreport/cases.h"

#include "signal/key.h"
#include "terms/events.h"
#include "text/masking.h"

#include "json/reader.h"

/* The text with its masks, and where each of its bytes went. */
struct masked {
    struct adr_str text;
    size_t *places;
};

static struct masked masked_text(struct adr_str text, struct adr_arena *arena)
{
    struct adr_buffer out = {.arena = arena};
    size_t *places = ADR_NEW(arena, size_t, text.size + 1);

    for (size_t at = 0; at < text.size;) {
        struct adr_mask mask = adr_next_mask(text, at);

        for (; at < mask.end; at++) {
            places[at] = out.size;
            adr_buffer_add(&out, at < mask.start    ? adr_str_slice(text, at, at + 1)
                                 : at == mask.start ? mask.replacement
                                                    : ADR_STR(""));
        }
    }
    places[text.size] = out.size;
    return (struct masked){adr_buffer_str(&out), places};
}

/* Highlights SPAN, and returns its masked text. */
static struct adr_str mark(const struct adr_post *post, struct masked masked,
                           const struct adr_span *span, enum adr_highlight highlight,
                           uint8_t *highlights)
{
    if (!span->placed)
        return masked_text(span->text, post->arena).text;
    size_t first = (size_t)(span->text.data - post->text.data), start = masked.places[first],
           end = masked.places[first + span->text.size];

    memset(highlights + start, (int)highlight, end - start);
    return adr_str_slice(masked.text, start, end);
}

struct adr_str adr_row_term(const struct adr_event *event, struct adr_arena *arena)
{
    /* Offsets would differ between copies of a post, and the words may hold a name. */
    return event->term.size
               ? adr_arena_copy(arena, event->term)
               : adr_str_of(adr_arena_printf(arena, "uncoded %08" PRIx32,
                                             (uint32_t)adr_hash_folded(event->span.text)));
}

static struct adr_str either(const struct adr_event *event, enum adr_code name, enum adr_code code,
                             struct adr_arena *arena)
{
    return adr_arena_copy(arena, event->codes[event->codes[name].data ? name : code]);
}

struct adr_case adr_case_of(const struct adr_post *post, const struct adr_map *serious,
                            struct adr_arena *arena)
{
    const struct adr_findings *found = &post->found;
    struct masked masked = masked_text(post->text, post->arena);
    uint8_t *highlights = ADR_NEW(post->arena, uint8_t, masked.text.size);
    bool names_its_author =
        memchr(post->id.data, '/', post->id.size) || memchr(post->id.data, '@', post->id.size);
    struct adr_case shown = {
        adr_post_key(adr_hash(post->id), adr_hash(post->text), arena),
        adr_arena_copy(arena, adr_json_string(post->fields[ADR_CREATED_AT], post->arena)),
        .id = names_its_author ? ADR_STR("") : adr_arena_copy(arena, post->id),
        .text = adr_arena_copy(arena, masked.text),
        .stands_for = adr_arena_copy(arena, adr_post_member(post, "stands_for"))};
    struct adr_map places = {.arena = post->arena};

    if (!adr_json_index(adr_post_member(post, "count"), &shown.copies))
        shown.copies = 1;
    for (const struct adr_relation *pair = found->relations.items;
         pair < found->relations.items + found->relations.count; pair++) {
        const struct adr_drug *drug = &found->drugs[pair->drug];
        const struct adr_event *event = &found->events[pair->event];
        struct adr_case_row row = {
            .substance = adr_arena_copy(arena, drug->substance),
            .term = adr_row_term(event, arena),
            .event = adr_arena_copy(arena,
                                    mark(post, masked, &event->span, ADR_REACTION_RUN, highlights)),
            .hlt = either(event, ADR_HLT_NAME, ADR_HLT, arena),
            .soc = either(event, ADR_SOC_NAME, ADR_SOC, arena),
            .score = pair->score,
            .is_serious = adr_term_set_has(serious, event->term),
            .is_coded = event->term.size > 0,
        };
        *adr_map_at(&places, adr_hash(row.substance)) = 1;
        /* A verdict is kept by substance and term, so a post has one row for each. */
        uint32_t *place =
            adr_map_at(&places, adr_hash_pair(adr_hash(row.substance), adr_term_key(row.term)));

        row.drug = adr_arena_copy(arena, mark(post, masked, &drug->span, ADR_DRUG_RUN, highlights));
        if (!*place) {
            ADR_APPEND(arena, shown.rows, shown.row_count, row);
            *place = (uint32_t)shown.row_count;
        } else if (row.score > shown.rows[*place - 1].score) {
            shown.rows[*place - 1] = row;
        }
        shown.is_serious |= row.is_serious;
    }
    /* A pair names one mention of its drug, which may be in the metadata. */
    for (const struct adr_drug *drug = found->drugs; drug < found->drugs + found->drug_count;
         drug++)
        if (adr_map_get(&places, adr_hash(drug->substance)))
            mark(post, masked, &drug->span, ADR_DRUG_RUN, highlights);
    for (size_t end = 1; end <= masked.text.size; end++)
        if (end == masked.text.size || highlights[end] != highlights[end - 1])
            ADR_APPEND(arena, shown.runs, shown.run_count,
                       (struct adr_run_of_text){end, highlights[end - 1]});
    return shown;
}

static int most_urgent_first(const void *left, const void *right)
{
    const struct adr_case *a = left, *b = right;
    int order = a->is_serious != b->is_serious ? b->is_serious - a->is_serious
                                               : adr_str_compare(b->created_at, a->created_at);

    return order ? order : (a->order > b->order) - (a->order < b->order);
}

void adr_cases_sort(struct adr_cases cases)
{
    for (size_t i = 0; i < cases.count; i++)
        cases.items[i].order = i;
    adr_sort(cases.items, cases.count, sizeof *cases.items, most_urgent_first);
}
