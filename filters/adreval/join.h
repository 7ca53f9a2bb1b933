/* join.h - the gold, each post beside the record that a run gave for it.
 * A parsed post is many times the size of its line, so the gold is kept as lines.
 */
#ifndef ADR_ADREVAL_JOIN_H
#define ADR_ADREVAL_JOIN_H
#include "adreval/answer.h"
#include "base/string_map.h"

struct adr_joined_post {
    const struct adr_example *example;
    const struct adr_post *record; /* NULL if the post was dropped. It may be marked rejected. */
    struct adr_str line;           /* The record's. */
    struct adr_facts facts;        /* The record's. */
    struct adr_answer gold;
    struct adr_answer found; /* Empty for a post that was dropped, rejected or has leads alone. */
};

struct adr_level;
typedef struct adr_counts adr_span_rule(const struct adr_level *level,
                                        const struct adr_joined_post *joined,
                                        struct adr_arena *arena);

struct adr_study {
    struct adr_arena *arena;
    struct adr_convention convention;
    struct adr_gold_line {
        struct adr_str text;
        uint32_t previous; /* The place, plus one, of an earlier post with the same hash. */
    } * gold;
    size_t post_count;
    struct adr_string_map ids;
    struct adr_map by_id_and_text; /* From a hash to the last place, plus one. */
    bool coded;                    /* Some gold event has a term. */
    bool placed;                   /* The gold's events have offsets. */
    bool has_indications, has_facts;
    /* A published scorer's way to count spans; NULL for one-to-one. */
    adr_span_rule *rule;
};

int adr_study_load(struct adr_study *study, struct adr_cli *cli, char *gold_path,
                   struct adr_error *err);

/* PLACE is the post's in the gold. JOINED and SCRATCH last for the call. */
typedef void adr_join_visitor(void *context, size_t place, const struct adr_joined_post *joined,
                              struct adr_arena *scratch);

/* Visits each gold post with its record from the files or standard input, or with none.
 * A post whose record comes again is visited again, and that visit replaces the earlier one.
 * Records that are not in the gold are reported as bad lines. */
int adr_study_join(const struct adr_study *study, struct adr_stream *stream, char *const *paths,
                   size_t path_count, adr_join_visitor *visit, void *context,
                   struct adr_error *err);

/* The same, but keeps every post, in the gold's order. NULL on failure. */
const struct adr_joined_post *adr_study_cases(const struct adr_study *study,
                                              struct adr_stream *stream, char *const *paths,
                                              size_t path_count, struct adr_error *err);

#endif
