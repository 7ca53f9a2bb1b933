#include "stream/input.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdlib.h>
#include <unistd.h>
#include <zlib.h>

enum { RAW_SIZE = 128 << 10, GZIP_FIRST_BYTE = 0x1f, GZIP_WINDOW = 16 + MAX_WBITS };

struct adr_input {
    const char *name;
    int fd;
    enum { UNKNOWN, PLAIN, IN_MEMBER, BETWEEN_MEMBERS } state;
    z_stream zlib; /* Its next_in and avail_in track `raw` for plain input too. */
    unsigned char raw[RAW_SIZE];
};

const char *adr_input_name(const char *path)
{
    return strcmp(path, "-") ? path : "standard input";
}

struct adr_input *adr_input_open(const char *path, struct adr_error *err)
{
    int fd = strcmp(path, "-") ? open(path, O_RDONLY) : dup(STDIN_FILENO);

    if (fd < 0) {
        adr_error_set(err, ADR_FAILURE, "%s: %s", adr_input_name(path), strerror(errno));
        return NULL;
    }
    struct adr_input *input = adr_resize(NULL, sizeof *input);
    input->name = adr_input_name(path);
    input->fd = fd;
    input->state = UNKNOWN;
    input->zlib = (z_stream){0};
    if (inflateInit2(&input->zlib, GZIP_WINDOW) == Z_OK)
        return input;
    adr_error_set(err, ADR_FAILURE, "%s: zlib cannot start", input->name);
    adr_input_close(input);
    return NULL;
}

void adr_input_close(struct adr_input *input)
{
    if (!input)
        return;
    inflateEnd(&input->zlib);
    close(input->fd);
    free(input);
}

static enum adr_arrival refill(struct adr_input *input, int wait_ms, struct adr_error *err)
{
    if (poll(&(struct pollfd){.fd = input->fd, .events = POLLIN}, 1, wait_ms) == 0)
        return ADR_PAUSE;
    ssize_t size = read(input->fd, input->raw, sizeof input->raw);
    if (size < 0 && (errno == EINTR || errno == EAGAIN))
        return ADR_PAUSE;
    if (size < 0)
        adr_error_set(err, ADR_FAILURE, "%s: %s", input->name, strerror(errno));
    else if (size == 0 && input->state == IN_MEMBER)
        adr_error_set(err, ADR_DAMAGED, "%s: the gzip data is cut short", input->name);
    if (size <= 0)
        return size < 0 || input->state == IN_MEMBER ? ADR_BROKEN : ADR_END;

    input->zlib.next_in = input->raw;
    input->zlib.avail_in = (uInt)size;
    if (input->state == UNKNOWN)
        input->state = input->raw[0] == GZIP_FIRST_BYTE ? IN_MEMBER : PLAIN;
    return ADR_BYTES;
}

/* Moves what `raw` holds to next_out. False if it is corrupt. */
static bool drain(struct adr_input *input)
{
    z_stream *zlib = &input->zlib;

    if (input->state == PLAIN) {
        uInt size = ADR_MIN(zlib->avail_in, zlib->avail_out);

        memcpy(zlib->next_out, zlib->next_in, size);
        zlib->next_in += size;
        zlib->avail_in -= size;
        zlib->avail_out -= size;
    }
    /* `cat a.gz b.gz` makes several members, and tapes pad the last with zeros. */
    for (; input->state == BETWEEN_MEMBERS && zlib->avail_in; zlib->avail_in--, zlib->next_in++) {
        if (*zlib->next_in) {
            inflateReset(zlib);
            input->state = IN_MEMBER;
            break;
        }
    }
    if (input->state != IN_MEMBER)
        return true;
    int rc = inflate(zlib, Z_NO_FLUSH);
    if (rc == Z_STREAM_END)
        input->state = BETWEEN_MEMBERS;
    return rc == Z_OK || rc == Z_STREAM_END || rc == Z_BUF_ERROR;
}

enum adr_arrival adr_input_read(struct adr_input *input, struct adr_buffer *out, size_t room,
                                int wait_ms, struct adr_error *err)
{
    enum adr_arrival arrival = ADR_BYTES;

    input->zlib.next_out = (Bytef *)adr_buffer_room(out, room);
    input->zlib.avail_out = (uInt)room;
    while (arrival == ADR_BYTES) {
        bool sound = drain(input);

        if (input->zlib.avail_out < room) { /* zlib repeats its error on the next call. */
            out->size += room - input->zlib.avail_out;
            break;
        }
        if (!sound) {
            adr_error_set(err, ADR_DAMAGED, "%s: the gzip data is corrupt (%s)", input->name,
                          input->zlib.msg ? input->zlib.msg : "unreadable");
            return ADR_BROKEN;
        }
        if (!input->zlib.avail_in)
            arrival = refill(input, wait_ms, err);
    }
    return arrival;
}

void adr_mend_mac_lines(char *contents, size_t size)
{
    if (!size || memchr(contents, '\n', size))
        return;
    for (size_t i = 0; i < size; i++)
        if (contents[i] == '\r')
            contents[i] = '\n';
}

int adr_input_slurp(const char *path, struct adr_arena *arena, struct adr_str *contents,
                    struct adr_error *err)
{
    struct adr_input *input = adr_input_open(path, err);
    struct adr_buffer bytes = {0};
    enum adr_arrival arrival = input ? ADR_BYTES : ADR_BROKEN;

    while (arrival == ADR_BYTES || arrival == ADR_PAUSE)
        arrival = adr_input_read(input, &bytes, RAW_SIZE, -1, err);
    adr_mend_mac_lines(bytes.data, bytes.size);
    *contents = adr_arena_copy(arena, adr_buffer_str(&bytes));
    adr_buffer_release(&bytes);
    adr_input_close(input);
    if (arrival == ADR_END)
        return 0;
    err->status = ADR_FAILURE; /* Half a dictionary is not worth going on with. */
    return -1;
}
