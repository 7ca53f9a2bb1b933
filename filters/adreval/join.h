/* join.h - the gold, each post beside the record that a run gave for it. */
#ifndef ADR_ADREVAL_JOIN_H
#define ADR_ADREVAL_JOIN_H
#include "adreval/answer.h"

struct adr_joined_post {
    const struct adr_example *example;
    const struct adr_post *record; /* NULL if the post was dropped. It may be marked rejected. */
    struct adr_facts facts;        /* The record's. */
    struct adr_answer gold;
    struct adr_answer
        found; /* Empty for a post that was dropped or rejected, or has leads alone. */
};

struct adr_level;
typedef struct adr_counts adr_span_rule(const struct adr_level *level,
                                        const struct adr_joined_post *joined,
                                        struct adr_arena *arena);

struct adr_study {
    struct adr_arena *arena;
    struct adr_convention convention;
    struct adr_corpus gold;
    bool coded;  /* Some gold event has a term. */
    bool placed; /* The gold's events have offsets. */
    bool has_indications, has_facts;
    /* A published scorer's way to count spans; NULL for one-to-one. */
    adr_span_rule *rule;
};

int adr_study_load(struct adr_study *study, struct adr_cli *cli, char *gold_path,
                   struct adr_error *err);

/* One case for each gold post, from the records in the files or on standard input.
 * Records that are not in the gold are reported as bad lines. NULL on failure. */
struct adr_joined_post *adr_study_join(const struct adr_study *study, struct adr_stream *stream,
                                       char *const *paths, size_t path_count,
                                       struct adr_error *err);

#endif
