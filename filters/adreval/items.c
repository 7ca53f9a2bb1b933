/* items.c - reports on single items: scores by term or drug, and the list of errors.
 * reports.h declares these.
 */
#include "adreval/reports.h"
#include "adreval/rows.h"

struct groups {
    struct adr_map by_name;
    struct group {
        struct adr_str name;
        struct adr_counts counts;
    } * items;
    size_t count;
};

static void count_in(struct groups *groups, const struct adr_item *item, bool by_drug,
                     struct adr_counts counts)
{
    const struct adr_str *names = by_drug ? item->substances.items : &item->term;

    for (size_t i = 0; i < (by_drug ? item->substances.count : 1); i++) {
        uint32_t *place = adr_map_at(&groups->by_name, adr_hash(names[i]));

        if (!*place) {
            ADR_APPEND(groups->by_name.arena, groups->items, groups->count,
                       (struct group){.name = names[i]});
            *place = (uint32_t)groups->count;
        }
        adr_counts_add(&groups->items[*place - 1].counts, counts, 1);
    }
}

static int commonest_first(const void *left, const void *right)
{
    const struct group *a = left, *b = right;

    if (a->counts.gold != b->counts.gold)
        return a->counts.gold > b->counts.gold ? -1 : 1;
    if (a->counts.found != b->counts.found)
        return a->counts.found > b->counts.found ? -1 : 1;
    return adr_str_compare(a->name, b->name);
}

void adr_report_breakdown(const struct adr_evaluation *report, bool by_drug)
{
    const struct adr_study *study = report->study;
    const struct adr_level *level =
        report->level ? report->level : adr_level_find(by_drug ? "pair" : "term");
    struct groups groups = {.by_name = {.arena = study->arena}};

    for (size_t i = 0; i < study->post_count; i++) {
        if (!adr_level_applies(level, study, &report->cases[i]))
            continue;
        struct adr_comparison both = adr_level_compare(level, &report->cases[i], study->arena);
        for (size_t g = 0; g < both.gold.count; g++)
            count_in(&groups, &both.gold.items[g], by_drug,
                     (struct adr_counts){.gold = 1, .recalled = both.recalled[g]});
        for (size_t f = 0; f < both.found.count; f++)
            count_in(&groups, &both.found.items[f], by_drug,
                     (struct adr_counts){.found = 1, .right = both.right[f]});
    }
    adr_sort(groups.items, groups.count, sizeof *groups.items, commonest_first);
    for (size_t i = 0; i < groups.count; i++) {
        adr_row_begin(report->out, "level", adr_str_of(level->name));
        adr_json_put_text(report->out, by_drug ? "substance" : "term", groups.items[i].name);
        adr_row_scores(report->out, groups.items[i].counts);
        adr_row_end(report->out);
    }
}

static void put_error(const struct adr_evaluation *report, const struct adr_level *level,
                      const struct adr_post *post, struct adr_str error,
                      const struct adr_item *item)
{
    struct adr_buffer drug = {.arena = report->study->arena}, event = drug;

    adr_buffer_add(&drug, item->drug_span.text);
    for (size_t i = 0; i < item->substances.count; i++) {
        adr_buffer_add(&drug, i ? ADR_STR("|") : ADR_STR(""));
        adr_buffer_add(&drug, item->substances.items[i]);
    }
    adr_buffer_add(&event, item->span.placed ? item->span.text : item->term);
    adr_row_begin(report->out, "level", adr_str_of(level->name));
    adr_json_put_text(report->out, "error", error);
    adr_json_put_text(report->out, "id", post->id);
    adr_json_put_text(report->out, "drug", adr_buffer_str(&drug));
    adr_json_put_text(report->out, "event", adr_buffer_str(&event));
    adr_json_put_text(report->out, "text", post->text);
    adr_row_end(report->out);
}

static void put_errors(const struct adr_evaluation *report, const struct adr_level *level)
{
    for (size_t i = 0; i < report->study->post_count; i++) {
        const struct adr_joined_post *joined = &report->cases[i];

        if (!adr_level_applies(level, report->study, joined))
            continue;
        struct adr_comparison both = adr_level_compare(level, joined, report->study->arena);
        for (size_t g = 0; g < both.gold.count; g++)
            if (!both.recalled[g])
                put_error(report, level, joined->example->post, ADR_STR("missed"),
                          &both.gold.items[g]);
        for (size_t f = 0; f < both.found.count; f++)
            if (!both.right[f])
                put_error(report, level, joined->example->post, ADR_STR("spurious"),
                          &both.found.items[f]);
    }
}

void adr_report_errors(const struct adr_evaluation *report)
{
    for (const struct adr_level *level = adr_levels; level < adr_levels + adr_level_count; level++)
        if (report->level ? level == report->level
                          : adr_str_among(adr_str_of(level->name), "post span term pair link drug"))
            put_errors(report, level);
}
