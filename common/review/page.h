/* page.h - the HTML report: one page, of bounded size, that needs nothing else. */
#ifndef ADR_REVIEW_PAGE_H
#define ADR_REVIEW_PAGE_H
#include "review/review.h"

struct adr_page {
    const char *path;
    struct adr_signals signals; /* Overall. */
    struct adr_str counts;      /* Lines of JSON: manifests, or the --stats of stages. */
    struct adr_str curves;      /* Lines of JSON: adreval's rows. */
};

int adr_page_write(struct adr_review *review, const struct adr_page *page, struct adr_error *err);

#endif
