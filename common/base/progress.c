#include "base/progress.h"

#include <stdio.h>
#include <time.h>
#include <unistd.h>

static const double FIRST_DELAY = 2, INTERVAL = 0.2; /* Seconds. */

void adr_progress_show(struct adr_progress *progress, size_t done, size_t total)
{
    static const char BAR[] = "##############################";
    const int width = sizeof BAR - 1;
    struct timespec clock;

    clock_gettime(CLOCK_MONOTONIC, &clock);
    double now = (double)clock.tv_sec + (double)clock.tv_nsec / 1e9;
    if (progress->due == 0)
        progress->due = now + FIRST_DELAY;
    if (now < progress->due)
        return;
    progress->due = now + INTERVAL;
    if (!isatty(STDERR_FILENO))
        return;
    if (total)
        fprintf(stderr, "%s [%-*.*s] %zu/%zu\033[K\r", progress->label, width,
                (int)(done * (size_t)width / total), BAR, done, total);
    else
        fprintf(stderr, "%s: %zu\033[K\r", progress->label, done);
    progress->shown = true;
}

void adr_progress_clear(struct adr_progress *progress)
{
    if (progress->shown)
        fputs("\033[K", stderr);
    progress->shown = false;
}
