/* series.h - a run's counts at each level, post by post, in four bytes a post. */
#ifndef ADR_ADREVAL_SERIES_H
#define ADR_ADREVAL_SERIES_H
#include "adreval/levels.h"

/* What a post counts for. Most posts share their outcome with many others. */
struct adr_outcome {
    struct adr_counts counts;
    bool is_report; /* In the gold. */
    size_t post_count;
};

struct adr_series {
    struct adr_outcome *outcomes;
    size_t outcome_count;
    uint32_t *by_post; /* A place in `outcomes`, plus one; 0 where the level does not apply. */
    size_t post_count; /* Of the gold. */
    struct adr_counts total;
};

/* Reads a run as adr_study_join does, and gives a series for each of adr_levels. If ONLY is not
 * NULL, the others are empty. NULL on failure. */
const struct adr_series *adr_series_read(const struct adr_study *study,
                                         const struct adr_level *only, struct adr_stream *stream,
                                         char *const *paths, size_t path_count,
                                         struct adr_error *err);

#endif
