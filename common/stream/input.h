/* input.h - bytes from a file, or from a layer that unpacks or decodes the bytes below it. */
#ifndef ADR_STREAM_INPUT_H
#define ADR_STREAM_INPUT_H
#include "base/buffer.h"
#include "base/error.h"

enum adr_arrival {
    ADR_BYTES,  /* Some were added. */
    ADR_PAUSE,  /* None came in time. */
    ADR_END,    /* There are no more. */
    ADR_BROKEN, /* No more can be had; the input's `fault` says why. */
};

struct adr_input { /* The start of each layer's own structure, which is on the heap. */
    const char *name;
    /* *SIZE is the room at OUT, and becomes the number of bytes written. */
    enum adr_arrival (*read)(struct adr_input *input, char *out, size_t *size, int wait_ms);
    void (*release)(struct adr_input *input);
    struct adr_input *below; /* Optional; closed with this one. */

    /* The rest starts as zero. */
    struct adr_buffer ahead; /* Read, and from `taken` on not yet used. */
    size_t taken;
    enum adr_arrival state;
    struct adr_error fault; /* ADR_DAMAGED for bad data, else ADR_FAILURE. */
};

/* A file as it is; "-" is standard input. NULL on failure. */
struct adr_input *adr_input_file(const char *path, struct adr_error *err);

void adr_input_close(struct adr_input *input);

/* Adds at most ROOM bytes to OUT, waiting up to WAIT_MS for them (for ever if negative). */
enum adr_arrival adr_input_read(struct adr_input *input, struct adr_buffer *out, size_t room,
                                int wait_ms);

/* Puts back BYTES, the last that were read. */
void adr_input_unread(struct adr_input *input, struct adr_str bytes);

/* Reads more ahead. The caller uses bytes up by adding to `taken`. */
enum adr_arrival adr_input_fetch(struct adr_input *input, int wait_ms);

static inline struct adr_str adr_input_ahead(const struct adr_input *input)
{
    return adr_str_from(adr_buffer_str(&input->ahead), input->taken);
}

/* The next SIZE bytes or more, left unread. Fewer if the input ends, or pauses after a line. */
struct adr_str adr_input_peek(struct adr_input *input, size_t size);

#endif
