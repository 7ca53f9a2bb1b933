#include "network/soft_labels.h"

#include "math/simd.h"
#include "network/verdicts.h"
#include "json/reader.h"
#include "json/writer.h"

static const float LEAST_WRITTEN = 0.002F;

static void put_scores(struct adr_buffer *out, const float *scores, size_t count)
{
    for (size_t i = 0; i < count; i++)
        adr_json_put_score(out, scores[i]);
}

static void put_choice(struct adr_buffer *out, struct adr_str name, float probability)
{
    if (probability < LEAST_WRITTEN)
        return;
    adr_json_open(out, '[');
    adr_json_put_string(out, name);
    adr_json_put_score(out, probability);
    adr_buffer_byte(out, ']');
}

static void put_words(struct adr_buffer *out, const struct adr_reading *reading)
{
    adr_json_put_key(out, "tokens");
    adr_json_open(out, '[');
    for (size_t word = 0; word < reading->input->scan->post->words.count; word++) {
        const float *answers = reading->words[word] + 1; /* "Outside" is what the tags leave. */

        if (adr_sum(answers, ADR_WORD_ANSWERS - 1) < LEAST_WRITTEN)
            continue;
        adr_json_open(out, '[');
        adr_json_put_count(out, word);
        put_scores(out, answers, ADR_WORD_ANSWERS - 1);
        adr_buffer_byte(out, ']');
    }
    adr_buffer_byte(out, ']');
}

static void put_event(struct adr_buffer *out, const struct adr_reading *reading,
                      const struct adr_verdict *verdict)
{
    const struct adr_events *events = reading->network->hinter.lexicon->events;
    const struct adr_drug *drugs = reading->input->scan->post->found.drugs;

    adr_json_open(out, '{');
    adr_json_put_key(out, "span");
    adr_json_open(out, '[');
    adr_json_put_count(out, verdict->span.first_word);
    adr_json_put_count(out, verdict->span.end_word);
    put_scores(out,
               (const float[]){ADR_MIN(1, verdict->reaction + verdict->indication),
                               verdict->two_terms, verdict->two_drugs},
               3);
    adr_buffer_byte(out, ']');
    adr_json_put_key(out, "terms");
    adr_json_open(out, '[');
    for (const struct adr_ranked_term *term = verdict->terms;
         term < verdict->terms + ADR_RANKED_TERMS; term++)
        put_choice(out,
                   term->choice < events->count ? events->terms[term->choice].name : ADR_STR(""),
                   term->probability);
    adr_buffer_byte(out, ']');
    adr_json_put_key(out, "drugs");
    adr_json_open(out, '[');
    for (size_t i = 0; i < verdict->blame_count; i++)
        put_choice(out, drugs[verdict->blames[i].drug].substance, verdict->blames[i].probability);
    adr_buffer_add(out, ADR_STR("]}"));
}

struct adr_str adr_soft_gold(const struct adr_reading *reading, struct adr_arena *arena)
{
    struct adr_buffer out = {.arena = arena};
    struct adr_verdicts verdicts = {0};

    adr_find_spans(reading, &verdicts);
    adr_judge_spans(reading, verdicts);
    adr_judge_terms(reading, verdicts);
    adr_json_open(&out, '{');
    adr_json_put_flag(&out, "ae", reading->questions[ADR_IS_REPORT] > 0.5F);
    adr_json_put_key(&out, ADR_SOFT_LABELS);
    adr_json_open(&out, '{');
    adr_json_put_key(&out, "post");
    adr_json_open(&out, '[');
    put_scores(&out, reading->questions, ADR_QUESTIONS);
    adr_buffer_byte(&out, ']');
    put_words(&out, reading);
    adr_json_put_key(&out, "events");
    adr_json_open(&out, '[');
    for (size_t i = 0; i < verdicts.count; i++)
        put_event(&out, reading, &verdicts.items[i]);
    adr_buffer_add(&out, ADR_STR("]}}"));
    return adr_buffer_str(&out);
}

static bool next_index(struct adr_json_walk *walk, size_t *index)
{
    return adr_json_next(walk) && adr_json_index(walk->value, index);
}

/* The rest of the list must be COUNT probabilities. */
static bool last_scores(struct adr_json_walk *walk, float *scores, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        double score;

        if (!adr_json_next(walk) || !adr_json_number(walk->value, &score) ||
            !(score >= 0 && score <= 1))
            return false;
        scores[i] = (float)score;
    }
    return !adr_json_next(walk);
}

static bool parse_choice(struct adr_str json, struct adr_str *name, float *probability,
                         struct adr_arena *arena)
{
    struct adr_json_walk walk = adr_json_walk(json);

    return adr_json_next(&walk) && (*name = adr_json_string(walk.value, arena)).data &&
           last_scores(&walk, probability, 1);
}

/* As from labels, only a report has facts that are not serious. */
static bool parse_questions(struct adr_targets *targets, struct adr_str list)
{
    struct adr_json_walk walk = adr_json_walk(list);

    if (!last_scores(&walk, targets->questions, ADR_QUESTIONS))
        return false;
    targets->detail_weight = targets->questions[ADR_IS_REPORT];
    for (size_t i = 0; i < ADR_QUESTIONS; i++)
        targets->question_weights[i] = i < ADR_EMERGENCY ? targets->detail_weight : 1;
    return true;
}

static bool parse_words(struct adr_targets *targets, struct adr_str list, size_t count)
{
    for (struct adr_json_walk item = adr_json_walk(list); adr_json_next(&item);) {
        struct adr_json_walk walk = adr_json_walk(item.value);
        size_t word;

        if (!next_index(&walk, &word) || word >= count ||
            !last_scores(&walk, targets->words[word] + 1, ADR_WORD_ANSWERS - 1))
            return false;
    }
    for (size_t word = 0; word < count; word++)
        targets->words[word][ADR_TAG_OUTSIDE] =
            ADR_MAX(0, 1 - adr_sum(targets->words[word] + 1, ADR_TAGS - 1));
    targets->is_soft = true;
    return adr_json_is_array(list);
}

static bool parse_terms(struct adr_event_target *event, struct adr_str list,
                        const struct adr_events *events, struct adr_arena *arena)
{
    float sum = 0;

    for (struct adr_json_walk item = adr_json_walk(list); adr_json_next(&item);) {
        struct adr_str name;
        float share;

        if (!parse_choice(item.value, &name, &share, arena) || share == 0)
            return false;
        ADR_APPEND(arena, event->terms, event->term_count,
                   (struct adr_term_target){adr_term_choice(events, adr_term_key(name)), share});
        sum += share;
    }
    for (size_t i = 0; i < event->term_count; i++)
        event->terms[i].share /= sum;
    return true;
}

/* What the drugs leave is the share of "none". */
static bool parse_links(struct adr_event_target *event, struct adr_str list,
                        const struct adr_findings *found, struct adr_arena *arena)
{
    float rest = 1;

    for (struct adr_json_walk item = adr_json_walk(list); adr_json_next(&item);) {
        bool *fits = ADR_NEW(arena, bool, found->drug_count);
        struct adr_str substance;
        float share;

        if (!parse_choice(item.value, &substance, &share, arena))
            return false;
        for (size_t i = 0; i < found->drug_count; i++)
            fits[i] = adr_str_equal(found->drugs[i].substance, substance);
        ADR_APPEND(arena, event->links, event->link_count, (struct adr_link_target){fits, share});
        rest -= share;
    }
    if (event->link_count && rest > 0)
        ADR_APPEND(arena, event->links, event->link_count,
                   (struct adr_link_target){ADR_NEW(arena, bool, found->drug_count), rest});
    return true;
}

static bool parse_event(struct adr_targets *targets, struct adr_str object,
                        const struct adr_events *events, const struct adr_post *post,
                        struct adr_arena *arena)
{
    struct adr_json_walk span = adr_json_walk(adr_json_get(object, "span"));
    size_t first, end;
    float scores[3];

    if (!next_index(&span, &first) || !next_index(&span, &end) || first >= end ||
        end > post->words.count || !last_scores(&span, scores, ADR_COUNT(scores)))
        return false;
    struct adr_event_target event = {(uint32_t)first, (uint32_t)end, scores[0], scores[1],
                                     .two_drugs = scores[2]};

    if (!parse_terms(&event, adr_json_get(object, "terms"), events, arena) ||
        !parse_links(&event, adr_json_get(object, "drugs"), &post->found, arena))
        return false;
    ADR_APPEND(arena, targets->events, targets->event_count, event);
    return true;
}

const char *adr_soft_labels_parse(struct adr_targets *targets, struct adr_str json,
                                  const struct adr_events *events, const struct adr_post *post,
                                  struct adr_arena *arena)
{
    enum { POST, TOKENS, EVENTS, KEY_COUNT };
    static const struct adr_str KEYS[KEY_COUNT] = {ADR_KEY("post"), ADR_KEY("tokens"),
                                                   ADR_KEY("events")};
    struct adr_str values[KEY_COUNT];

    if (adr_json_pick(json, KEYS, KEY_COUNT, values))
        return "\"" ADR_SOFT_LABELS "\" is not an object";
    if (values[POST].data && !parse_questions(targets, values[POST]))
        return "the probabilities of \"post\" are not as adrner --distil writes them";
    if (values[TOKENS].data && !parse_words(targets, values[TOKENS], post->words.count))
        return "the probabilities of \"tokens\" do not fit the post's tokens";
    for (struct adr_json_walk item = adr_json_walk(values[EVENTS]); adr_json_next(&item);)
        if (!parse_event(targets, item.value, events, post, arena))
            return "the probabilities of \"events\" do not fit the post's tokens";
    return NULL;
}
