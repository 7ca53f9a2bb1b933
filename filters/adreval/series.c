#include "adreval/series.h"

struct counting {
    const struct adr_study *study;
    struct adr_series *series;
    struct adr_map *places; /* For each level, from an outcome's hash to its place plus one. */
};

static void count_post(void *context, size_t post, const struct adr_joined_post *joined,
                       struct adr_arena *scratch)
{
    const struct counting *counting = context;
    const struct adr_study *study = counting->study;

    for (size_t i = 0; i < adr_level_count; i++) {
        struct adr_series *series = &counting->series[i];

        if (!series->post_count || !adr_level_applies(&adr_levels[i], study, joined))
            continue;
        struct adr_outcome outcome = {adr_level_count_case(&adr_levels[i], study, joined, scratch),
                                      .is_report = joined->gold.flagged};
        uint32_t *place =
            adr_map_at(&counting->places[i],
                       adr_hash_pair(adr_counts_hash(outcome.counts), outcome.is_report));

        if (!*place) {
            ADR_APPEND(study->arena, series->outcomes, series->outcome_count, outcome);
            *place = (uint32_t)series->outcome_count;
        }
        series->by_post[post] = *place;
    }
}

/* Also puts the outcomes in the gold's order, so that the order of the records changes nothing. */
static void add_up(struct adr_series *series, struct adr_arena *arena)
{
    const struct adr_outcome *unordered = series->outcomes;
    uint32_t *moved_to = ADR_NEW(arena, uint32_t, series->outcome_count);

    series->outcomes = ADR_NEW(arena, struct adr_outcome, series->outcome_count);
    series->outcome_count = 0;
    for (uint32_t *place = series->by_post; place < series->by_post + series->post_count; place++) {
        if (!*place)
            continue;
        size_t old = *place - 1;
        if (!moved_to[old]) {
            series->outcomes[series->outcome_count++] = unordered[old];
            moved_to[old] = (uint32_t)series->outcome_count;
        }
        *place = moved_to[old];
        series->outcomes[*place - 1].post_count++;
        adr_counts_add(&series->total, unordered[old].counts, 1);
    }
}

const struct adr_series *adr_series_read(const struct adr_study *study,
                                         const struct adr_level *only, struct adr_stream *stream,
                                         char *const *paths, size_t path_count,
                                         struct adr_error *err)
{
    struct adr_arena *arena = study->arena;
    struct counting counting = {study, ADR_NEW(arena, struct adr_series, adr_level_count),
                                ADR_NEW(arena, struct adr_map, adr_level_count)};

    for (size_t i = 0; i < adr_level_count; i++) {
        size_t posts = !only || only == &adr_levels[i] ? study->post_count : 0;

        counting.places[i].arena = arena;
        counting.series[i] =
            (struct adr_series){.by_post = ADR_NEW(arena, uint32_t, posts), .post_count = posts};
    }
    if (adr_study_join(study, stream, paths, path_count, count_post, &counting, err) < 0)
        return NULL;
    for (size_t i = 0; i < adr_level_count; i++)
        add_up(&counting.series[i], arena);
    return counting.series;
}
