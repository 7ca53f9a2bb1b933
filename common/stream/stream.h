/* stream.h - the driver of every filter: read lines, work on batches in threads, write in order.
 * Each batch is written as soon as it and all before it are done, so output never waits for input.
 */
#ifndef ADR_STREAM_STREAM_H
#define ADR_STREAM_STREAM_H
#include "stream/chunks.h"
#include "stream/tally.h"

struct adr_line {
    struct adr_str text; /* Without its line end or a byte-order mark. Never blank. */
    struct adr_str raw;  /* As it came. */
    size_t number;       /* From 1, within the batch. */
    const char *fault;   /* The work sets it to refuse the line. It must not quote a post. */
};

struct adr_batch {
    struct adr_line *lines;
    size_t count;
    int format;             /* What `recognise` made of the file. */
    struct adr_arena arena; /* Reset after each batch. */
    struct adr_buffer out;
    struct adr_tally tally; /* The stream counts lines as read, and those refused. */
};

struct adr_job {
    void (*work)(void *context, struct adr_batch *batch);
    adr_recognise *recognise; /* Optional. */
    void *context;            /* Shared by all threads. */
    bool in_order;            /* The work changes its context: use one thread. */
    bool shows_progress;
};

struct adr_stream {
    const char *program; /* Starts each message about the input on stderr. */
    size_t threads;
    const char *rejects_path; /* Optional; then `rejects_fd` is open on it. */
    int rejects_fd;

    /* These add up over runs. */
    struct adr_tally tally;
    enum adr_status status; /* ADR_DAMAGED after a bad line; ADR_FAILURE after a lost file. */
    size_t complaints;
};

/* Reads the files, or standard input if there are none. Bad input is reported and passed over;
 * the run itself fails only if it cannot write. */
int adr_stream_run(struct adr_stream *stream, char *const *paths, size_t path_count,
                   const struct adr_job *job, struct adr_error *err);

#endif
