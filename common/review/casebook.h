/* casebook.h - the records, the cases among them, and counts that are kept up as cases come and go.
 */
#ifndef ADR_REVIEW_CASEBOOK_H
#define ADR_REVIEW_CASEBOOK_H
#include "review/cases.h"

extern const char adr_casebook_schema[];

/* Stores a record, and returns its number. Tokens that can be made again are left out. */
int64_t adr_record_store(struct adr_review *review, const struct adr_post *post);

/* False if the database has failed. */
bool adr_record_load(struct adr_review *review, int64_t number, struct adr_post *post,
                     struct adr_arena *arena);

/* Enters the stored record NUMBER as the case FOUND, whose post may since have been given a
 * `count`, `stands_for` and `first_seen`. ORDER ranks cases that are otherwise alike. */
void adr_casebook_enter(struct adr_review *review, int64_t number, const struct adr_case *found,
                        int64_t order, bool is_counted);

/* The record stays. It need not be a case. */
void adr_casebook_remove(struct adr_review *review, int64_t number);

/* Brings the stored counts up to date. Call it before a commit. */
void adr_casebook_settle(struct adr_review *review);

/* The case as it was entered, with the verdicts of today. False if the database has failed. */
bool adr_casebook_load(struct adr_review *review, int64_t number, struct adr_case *found,
                       struct adr_arena *arena);

struct adr_signals adr_casebook_signals(struct adr_review *review, enum adr_period period,
                                        struct adr_arena *arena);

#endif
