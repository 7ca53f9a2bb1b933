/* verdicts.h - what reviewers have written in the listing, kept apart by id, substance and term. */
#ifndef ADR_ADRREPORT_VERDICTS_H
#define ADR_ADRREPORT_VERDICTS_H
#include "base/error.h"
#include "base/map.h"
#include "record/post.h"

struct adr_verdict {
    struct adr_str id, substance, term;
    struct adr_str answer, note; /* As they were typed. */
};

struct adr_verdicts { /* Set the arena of `by_key` and leave the rest zero. */
    struct adr_map by_key;
    struct adr_verdict *items;
    size_t count;
};

/* Takes them from the store or from a listing, if that file exists. A blank erases nothing. */
int adr_verdicts_read(struct adr_verdicts *verdicts, const char *path, struct adr_error *err);

struct adr_str adr_verdicts_store(const struct adr_verdicts *verdicts);

/* Its texts are absent if there is none. */
struct adr_verdict adr_verdict_for(const struct adr_verdicts *verdicts, struct adr_str id,
                                   struct adr_str substance, struct adr_str term);

/* Writes POST as gold, if the verdicts on its pairs say anything for sure. */
bool adr_verdicts_make_gold(const struct adr_verdicts *verdicts, const struct adr_post *post,
                            struct adr_buffer *out);

/* The listing's header, for adr_tsv_over. The first five are the store's. */
#define ADR_LISTING_COLUMNS                                                                        \
    "id substance term verdict note serious created_at drug event score text copies hlt soc"

#endif
