/* review.h - what adrbatch, adrreport and adrsignal share: the settings of a review, and the
 * database that holds its cases and verdicts. */
#ifndef ADR_REVIEW_REVIEW_H
#define ADR_REVIEW_REVIEW_H
#include "review/database.h"
#include "signal/census.h"

struct adr_review {
    const struct adr_config *config;
    struct adr_arena *arena;
    struct adr_counting counting;
    struct adr_map serious;
    struct adr_db db;
    struct adr_str since, until; /* Optional days, outside which no case is shown. */

    struct adr_list notices; /* For the command to print. */
    struct adr_arena uncommitted;
    struct adr_census *changes; /* To the stored counts; NULL if there is none. */
};

/* Reads the dictionaries. The caller then opens `db`. */
int adr_review_load(struct adr_review *review, const struct adr_config *config,
                    struct adr_model_store *store, struct adr_error *err);

/* In a database that is new. */
void adr_review_create_tables(struct adr_review *review);

/* Both of those, with a temporary database. */
int adr_review_open(struct adr_review *review, const struct adr_config *config,
                    struct adr_model_store *store, struct adr_error *err);

/* Also for a review that is zero, or that failed to load. */
void adr_review_close(struct adr_review *review);

/* Adds a notice for each product that neither the dictionaries nor any counted case know. */
void adr_review_check_products(struct adr_review *review);

#define ADR_NOTICE(review, ...)                                                                    \
    ADR_APPEND((review)->arena, (review)->notices.items, (review)->notices.count,                  \
               adr_arena_printf((review)->arena, __VA_ARGS__))

#endif
