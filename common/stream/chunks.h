/* chunks.h - cutting a list of files into chunks of whole lines. */
#ifndef ADR_STREAM_CHUNKS_H
#define ADR_STREAM_CHUNKS_H
#include "stream/input.h"

#include <stdatomic.h>

enum { ADR_MAX_LINE = 16 << 20 };

/* Sees a file's first line that is not blank. Sets FORMAT, or returns why the file is refused. */
typedef const char *adr_recognise(const void *context, struct adr_str line, int *format);

struct adr_chunk {
    struct adr_buffer text;
    const char *file;
    bool starts_file;
    int format;
    const char *refusal;    /* If set, the text is one unreadable line, or a piece of one. */
    bool continues;         /* An earlier chunk began that line. */
    struct adr_error fault; /* If its status is set, the file was given up after this text. */
};

struct adr_chunker {
    char *const *paths;
    size_t path_count;
    adr_recognise *recognise; /* Optional. */
    const void *context;
    atomic_bool stop; /* Another thread may set it to end a wait for input. */

    /* The rest starts as zero. */
    size_t opened;
    struct adr_input *input;
    struct adr_buffer carry; /* The start of a line whose end has not come. */
    struct adr_error fault;  /* Held back until the whole lines before it are out. */
    bool recognised, skipping;
    int format;
};

/* Fills CHUNK, reusing its memory. It waits only while it has no whole line. False at the end. */
bool adr_chunker_next(struct adr_chunker *chunker, struct adr_chunk *chunk);
void adr_chunker_release(struct adr_chunker *chunker);

#endif
