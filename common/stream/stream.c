#include "stream/stream.h"

#include "base/files.h"
#include "base/progress.h"

#include <fcntl.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { MAX_COMPLAINTS = 100, PIPE_SIZE = 1 << 20 };

/* Every thread does the same: take a chunk and a ticket, work, and write when its ticket is up. */
struct run {
    struct adr_stream *stream;
    const struct adr_job *job;

    pthread_mutex_t reading;
    struct adr_chunker chunker;
    size_t tickets;

    pthread_mutex_t writing;
    pthread_cond_t turn_passed;
    size_t turn;
    struct adr_buffer last_shared;
    size_t remarked_document; /* The last that had a remark with a detail. */
    struct adr_progress progress;
    struct adr_error *err;
};

bool adr_remarks_add(struct adr_remarks *remarks, struct adr_remark remark)
{
    for (size_t i = 0; i < remarks->count; i++)
        if (remarks->items[i].text == remark.text)
            return false;
    if (remarks->count == ADR_COUNT(remarks->items))
        return false;
    remarks->items[remarks->count++] = remark;
    return true;
}

void adr_batch_release(struct adr_batch *batch)
{
    adr_buffer_release(&batch->out);
    adr_arena_release(&batch->arena);
}

static void say(const struct adr_stream *stream, const char *file, size_t line, const char *text)
{
    fprintf(stderr, "%s: %s:%zu: %s\n", stream->program, file, line, text);
}

void adr_stream_complain(struct adr_stream *stream, const char *file, size_t line,
                         const char *fault)
{
    if (++stream->complaints <= MAX_COMPLAINTS)
        say(stream, file, line, fault);
    else if (stream->complaints == MAX_COMPLAINTS + 1)
        fprintf(stderr, "%s: more bad lines follow; --stats counts them and --rejects keeps them\n",
                stream->program);
    if (stream->status == ADR_OK)
        stream->status = ADR_DAMAGED;
    adr_reasons_add(&stream->tally.dropped, "unreadable", 1);
}

static int keep_reject(struct run *run, struct adr_str raw, bool ends_line)
{
    const struct adr_stream *stream = run->stream;

    if (!stream->rejects_path)
        return 0;
    if (adr_write_all(stream->rejects_fd, stream->rejects_path, raw, run->err) < 0)
        return -1;
    if (!ends_line || raw.data[raw.size - 1] == '\n')
        return 0;
    return adr_write_all(stream->rejects_fd, stream->rejects_path, ADR_STR("\n"), run->err);
}

static void drop_repeat(struct run *run, struct adr_batch *batch)
{
    struct adr_output_span first = batch->first_shared, last = batch->last_shared;
    char *out = batch->out.data;
    bool is_repeat = adr_str_equal((struct adr_str){out + first.start, first.size},
                                   adr_buffer_str(&run->last_shared));

    run->last_shared.size = 0;
    adr_buffer_add(&run->last_shared, (struct adr_str){out + last.start, last.size});
    if (!is_repeat)
        return;
    batch->out.size -= first.size;
    memmove(out + first.start, out + first.start + first.size, batch->out.size - first.start);
    batch->tally.read--;
    batch->tally.written--;
}

static void say_remark(struct run *run, const struct adr_chunk *chunk, struct adr_remark remark)
{
    struct adr_stream *stream = run->stream;

    if (!remark.detail && adr_remarks_add(&stream->remarks, remark))
        say(stream, chunk->file, remark.line, remark.text);
    if (!remark.detail || run->remarked_document == chunk->document)
        return;
    run->remarked_document = chunk->document;
    if (++stream->detailed_remarks <= MAX_COMPLAINTS)
        fprintf(stderr, "%s: %s:%zu: %s%s\n", stream->program, chunk->file, remark.line,
                remark.text, remark.detail);
}

static int deliver(struct run *run, const struct adr_chunk *chunk, struct adr_batch *batch)
{
    struct adr_stream *stream = run->stream;

    if (batch->first_shared.size)
        drop_repeat(run, batch);
    if (adr_write_all(STDOUT_FILENO, "standard output", adr_buffer_str(&batch->out), run->err) < 0)
        return -1;
    adr_tally_add(&stream->tally, &batch->tally);
    stream->tally.skipped_files += chunk->skipped;
    if (batch->remarks.count || chunk->fault.status)
        adr_progress_clear(&run->progress);
    for (size_t i = 0; i < batch->remarks.count; i++)
        say_remark(run, chunk, batch->remarks.items[i]);
    for (const struct adr_line *line = chunk->lines; line < chunk->lines + chunk->count; line++) {
        if (!line->fault)
            continue;
        adr_progress_clear(&run->progress);
        if (!chunk->continues)
            adr_stream_complain(stream, chunk->file, line->number, line->fault);
        if (keep_reject(run, line->raw, !chunk->goes_on) < 0)
            return -1;
    }
    if (chunk->fault.status) {
        fprintf(stderr, "%s: %s\n", stream->program, chunk->fault.message);
        stream->tally.damaged_files++;
        if (stream->status != ADR_FAILURE)
            stream->status = chunk->fault.status;
    }
    if (run->job->shows_progress)
        adr_progress_show(&run->progress, stream->tally.written, 0);
    return 0;
}

static void *work_until_done(void *argument)
{
    struct run *run = argument;
    struct adr_chunk chunk = {0};
    struct adr_batch batch = {0};

    for (;;) {
        pthread_mutex_lock(&run->reading);
        bool more = adr_chunker_next(&run->chunker, &chunk);
        size_t ticket = run->tickets;
        run->tickets += more;
        pthread_mutex_unlock(&run->reading);
        if (!more)
            break;

        adr_arena_reset(&batch.arena);
        batch.out.size = batch.remarks.count = batch.first_shared.size = batch.last_shared.size = 0;
        batch.lines = chunk.lines;
        batch.count = chunk.count - chunk.refused;
        batch.tally = (struct adr_tally){.read = chunk.count - chunk.continues};
        if (batch.count)
            run->job->work(run->job->context, &batch);

        pthread_mutex_lock(&run->writing);
        while (run->turn != ticket)
            pthread_cond_wait(&run->turn_passed, &run->writing);

        if (!run->chunker.stop && deliver(run, &chunk, &batch) < 0)
            run->chunker.stop = true;

        run->turn++;
        pthread_cond_broadcast(&run->turn_passed);
        pthread_mutex_unlock(&run->writing);
    }
    adr_chunk_release(&chunk);
    adr_batch_release(&batch);
    return NULL;
}

int adr_stream_run(struct adr_stream *stream, char *const *paths, size_t path_count,
                   const struct adr_job *job, struct adr_error *err)
{
    static char *const STANDARD_INPUT[] = {"-"};
    struct adr_line_source lines = adr_line_source_of(NULL);
    struct run run = {
        .stream = stream,
        .job = job,
        .reading = PTHREAD_MUTEX_INITIALIZER,
        .writing = PTHREAD_MUTEX_INITIALIZER,
        .turn_passed = PTHREAD_COND_INITIALIZER,
        .chunker = {.paths = path_count ? paths : STANDARD_INPUT,
                    .path_count = path_count ? path_count : 1,
                    .source = job->source ? job->source : &lines.source},
        .progress = {.label = stream->program},
        .err = err,
    };
    size_t wanted = job->in_order ? 0 : stream->threads - 1, started = 0;
    pthread_t *helpers = adr_resize(NULL, wanted * sizeof(pthread_t));

#ifdef F_SETPIPE_SZ
    /* With room for several batches, a stage seldom waits for the next one to be scheduled. */
    fcntl(STDOUT_FILENO, F_SETPIPE_SZ, PIPE_SIZE);
#endif
    /* If the system allows fewer threads, those that did start do all the work. */
    while (started < wanted && pthread_create(&helpers[started], NULL, work_until_done, &run) == 0)
        started++;
    work_until_done(&run);
    while (started)
        pthread_join(helpers[--started], NULL);
    free(helpers);
    adr_progress_clear(&run.progress);
    adr_chunker_release(&run.chunker);
    adr_buffer_release(&run.last_shared);
    return run.chunker.stop ? -1 : 0;
}
