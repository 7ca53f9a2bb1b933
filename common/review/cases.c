#include "review/cases.h"

#include "signal/key.h"
#include "json/reader.h"

static struct adr_str row_term(const struct adr_event *event, struct adr_arena *arena)
{
    /* Offsets would differ between copies of a post, and the words may hold a name. */
    return event->term.size
               ? event->term
               : adr_str_of(adr_arena_printf(arena, "uncoded %08" PRIx32,
                                             (uint32_t)adr_hash_folded(event->span.text)));
}

/* A verdict is kept by substance and term, so a post has one row for each. */
static void add_row(struct adr_case *found, struct adr_map *places, struct adr_case_row row)
{
    uint32_t *place =
        adr_map_at(places, adr_hash_pair(adr_hash_folded(row.substance), adr_term_key(row.term)));

    if (!*place) {
        ADR_APPEND(places->arena, found->rows, found->row_count, row);
        *place = (uint32_t)found->row_count;
    } else if (row.is_lead == found->rows[*place - 1].is_lead &&
               row.score > found->rows[*place - 1].score) {
        found->rows[*place - 1] = row;
    }
}

static void add_pairs(struct adr_case *found, struct adr_map *places, struct adr_relations pairs,
                      bool are_leads)
{
    const struct adr_findings *findings = &found->post->found;

    for (size_t i = 0; i < pairs.count; i++) {
        struct adr_case_row row = {.drug = findings->drugs[pairs.items[i].drug],
                                   .event = findings->events[pairs.items[i].event],
                                   .score = pairs.items[i].score,
                                   .is_lead = are_leads};

        row.substance = row.drug.substance;
        row.term = row_term(&row.event, places->arena);
        add_row(found, places, row);
    }
}

static void make_rows(struct adr_case *found)
{
    const struct adr_post *post = found->post;
    struct adr_map places = {.arena = post->arena};

    add_pairs(found, &places, post->found.relations, false);
    add_pairs(found, &places, found->leads, true);
    if (found->row_count || !post->fields[ADR_LEADS].data)
        return;
    /* A lead without a guess gets a row for each drug, in which the reviewer can give the term. */
    for (size_t i = 0; i < ADR_MAX(1, post->found.drug_count); i++) {
        struct adr_case_row row = {ADR_KEY(""), ADR_KEY("uncoded"), .score = -1, .is_lead = true};

        if (post->found.drug_count) {
            row.drug = post->found.drugs[i];
            row.substance = row.drug.substance;
        }
        add_row(found, &places, row);
    }
}

static struct adr_verdicts verdicts_on(struct adr_review *review, const struct adr_case *found)
{
    struct adr_arena *arena = found->post->arena;
    struct adr_verdicts verdicts = {0};

    adr_verdicts_of(&review->db, found->key, &verdicts, arena);
    for (struct adr_json_walk copy = adr_json_walk(adr_post_member(found->post, "stands_for"));
         adr_json_next(&copy);)
        adr_verdicts_of(&review->db, adr_json_string(copy.value, arena), &verdicts, arena);
    return verdicts;
}

static void correct(const struct adr_review *review, struct adr_case_row *row,
                    struct adr_arena *arena)
{
    const struct adr_counting *counting = &review->counting;
    struct adr_str substance = row->verdict.parts[ADR_V_CORRECT_SUBSTANCE],
                   term = row->verdict.parts[ADR_V_CORRECT_TERM];

    row->right_substance = row->substance;
    row->right_event = row->event;
    if (substance.size && !adr_str_same(substance, row->substance))
        row->right_substance = adr_substance_of_product(counting->drugs, substance, arena);
    if (term.size && !adr_str_same(term, row->term))
        row->right_event = (struct adr_event){
            row->event.span, .term = adr_term_named(counting->grouping.events, term, arena)};
}

/* A lead's guess at the drug is unsure, so any of the post's drugs may make it the user's. */
static bool is_about_products(const struct adr_products *products, const struct adr_case *found,
                              const struct adr_case_row *row)
{
    const struct adr_findings *findings = &found->post->found;

    for (size_t i = 0; products->count && row->is_lead && i < findings->drug_count; i++)
        if (adr_products_have_drug(products, findings->drugs[i].substance))
            return true;
    return !products->count || adr_products_have_drug(products, row->substance) ||
           adr_products_have_drug(products, row->right_substance);
}

static bool is_in_range(const struct adr_review *review, const struct adr_case *found)
{
    struct adr_str day = found->first_seen.size ? found->first_seen : found->created_at;

    day.size = ADR_MIN(day.size, strlen("2025-01-31"));
    return adr_str_compare(day, review->since) >= 0 &&
           (!review->until.size || adr_str_compare(day, review->until) <= 0);
}

static void sum_up(struct adr_case *found, const struct adr_case_row *row)
{
    enum adr_urgency urgency = row->is_lead && row->meaning != ADR_YES ? ADR_LEAD
                               : adr_row_is_serious(found, row)        ? ADR_SERIOUS_CASE
                                                                       : ADR_OTHER_CASE;

    found->shown_count++;
    found->urgency = ADR_MIN(found->urgency, urgency);
    found->is_open |= row->meaning != ADR_YES && row->meaning != ADR_NO;
    found->has_verdict |= row->verdict.parts[ADR_V_ANSWER].size > 0;
    found->stands |= adr_row_counts(row);
}

struct adr_case adr_case_of(struct adr_review *review, struct adr_post *post)
{
    struct adr_arena *arena = post->arena;
    struct adr_case found = {post, adr_post_key(adr_hash(post->id), adr_hash(post->text), arena),
                             adr_json_string(post->fields[ADR_CREATED_AT], arena),
                             adr_json_string(adr_post_member(post, "first_seen"), arena),
                             .urgency = ADR_OTHER_CASE};

    /* A fault in either leaves what came before it, and is no reason to hide the case. */
    adr_facts_parse(post->fields[ADR_FACTS], post, &found.facts);
    adr_relations_parse(post->fields[ADR_LEADS], post, &post->found, &found.leads);
    make_rows(&found);
    if (!found.row_count)
        return found;
    struct adr_verdicts verdicts = verdicts_on(review, &found);

    for (struct adr_case_row *row = found.rows; row < found.rows + found.row_count; row++) {
        row->verdict = adr_verdict_among(verdicts, found.key, row->substance, row->term, arena);
        row->meaning = adr_meaning_of(row->verdict.parts[ADR_V_ANSWER]);
        found.is_confirmed |= row->meaning == ADR_YES;
        correct(review, row, arena);
        row->has_serious_term = adr_term_set_has(&review->serious, row->right_event.term);
        row->is_shown = is_in_range(review, &found) &&
                        is_about_products(&review->counting.products, &found, row);
        if (row->is_shown)
            sum_up(&found, row);
    }
    return found;
}

const struct adr_case_row *adr_case_row_of(const struct adr_case *found, struct adr_relation pair)
{
    const struct adr_post *post = found->post;
    struct adr_str term = row_term(&post->found.events[pair.event], post->arena);
    const struct adr_case_row *row = found->rows;

    while (!adr_str_same(row->substance, post->found.drugs[pair.drug].substance) ||
           !adr_str_same(row->term, term))
        row++;
    return row;
}

struct adr_str adr_case_pairs(const struct adr_review *review, const struct adr_case *found)
{
    struct adr_arena *arena = found->post->arena;
    struct adr_findings reviewed = {0};

    if (adr_config_flag(review->config, "adrsignal.unreviewed"))
        return adr_packed_pairs(&review->counting, &found->post->found, arena);
    for (size_t i = 0; i < found->row_count; i++) {
        if (!adr_row_counts(&found->rows[i]))
            continue;
        ADR_APPEND(arena, reviewed.relations.items, reviewed.relations.count,
                   (struct adr_relation){reviewed.drug_count, reviewed.event_count, -1});
        ADR_APPEND(arena, reviewed.drugs, reviewed.drug_count,
                   (struct adr_drug){.substance = found->rows[i].right_substance});
        ADR_APPEND(arena, reviewed.events, reviewed.event_count, found->rows[i].right_event);
    }
    return adr_packed_pairs(&review->counting, &reviewed, arena);
}

struct adr_str adr_code_of(const struct adr_review *review, const struct adr_event *event,
                           enum adr_code code)
{
    const struct adr_term *term = adr_events_term(review->counting.grouping.events, event->term);

    return term && !event->codes[code].data ? term->codes[code] : event->codes[code];
}

double adr_term_score_of(const struct adr_case_row *row)
{
    double score;

    return adr_json_number(adr_json_get(row->event.json, "term_score"), &score) ? score : -1;
}
