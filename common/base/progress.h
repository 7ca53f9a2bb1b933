/* progress.h - one line of progress on a terminal, for work that takes more than a moment. */
#ifndef ADR_BASE_PROGRESS_H
#define ADR_BASE_PROGRESS_H
#include <stdbool.h>
#include <stddef.h>

struct adr_progress { /* Set `label` and leave the rest zero. */
    const char *label;
    double due;
    bool shown;
};

/* Draws a bar, or a count when TOTAL is 0. Silent unless stderr is a terminal. */
void adr_progress_show(struct adr_progress *progress, size_t done, size_t total);
void adr_progress_clear(struct adr_progress *progress);

#endif
