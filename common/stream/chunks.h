/* chunks.h - cutting the documents of a list of files into chunks of whole items. */
#ifndef ADR_STREAM_CHUNKS_H
#define ADR_STREAM_CHUNKS_H
#include "stream/document.h"

#include <stdatomic.h>

/* An item: a line, a row of a table, or a JSON value. */
struct adr_line {
    struct adr_str text; /* Without its line end or a byte-order mark. Never blank. */
    struct adr_str raw;  /* As it came. */
    size_t number;       /* Of its first line. */
    const char *fault;   /* The work sets it to refuse the item. It must not quote a post. */
    const void *format;  /* The document's, at this item. */
};

struct adr_chunk {
    struct adr_arena arena;
    struct adr_buffer text;
    struct adr_line *lines;
    size_t count;
    const char *file;
    size_t document;         /* Its number in the run, from 1. */
    bool refused;            /* Its last item is unreadable, or is a piece of such a one. */
    bool continues, goes_on; /* That item began in an earlier chunk; it ends in a later one. */
    bool skipped;            /* The document was passed over. */
    struct adr_error fault;  /* If its status is set, the document was given up after this text. */
};

struct adr_chunker {
    struct adr_source *source;
    char *const *paths;
    size_t path_count;
    atomic_bool stop; /* Another thread may set it to end a wait for input. */

    /* The rest starts as zero. */
    size_t opened, ended; /* Paths, and documents. */
    struct adr_document document;
    size_t line;
    struct adr_buffer carry; /* The start of a piece whose end has not come. */
    size_t seen;             /* By the framer, of that. */
    bool skipping;           /* Within an item that is too long. */
};

/* Fills CHUNK, reusing its memory. It waits only while it has no whole item. False at the end. */
bool adr_chunker_next(struct adr_chunker *chunker, struct adr_chunk *chunk);
void adr_chunker_release(struct adr_chunker *chunker);
void adr_chunk_release(struct adr_chunk *chunk);

#endif
