/* input.h - the bytes of a file or of standard input, inflated if they are gzipped. */
#ifndef ADR_STREAM_INPUT_H
#define ADR_STREAM_INPUT_H
#include "base/buffer.h"
#include "base/error.h"

struct adr_input;

enum adr_arrival {
    ADR_BYTES,  /* Some were added. */
    ADR_PAUSE,  /* None came in time. */
    ADR_END,    /* There are no more. */
    ADR_BROKEN, /* No more can be had. ERR says why: ADR_DAMAGED for bad gzip, else ADR_FAILURE. */
};

/* "-" is standard input. The caller closes the result; NULL on failure. */
struct adr_input *adr_input_open(const char *path, struct adr_error *err);
void adr_input_close(struct adr_input *input);
const char *adr_input_name(const char *path); /* For messages. */

/* Adds at most ROOM bytes to OUT, waiting up to WAIT_MS for them (for ever if negative). */
enum adr_arrival adr_input_read(struct adr_input *input, struct adr_buffer *out, size_t room,
                                int wait_ms, struct adr_error *err);

/* Excel for Mac ends lines with CR alone. If a whole file has no LF, makes each CR one. */
void adr_mend_mac_lines(char *contents, size_t size);

/* The whole of a text file. CONTENTS is followed by a NUL. */
int adr_input_slurp(const char *path, struct adr_arena *arena, struct adr_str *contents,
                    struct adr_error *err);

#endif
