/* intake.h - taking verdicts from the tables that people save: the listing, the file that the page
 * saves, and the store itself. Nothing in such a table is an error. */
#ifndef ADR_REVIEW_INTAKE_H
#define ADR_REVIEW_INTAKE_H
#include "review/review.h"

/* Each of these does nothing if there is no such file, and fails only if it cannot be read.
 * They return 1 for a file that is no table of verdicts, and else 0. */

/* Adds the entries of a saved store that the database lacks. */
int adr_take_store(struct adr_review *review, const char *path, struct adr_error *err);

/* Adds an entry for each pair of which the table says something new. A blank erases nothing.
 * What is typed in a row that names no pair is kept as the note of an entry without a key. */
int adr_take_verdicts(struct adr_review *review, const char *path, struct adr_error *err);

/* Returns RC, which one of those gave, after moving a file that was no table out of the way. */
int adr_set_aside_unread(struct adr_review *review, const char *path, int rc,
                         struct adr_error *err);

/* The same for a command that changes no file: such a file is an error. So is a missing one that
 * IS_NEEDED. */
int adr_need_table(int rc, const char *path, bool is_needed, struct adr_error *err);

#endif
