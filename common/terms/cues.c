#include "terms/cues.h"

#include "terms/dictionary.h"
#include "text/english.h"

struct loader {
    struct adr_phrases *cues;
    struct adr_error *err;
    bool failed;
};

static uint32_t add_kind(void *context, const struct adr_tsv *row)
{
    static const char *const KINDS[ADR_CUE_COUNT] = {
        "none",  "negation", "hypothetical", "purpose",  "benefit", "resolved",
        "cause", "worse",    "reaction",     "stopping", "advert",  "contrast"};
    struct loader *loader = context;

    for (uint32_t cue = 0; cue < ADR_CUE_COUNT; cue++)
        if (adr_str_among(row->cells[0], KINDS[cue]))
            return cue;
    loader->failed = ADR_TSV_FAULT(row, loader->err, "no such cue; adrpipe-config(5) lists them");
    return ADR_NO_CUE;
}

static void add_name(void *context, struct adr_words name, uint32_t cue)
{
    adr_phrases_add(((struct loader *)context)->cues, name, cue);
}

const struct adr_phrases *adr_cues_load(const struct adr_config *config, struct adr_arena *arena,
                                        struct adr_error *err)
{
    struct loader loader = {ADR_NEW(arena, struct adr_phrases, 1), err, false};
    const struct adr_dictionary_reader reader = {
        "cue name names", false, add_kind, add_name, &loader, .names = &loader.cues->nodes};
    const struct adr_matching *matching = adr_matching_load(config, arena, err);

    if (!matching)
        return NULL;
    *loader.cues = adr_loose_phrases(matching, arena);
    if (adr_dictionaries_read(&reader, config, (const char *[]){NULL}, "terms.cues", arena, err) <
        0)
        return NULL;
    return loader.failed ? NULL : loader.cues;
}

const uint8_t *adr_cues_mark(const struct adr_phrases *cues, struct adr_words words,
                             const struct adr_findings *found, struct adr_arena *arena)
{
    struct adr_matches matches = adr_phrases_find(cues, words, arena);
    uint8_t *marks = ADR_NEW(arena, uint8_t, words.count);

    adr_matches_resolve(&matches, words, arena);
    for (size_t i = 0; i < matches.count; i++) {
        struct adr_match match = matches.items[i];

        memset(marks + match.first, (int)match.entry, match.end - match.first);
    }
    for (size_t i = 0; i < found->event_count; i++) {
        const struct adr_span *span = &found->events[i].span;

        memset(marks + span->first_word, ADR_NO_CUE, span->end_word - span->first_word);
    }
    return marks;
}

/* Walks outwards from the word at START, by STEP. */
static void look(const uint8_t *marks, struct adr_words words, size_t start, int step,
                 struct adr_nearby_cue found[2])
{
    size_t count = 0;
    enum adr_cue previous = ADR_NO_CUE;

    /* Stepping back from 0 wraps round, and so ends the loop too. */
    for (size_t at = start, distance = 0;
         at < words.count && distance < ADR_ENGLISH_CUE_REACH && count < 2;
         at += (size_t)step, distance++) {
        if (adr_word_ends_sentence(&words.items[at]) || marks[at] == ADR_CONTRAST ||
            (at + (step < 0) < words.count && words.items[at + (step < 0)].starts_line))
            break;
        if (marks[at] && marks[at] != previous)
            found[count++] = (struct adr_nearby_cue){marks[at], distance};
        previous = marks[at];
    }
}

struct adr_context adr_cues_around(const uint8_t *marks, struct adr_words words,
                                   const struct adr_span *span)
{
    struct adr_context context = {0};

    if (!span->placed)
        return context;
    look(marks, words, (size_t)span->first_word - 1, -1, context.before);
    look(marks, words, span->end_word, 1, context.after);
    for (size_t at = span->end_word;
         at < ADR_MIN(words.count, span->end_word + ADR_ENGLISH_QUESTION_REACH); at++) {
        const struct adr_word *word = &words.items[at];

        if (word->starts_line || adr_word_ends_sentence(word)) {
            context.in_question = memchr(word->text.data, '?', word->text.size);
            break;
        }
    }
    return context;
}

enum adr_role adr_context_role(const struct adr_context *context)
{
    struct adr_nearby_cue nearest = context->before[0], further = context->before[1];

    if (nearest.cue == ADR_NEGATION && nearest.distance <= ADR_ENGLISH_CUE_CLOSE)
        return ADR_OTHER;
    if (nearest.cue == ADR_CAUSE && further.cue == ADR_NEGATION &&
        further.distance <= nearest.distance + ADR_ENGLISH_CUE_CLOSE + 1)
        return ADR_OTHER;
    if (nearest.cue == ADR_HYPOTHETICAL || further.cue == ADR_HYPOTHETICAL)
        return ADR_OTHER;
    if (context->after[0].cue == ADR_WORSE)
        return ADR_REACTION;
    if (((nearest.cue == ADR_PURPOSE || nearest.cue == ADR_BENEFIT) &&
         nearest.distance <= ADR_ENGLISH_CUE_CLOSE) ||
        (context->after[0].cue == ADR_RESOLVED &&
         context->after[0].distance <= ADR_ENGLISH_CUE_CLOSE))
        return ADR_INDICATION;
    return context->in_question && nearest.cue == ADR_CAUSE ? ADR_OTHER : ADR_REACTION;
}
