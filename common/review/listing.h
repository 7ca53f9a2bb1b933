/* listing.h - the line listing, which a reviewer may be saving at any moment. */
#ifndef ADR_REVIEW_LISTING_H
#define ADR_REVIEW_LISTING_H
#include "review/review.h"

struct adr_listing {
    const char *path; /* NULL for standard output. */
    size_t max_rows;
    struct adr_str
        stamp; /* Of the file when its verdicts were last taken, or when it was written. */
};

/* Takes the verdicts, unless the file still has that stamp. Store them before writing. */
int adr_listing_take(struct adr_review *review, struct adr_listing *listing, struct adr_error *err);

/* Writes CSV, as Excel opens it. Returns 1, and leaves the file alone, if it has been saved since
 * its verdicts were taken or is open for writing. */
int adr_listing_write(struct adr_review *review, struct adr_listing *listing,
                      struct adr_error *err);

#endif
