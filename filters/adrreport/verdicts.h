/* verdicts.h - what reviewers have written, kept by the post's key, the substance and the term. */
#ifndef ADR_ADRREPORT_VERDICTS_H
#define ADR_ADRREPORT_VERDICTS_H
#include "base/map.h"
#include "terms/tsv.h"

struct adr_verdict {
    struct adr_str key, substance, term;
    struct adr_str answer, note; /* As they were typed. */
    const char *path;            /* The file that last gave it. */
};

struct adr_verdicts { /* Set the arenas of the maps and leave the rest zero. */
    struct adr_map by_row, forgotten;
    struct adr_verdict *items;
    size_t count;
};

enum adr_meaning { ADR_OPEN, ADR_YES, ADR_NO, ADR_UNREAD };

enum adr_meaning adr_meaning_of(struct adr_str answer);

/* The store's header, for adr_tsv_over. */
#define ADR_VERDICT_COLUMNS "key substance term verdict note"

/* From now on, passes over the verdicts of the posts whose keys are in the file, one a line. */
int adr_verdicts_forget(struct adr_verdicts *verdicts, const char *path, struct adr_error *err);

/* Takes them from a table whose COLUMNS begin with the store's, if PATH exists. A blank erases
 * nothing. FAULT_OF is optional, and says what is wrong with a row. */
int adr_verdicts_read(struct adr_verdicts *verdicts, const char *path, const char *columns,
                      const char *(*fault_of)(const struct adr_tsv *tsv), struct adr_error *err);

struct adr_str adr_verdicts_store(const struct adr_verdicts *verdicts);

/* Its texts are absent if there is none. */
struct adr_verdict adr_verdict_for(const struct adr_verdicts *verdicts, struct adr_str key,
                                   struct adr_str substance, struct adr_str term);

/* The same, once the post has taken what it lacks from the copies that it STANDS_FOR, a JSON list
 * of keys. Where those disagree, the answer is "unsure". */
struct adr_verdict adr_verdict_carried(struct adr_verdicts *verdicts, struct adr_str key,
                                       struct adr_str stands_for, struct adr_str substance,
                                       struct adr_str term);

#endif
