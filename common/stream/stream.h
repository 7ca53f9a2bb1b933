/* stream.h - the driver of every filter: read lines, work on batches in threads, write in order.
 * Each batch is written as soon as it and all before it are done, so output never waits for input.
 */
#ifndef ADR_STREAM_STREAM_H
#define ADR_STREAM_STREAM_H
#include "stream/chunks.h"
#include "stream/tally.h"

/* Something that the user should hear, though the post was read. */
struct adr_remarks {
    struct adr_remark {
        const char *text; /* A string constant. It is said once in a run. */
        size_t line;
        const char *detail; /* Optional. It follows the text, which is then said once a file. */
    } items[8];
    size_t count;
};

struct adr_output_span {
    size_t start, size;
};

struct adr_batch {
    struct adr_line *lines;
    size_t count;
    struct adr_remarks remarks;
    struct adr_arena arena; /* Reset after each batch. */
    struct adr_buffer out;
    struct adr_tally tally; /* The stream counts lines as read, and those refused. */

    /* Optional. Some records are written only if they differ from the last of their kind, which may
     * be in an earlier batch. These are the places in `out` of this batch's first and last. */
    struct adr_output_span first_shared, last_shared;
};

struct adr_job {
    void (*work)(void *context, struct adr_batch *batch);
    struct adr_source *source; /* NULL for lines of UTF-8. */
    void *context;             /* Shared by all threads. */
    bool in_order;             /* The work changes its context: use one thread. */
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
    size_t complaints, detailed_remarks;
    struct adr_remarks remarks;
};

/* Reads the files, or standard input if there are none. Bad input is reported and passed over;
 * the run itself fails only if it cannot write. */
int adr_stream_run(struct adr_stream *stream, char *const *paths, size_t path_count,
                   const struct adr_job *job, struct adr_error *err);

void adr_batch_release(struct adr_batch *batch);

/* Returns whether the remark is new. */
bool adr_remarks_add(struct adr_remarks *remarks, struct adr_remark remark);

/* Reports and counts an item that is skipped. */
void adr_stream_complain(struct adr_stream *stream, const char *file, size_t line,
                         const char *fault);

#endif
