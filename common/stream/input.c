#include "stream/input.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdlib.h>
#include <unistd.h>

enum { FETCH_SIZE = 128 << 10, PAUSE_MS = 250 };

struct file {
    struct adr_input input;
    int fd;
};

static enum adr_arrival read_file(struct adr_input *input, char *out, size_t *size, int wait_ms)
{
    int fd = ((struct file *)input)->fd;

    if (poll(&(struct pollfd){.fd = fd, .events = POLLIN}, 1, wait_ms) == 0)
        return ADR_PAUSE;
    ssize_t count = read(fd, out, *size);
    if (count >= 0) {
        *size = (size_t)count;
        return count ? ADR_BYTES : ADR_END;
    }
    if (errno == EINTR || errno == EAGAIN)
        return ADR_PAUSE;
    adr_error_set(&input->fault, ADR_FAILURE, "%s: %s", input->name, strerror(errno));
    return ADR_BROKEN;
}

static void close_file(struct adr_input *input)
{
    close(((struct file *)input)->fd);
}

struct adr_input *adr_input_file(const char *path, struct adr_error *err)
{
    bool is_standard = !strcmp(path, "-");
    const char *name = is_standard ? "standard input" : path;
    int fd = is_standard ? dup(STDIN_FILENO) : open(path, O_RDONLY);

    if (fd < 0) {
        adr_error_set(err, ADR_FAILURE, "%s: %s", name, strerror(errno));
        return NULL;
    }
    struct file *file = adr_resize(NULL, sizeof *file);
    *file = (struct file){{name, read_file, .release = close_file}, fd};
    return &file->input;
}

void adr_input_close(struct adr_input *input)
{
    if (!input)
        return;
    input->release(input);
    adr_input_close(input->below);
    adr_buffer_release(&input->ahead);
    free(input);
}

static enum adr_arrival read_more(struct adr_input *input, struct adr_buffer *out, size_t room,
                                  int wait_ms)
{
    if (input->state < ADR_END && (input->state = input->read(input, adr_buffer_room(out, room),
                                                              &room, wait_ms)) == ADR_BYTES)
        out->size += room;
    return input->state;
}

enum adr_arrival adr_input_read(struct adr_input *input, struct adr_buffer *out, size_t room,
                                int wait_ms)
{
    struct adr_str ahead = adr_input_ahead(input);

    if (!ahead.size)
        return read_more(input, out, room, wait_ms);
    ahead.size = ADR_MIN(ahead.size, room);
    adr_buffer_add(out, ahead);
    input->taken += ahead.size;
    return ADR_BYTES;
}

void adr_input_unread(struct adr_input *input, struct adr_str bytes)
{
    struct adr_buffer ahead = {0};

    adr_buffer_add(&ahead, bytes);
    adr_buffer_add(&ahead, adr_input_ahead(input));
    adr_buffer_release(&input->ahead);
    input->ahead = ahead;
    input->taken = 0;
}

enum adr_arrival adr_input_fetch(struct adr_input *input, int wait_ms)
{
    if (input->taken) {
        input->ahead.size -= input->taken;
        memmove(input->ahead.data, input->ahead.data + input->taken, input->ahead.size);
        input->taken = 0;
    }
    return read_more(input, &input->ahead, FETCH_SIZE, wait_ms);
}

struct adr_str adr_input_peek(struct adr_input *input, size_t size)
{
    for (;; adr_input_fetch(input, PAUSE_MS)) {
        struct adr_str ahead = adr_input_ahead(input);

        if (ahead.size >= size || input->state >= ADR_END ||
            (input->state == ADR_PAUSE && memchr(ahead.data, '\n', ahead.size)))
            return ahead;
    }
}
