#include "network/input.h"

#include "terms/indications.h"

enum { MOST_SUBSTANCES = 32, ORDINALS = 4, NEARNESSES = 4, USES = 128 };

/* The rows of the table of hints. */
enum {
    BEGINS_EVENT = 1,
    CONTINUES_EVENT,
    BEGINS_TREATED_EVENT, /* A drug of the post is taken for it. */
    CONTINUES_TREATED_EVENT,
    NAMES_HEADING,
    NAMES_SUBSTANCE, /* Plus which of the post's substances it is. */
    UNDER_HEADING = NAMES_SUBSTANCE + ORDINALS,
    BETWEEN_DRUGS, /* Plus how near the drugs on either side are. */
    TAKEN_FOR = BETWEEN_DRUGS + NEARNESSES * NEARNESSES,
};
_Static_assert(TAKEN_FOR + USES <= ADR_HINT_ROWS, "the table has a row for each hint");

struct substances {
    struct adr_str items[MOST_SUBSTANCES]; /* The first to be named, without repeats. */
    size_t count, headings;
};

int adr_hinter_load(struct adr_hinter *hinter, const struct adr_setup *setup,
                    const struct adr_lexicon *lexicon, struct adr_error *err)
{
    hinter->lexicon = lexicon;
    if (adr_term_set_load(&hinter->classes, setup->config, "terms.classes", setup->arena, err) < 0)
        return -1;
    return adr_indications_load(&hinter->indications, setup->config, setup->store, err);
}

const uint32_t *adr_number_sentences(struct adr_words words, struct adr_arena *arena)
{
    uint32_t *numbers = ADR_NEW(arena, uint32_t, words.count);

    for (size_t i = 1; i < words.count; i++)
        numbers[i] = numbers[i - 1] +
                     (words.items[i].starts_line || (adr_word_ends_sentence(&words.items[i - 1]) &&
                                                     !adr_word_ends_sentence(&words.items[i])));
    return numbers;
}

static size_t place_of(struct substances *substances, struct adr_str substance)
{
    size_t place = 0;

    while (place < substances->count && !adr_str_equal(substances->items[place], substance))
        place++;
    if (place == substances->count && place < MOST_SUBSTANCES)
        substances->items[substances->count++] = substance;
    return place;
}

static struct substances substances_of(const struct adr_findings *found)
{
    struct substances substances = {0};

    for (size_t i = 0; i < found->drug_count; i++)
        if (!found->drugs[i].span.placed)
            place_of(&substances, found->drugs[i].substance);
    substances.headings = substances.count;
    for (size_t i = 0; i < found->drug_count; i++)
        place_of(&substances, found->drugs[i].substance);
    return substances;
}

static uint8_t hint_of_use(const struct adr_hinter *hinter, struct adr_str substance)
{
    uint32_t use = adr_main_indication(&hinter->indications, substance);

    return use ? (uint8_t)(TAKEN_FOR + use % USES) : 0;
}

static void hint_at_events(const struct adr_hinter *hinter, struct adr_matches events,
                           const struct substances *substances, struct adr_input_token *words)
{
    for (size_t e = 0; e < events.count; e++) {
        struct adr_match event = events.items[e];
        bool is_treated = false;

        for (size_t i = 0; i < substances->count; i++)
            is_treated |= adr_is_taken_for(&hinter->indications, substances->items[i],
                                           hinter->lexicon->events->terms[event.entry].name);
        for (size_t i = event.first; i < event.end; i++)
            words[i].hints[ADR_HINT_OF_EVENT] =
                (uint8_t)((is_treated ? BEGINS_TREATED_EVENT : BEGINS_EVENT) + (i > event.first));
    }
}

static void hint_at_drug(const struct adr_hinter *hinter, const struct adr_drug *drug,
                         struct substances *substances, struct adr_input_token *words)
{
    size_t place = place_of(substances, drug->substance);
    bool is_hidden = !adr_term_set_has(&hinter->classes, drug->substance);
    uint8_t use = hint_of_use(hinter, drug->substance);

    for (size_t i = drug->span.first_word; i < drug->span.end_word; i++) /* "#ZoloftWithdrawal" */
        is_hidden &= !words[i].hints[ADR_HINT_OF_EVENT];
    for (size_t i = drug->span.first_word; i < drug->span.end_word; i++) {
        words[i].hints[ADR_HINT_OF_USE] = use;
        words[i].hints[ADR_HINT_OF_DRUGS] =
            (uint8_t)(place < substances->headings
                          ? NAMES_HEADING
                          : NAMES_SUBSTANCE + ADR_MIN(place - substances->headings, ORDINALS - 1));
        if (is_hidden) {
            words[i].kind = ADR_DRUG_TOKEN;
            words[i].word = drug->span.first_word;
        }
    }
}

static uint8_t nearness(size_t words)
{
    return (uint8_t)((words <= 12) + (words <= 60) + (words <= 300));
}

/* A window may hold no drug, and must still know whether one is near. */
static void hint_between_drugs(struct adr_input_token *words, size_t count, bool has_heading)
{
    const size_t never = SIZE_MAX / 2;

    for (size_t i = 0, gap = never; i < count; i++, gap++) {
        uint8_t *hint = &words[i].hints[ADR_HINT_OF_DRUGS];

        if (*hint)
            gap = 0;
        else
            *hint = has_heading ? UNDER_HEADING : (uint8_t)(BETWEEN_DRUGS + nearness(gap));
    }
    for (size_t i = count, gap = never; !has_heading && i-- > 0; gap++) {
        uint8_t *hint = &words[i].hints[ADR_HINT_OF_DRUGS];

        if (*hint < BETWEEN_DRUGS)
            gap = 0;
        else
            *hint = (uint8_t)(*hint + NEARNESSES * nearness(gap));
    }
}

/* Drops the words that are not wanted, and all but the first of a hidden name. */
static size_t keep_tokens(const struct adr_post_input *input, const struct adr_input_token *words,
                          const bool *wanted, struct adr_input_token *tokens)
{
    struct adr_words text = input->scan->post->words;
    size_t count = 0;

    for (uint32_t i = 0; i < text.count; i++) {
        if (words[i].word != i || (wanted && !wanted[input->sentence_of[i]]))
            continue;
        if (count && text.items[i].starts_line &&
            !adr_word_ends_sentence(&text.items[tokens[count - 1].word])) {
            tokens[count] =
                (struct adr_input_token){tokens[count - 1].word, .kind = ADR_BREAK_TOKEN};
            count++;
        }
        tokens[count++] = words[i];
    }
    return count;
}

/* Windows are about equal in size, and end between sentences where they can. */
static size_t size_of_window(const struct adr_post_input *input,
                             const struct adr_input_token *tokens, size_t count, size_t most)
{
    if (count <= most)
        return count;
    size_t even = count / ((count - 1) / most + 1), size = ADR_MIN(most, even + even / 4);

    for (size_t end = size; end > size / 2; end--)
        if (input->sentence_of[tokens[end].word] != input->sentence_of[tokens[end - 1].word])
            return end;
    return size;
}

static void add_windows(struct adr_windows *windows, struct adr_post_input *input,
                        struct adr_input_token heading, const struct adr_input_token *tokens,
                        size_t count, size_t window_size, struct adr_arena *arena)
{
    size_t lead = input->has_heading;

    for (size_t size; count; tokens += size, count -= size) {
        size = size_of_window(input, tokens, count, ADR_MAX(window_size - lead, 1));
        struct adr_input_token *copy = adr_arena_alloc(arena, lead + size, sizeof *copy);

        copy[0] = heading;
        memcpy(copy + lead, tokens, size * sizeof *copy);
        for (size_t i = 0; i < size; i++)
            if (tokens[i].kind != ADR_BREAK_TOKEN)
                input->token_of[tokens[i].word] = (uint32_t)(input->token_count + lead + i);
        ADR_APPEND(arena, windows->items, windows->count,
                   (struct adr_window){input->scan->post, copy, lead + size});
        input->token_count += lead + size;
    }
    windows->token_count += input->token_count;
}

struct adr_post_input adr_input_add(struct adr_windows *windows, const struct adr_hinter *hinter,
                                    const struct adr_scan *scan, const bool *wanted,
                                    size_t window_size, struct adr_arena *arena)
{
    const struct adr_findings *found = &scan->post->found;
    size_t count = scan->post->words.count;
    struct substances substances = substances_of(found);
    struct adr_post_input input = {scan, windows->token_count,
                                   .token_of = ADR_NEW(arena, uint32_t, count),
                                   .sentence_of = adr_number_sentences(scan->post->words, arena),
                                   .has_heading = substances.headings > 0};
    struct adr_input_token *words = ADR_NEW(arena, struct adr_input_token, count),
                           *tokens = adr_arena_alloc(arena, 2 * count, sizeof *tokens),
                           heading = {.kind = ADR_HEADING_TOKEN};

    for (uint32_t i = 0; i < count; i++) {
        words[i].word = i;
        input.token_of[i] = ADR_UNREAD;
    }
    hint_at_events(hinter, scan->events, &substances, words);
    for (size_t i = 0; i < found->drug_count; i++)
        hint_at_drug(hinter, &found->drugs[i], &substances, words);
    hint_between_drugs(words, count, input.has_heading);
    if (input.has_heading) {
        heading.hints[ADR_HINT_OF_DRUGS] = NAMES_HEADING;
        heading.hints[ADR_HINT_OF_USE] = hint_of_use(hinter, substances.items[0]);
    }
    add_windows(windows, &input, heading, tokens, keep_tokens(&input, words, wanted, tokens),
                window_size, arena);
    for (size_t i = 0; i < count; i++)
        input.token_of[i] = input.token_of[words[i].word];
    return input;
}
