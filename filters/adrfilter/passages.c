#include "adrfilter/passages.h"

#include "record/ngrams.h"

static struct adr_words masked(struct adr_words words, struct adr_matches matches,
                               struct adr_str mask, struct adr_arena *arena)
{
    struct adr_word *copy = adr_words_copy(words, arena);

    for (size_t i = 0; i < matches.count; i++)
        adr_words_mask(copy, matches.items[i].first, matches.items[i].end, mask);
    return (struct adr_words){copy, words.count};
}

struct adr_passage adr_passage_of(struct adr_post *post, struct adr_matches drugs,
                                  struct adr_matches events)
{
    struct adr_words words = masked(adr_post_words(post), drugs, ADR_DRUG_MASK, post->arena);

    return (struct adr_passage){words, masked(words, events, ADR_EVENT_MASK, post->arena)};
}

struct adr_passage adr_passage_window(struct adr_passage whole, size_t first, size_t size)
{
    size_t end = ADR_MIN(whole.words.count, first + size);

    return (struct adr_passage){adr_words_slice(whole.words, first, end),
                                adr_words_slice(whole.general, first, end)};
}

static bool has_reaction(const struct adr_findings *gold, size_t first, size_t end)
{
    for (size_t i = 0; i < gold->event_count; i++)
        if (gold->events[i].role == ADR_REACTION && gold->events[i].span.placed &&
            gold->events[i].span.first_word >= first && gold->events[i].span.first_word < end)
            return true;
    return false;
}

struct adr_labelled_passages adr_label_passages(const struct adr_drugs *drugs,
                                                const struct adr_events *events, size_t window,
                                                struct adr_corpus corpus, struct adr_arena *arena)
{
    struct adr_labelled_passages all = {0};

    for (const struct adr_example *example = corpus.items; example < corpus.items + corpus.count;
         example++) {
        struct adr_post post = *example->post;
        size_t count = post.words.count;
        bool is_report;

        if (!adr_gold_verdict(&example->gold, &is_report))
            continue;
        post.arena = arena;
        struct adr_matches named = adr_drugs_find(drugs, post.words, arena);
        struct adr_passage whole =
            adr_passage_of(&post, named, adr_events_find(events, post.words, named, arena));
        size_t windows = is_report && !has_reaction(&example->gold.found, 0, count)
                             ? 1
                             : (count + window - 1) / window;

        for (size_t i = 0; i < windows; i++) {
            size_t first = i * count / windows, end = (i + 1) * count / windows;

            if (!is_report || windows == 1 || has_reaction(&example->gold.found, first, end))
                ADR_APPEND(arena, all.items, all.count,
                           (struct adr_labelled_passage){
                               adr_passage_window(whole, first, end - first), is_report});
        }
    }
    return all;
}
