#include "stream/output.h"

#include "base/files.h"
#include "base/hash.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <unistd.h>

enum { WRITE_SIZE = 256 << 10 };

static void note_failure(struct adr_output *output)
{
    if (!output->fault.status)
        adr_error_set(&output->fault, ADR_FAILURE, "cannot write %s: %s", output->path,
                      strerror(errno));
}

void adr_output_open(struct adr_output *output, const char *path, bool gzips,
                     struct adr_arena *arena)
{
    *output = (struct adr_output){.path = path ? path : "standard output", .fd = STDOUT_FILENO};
    if (!path)
        return;
    const char *slash = strrchr(path, '/');

    /* The file's own name may be as long as a name can be. */
    output->aside =
        adr_arena_printf(arena, "%.*s.%" PRIx64 ".%ld.tmp", slash ? (int)(slash - path) + 1 : 0,
                         path, adr_hash(adr_str_of(path)), (long)getpid());
    output->fd = open(output->aside, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
    if (output->fd < 0)
        note_failure(output);
    else if (gzips)
        output->gzip = adr_gzip_writer_open(output->fd, path, &output->fault);
}

static void write_text(struct adr_output *output)
{
    if (!output->fault.status && output->gzip)
        adr_gzip_write(output->gzip, adr_buffer_str(&output->text), &output->fault);
    else if (!output->fault.status)
        adr_write_all(output->fd, output->path, adr_buffer_str(&output->text), &output->fault);
    output->text.size = 0;
}

void adr_output_drain(struct adr_output *output)
{
    if (output->text.size >= WRITE_SIZE)
        write_text(output);
}

static void close_file(struct adr_output *output)
{
    if (output->aside && output->fd >= 0 && close(output->fd) < 0)
        note_failure(output);
    output->fd = -1;
}

int adr_output_finish(struct adr_output *output, struct adr_error *err)
{
    if (output->fd >= 0) {
        write_text(output);
        if (!output->fault.status && output->gzip)
            adr_gzip_finish(output->gzip, &output->fault);
        if (output->aside && fsync(output->fd) < 0)
            note_failure(output);
        close_file(output);
    }
    return output->fault.status ? ADR_FAIL(err, "%s", output->fault.message) : 0;
}

int adr_output_commit(struct adr_output *output, int rc, struct adr_error *err)
{
    if (rc >= 0)
        rc = adr_output_finish(output, err);
    if (rc == 0 && output->aside && rename(output->aside, output->path) < 0)
        rc = ADR_FAIL(err, "cannot write %s: %s", output->path, strerror(errno));
    close_file(output);
    if (rc < 0 && output->aside)
        unlink(output->aside);
    adr_gzip_writer_free(output->gzip);
    adr_buffer_release(&output->text);
    return rc;
}
