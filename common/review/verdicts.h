/* verdicts.h - what reviewers have written, kept by the post's key, the substance and the term.
 * The store is a log: each entry is the whole state of one pair after a change. */
#ifndef ADR_REVIEW_VERDICTS_H
#define ADR_REVIEW_VERDICTS_H
#include "review/database.h"

/* The store's columns. A reviewer types those from ADR_V_ANSWER to ADR_V_REVIEWER. */
enum adr_verdict_part {
    ADR_V_KEY,
    ADR_V_SUBSTANCE,
    ADR_V_TERM,
    ADR_V_ANSWER,
    ADR_V_NOTE,
    ADR_V_CORRECT_TERM,
    ADR_V_CORRECT_SUBSTANCE,
    ADR_V_REVIEWER,
    ADR_V_REVIEWED_AT,
    ADR_V_VIA,     /* The name of the file that it came in. */
    ADR_V_COLUMNS, /* A JSON object of what the reviewer typed in other columns. */
    ADR_V_COUNT
};

extern const char *const adr_verdict_names[ADR_V_COUNT];
extern const char adr_verdicts_schema[];

struct adr_verdict {
    struct adr_str parts[ADR_V_COUNT];
};

struct adr_verdicts {
    struct adr_verdict *items;
    size_t count;
};

enum adr_meaning { ADR_OPEN, ADR_YES, ADR_NO, ADR_UNREAD };

enum adr_meaning adr_meaning_of(struct adr_str answer);

/* Appends the present state of each pair of the post with this KEY. */
void adr_verdicts_of(struct adr_db *db, struct adr_str key, struct adr_verdicts *verdicts,
                     struct adr_arena *arena);

bool adr_verdict_is_on(const struct adr_verdict *verdict, struct adr_str substance,
                       struct adr_str term);

/* The verdict on a pair of the post with this KEY, with what it lacks taken from the VERDICTS on
 * its copies. Where those disagree, the answer is "unsure". Its parts are absent if there is none.
 */
struct adr_verdict adr_verdict_among(struct adr_verdicts verdicts, struct adr_str key,
                                     struct adr_str substance, struct adr_str term,
                                     struct adr_arena *arena);

/* The number of the latest entry, and whether one up to that number is the same in every part. */
int64_t adr_verdicts_latest(struct adr_db *db);
bool adr_verdicts_have(struct adr_db *db, const struct adr_verdict *verdict, int64_t latest);

void adr_verdicts_add(struct adr_db *db, const struct adr_verdict *verdict);

/* Drops every entry of the post with this KEY. */
void adr_verdicts_forget(struct adr_db *db, struct adr_str key);

/* Writes the whole log as TSV. */
int adr_verdicts_save(struct adr_db *db, const char *path, struct adr_error *err);

#endif
