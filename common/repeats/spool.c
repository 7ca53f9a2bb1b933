#include "repeats/spool.h"

#include "base/files.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

enum { MAX_TAIL = 16 << 20 };

static void open_file(struct adr_spool *spool)
{
    struct adr_arena scratch = {0};
    const char *chosen = getenv("TMPDIR"), *folder = chosen && *chosen ? chosen : "/tmp";
    char *path = adr_arena_printf(&scratch, "%s/adrpipe-XXXXXX", folder);

    if ((spool->fd = mkostemp(path, O_CLOEXEC)) < 0 || unlink(path) < 0)
        adr_error_set(&spool->fault, ADR_FAILURE, "cannot write a temporary file in %s: %s", folder,
                      strerror(errno));
    adr_arena_release(&scratch);
}

uint64_t adr_spool_add(struct adr_spool *spool, struct adr_str record)
{
    if (spool->tail.size > MAX_TAIL) {
        if (!spool->filed)
            open_file(spool);
        if (!spool->fault.status)
            adr_write_all(spool->fd, "a temporary file in $TMPDIR", adr_buffer_str(&spool->tail),
                          &spool->fault);
        spool->filed += spool->tail.size;
        spool->tail.size = 0;
    }
    uint64_t place = spool->filed + spool->tail.size;

    adr_buffer_add(&spool->tail, (struct adr_str){(const char *)&record.size, sizeof record.size});
    adr_buffer_add(&spool->tail, record);
    return place;
}

static bool take(const struct adr_spool *spool, uint64_t *place, void *out, size_t size)
{
    if (*place >= spool->filed)
        memcpy(out, spool->tail.data + (*place - spool->filed), size);
    else if (pread(spool->fd, out, size, (off_t)*place) != (ssize_t)size)
        return false;
    *place += size;
    return true;
}

int adr_spool_read(struct adr_spool *spool, uint64_t *place, struct adr_str *record,
                   struct adr_arena *arena, struct adr_error *err)
{
    if (spool->fault.status)
        return ADR_FAIL(err, "%s", spool->fault.message);
    if (*place == spool->filed + spool->tail.size)
        return 0;
    if (take(spool, place, &record->size, sizeof record->size)) {
        char *bytes = adr_arena_alloc(arena, record->size, 1);

        record->data = bytes;
        if (take(spool, place, bytes, record->size))
            return 1;
    }
    return ADR_FAIL(err, "cannot read a temporary file: %s", strerror(errno));
}

void adr_spool_release(struct adr_spool *spool)
{
    if (spool->filed && spool->fd >= 0)
        close(spool->fd);
    adr_buffer_release(&spool->tail);
}
