/* rendering.c - from a post's words to the base model's pieces. reader.h declares these. */
#include "encoder/reader.h"
#include "tagging/plain_words.h"
#include "terms/indications.h"

enum hint { NONE, DRUG, EVENT, TREATED_EVENT };
enum { WINDOW = 94 }; /* Pieces. */

int adr_renderer_load(struct adr_renderer *renderer, const struct adr_setup *setup,
                      const struct adr_lexicon *lexicon, struct adr_error *err)
{
    const char *base = adr_config_word(setup->config, "encoder.base");

    renderer->lexicon = lexicon;
    if (!(renderer->base =
              adr_base_open(setup->config, strcmp(base, "auto") ? base : "FacebookAI/roberta-large",
                            setup->arena, err)))
        return -1;
    renderer->window = ADR_MIN(WINDOW, renderer->base->max_length - 2);
    return adr_indications_load(&renderer->indications, setup->config, setup->store, err);
}

/* The model never sees which drug it is, or it would learn which drugs its corpus blamed. It is
 * told instead when an event is what some drug of the post is taken for. */
static uint8_t *hints_of(const struct adr_renderer *renderer, const struct adr_scan *scan,
                         struct adr_arena *arena)
{
    enum { MOST_DRUGS = 32 };
    const struct adr_findings *found = &scan->post->found;
    uint8_t *hints = ADR_NEW(arena, uint8_t, scan->post->words.count);

    for (const struct adr_match *event = scan->events.items;
         event < scan->events.items + scan->events.count; event++) {
        bool treated = false;

        for (size_t i = 0; i < ADR_MIN(found->drug_count, MOST_DRUGS); i++)
            treated |= adr_is_taken_for(&renderer->indications, found->drugs[i].substance,
                                        renderer->lexicon->events->terms[event->entry].name);
        memset(hints + event->first, treated ? TREATED_EVENT : EVENT, event->end - event->first);
    }
    for (const struct adr_drug *drug = found->drugs; drug < found->drugs + found->drug_count;
         drug++)
        for (size_t i = drug->span.first_word; i < drug->span.end_word; i++)
            hints[i] =
                hints[i] && drug->span.end_word - drug->span.first_word == 1 ? hints[i] : DRUG;
    return hints;
}

struct adr_rendering adr_render(const struct adr_renderer *renderer, const struct adr_scan *scan,
                                struct adr_arena *arena)
{
    const struct adr_post *post = scan->post;
    const uint8_t *hints = hints_of(renderer, scan, arena);
    size_t count = post->words.count, *starts = ADR_NEW(arena, size_t, count + 1), word = 0;
    struct adr_buffer text = {.arena = arena};

    if (post->found.drug_count && !post->found.drugs->span.placed)
        adr_buffer_add(&text, ADR_STR(" medication:"));
    for (size_t i = 0; i < count; i++) {
        if (i && hints[i] == DRUG && hints[i - 1] == DRUG) {
            starts[i] = starts[i - 1];
            continue;
        }
        if (!post->words.items[i].glued || hints[i] == DRUG)
            adr_buffer_add(&text, post->words.items[i].starts_line && i &&
                                          !adr_word_ends_sentence(&post->words.items[i - 1])
                                      ? ADR_STR(". ")
                                      : ADR_STR(" "));
        starts[i] = text.size;
        if (hints[i] == DRUG)
            adr_buffer_add(&text, ADR_PLAIN_DRUG);
        else
            adr_add_plain_word(&text, post, i);
    }
    const struct adr_splitter *splitter = &renderer->base->splitter;
    struct adr_subwords subwords = splitter->split(splitter, adr_buffer_str(&text), arena);
    struct adr_rendering rendering = {ADR_NEW(arena, uint32_t, subwords.count),
                                      ADR_NEW(arena, uint8_t, subwords.count), subwords.count,
                                      ADR_NEW(arena, size_t, count)};

    for (size_t i = 0; i < subwords.count; i++) {
        for (; word < count && starts[word] < subwords.items[i].end; word++)
            rendering.by_word[word] = i;
        rendering.ids[i] = subwords.items[i].id;
        rendering.hints[i] = word ? hints[word - 1] : i ? NONE : DRUG;
    }
    for (; word < count; word++) /* WordPiece drops some characters. */
        rendering.by_word[word] = subwords.count - (subwords.count > 0);
    return rendering;
}
