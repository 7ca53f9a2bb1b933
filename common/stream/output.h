/* output.h - a file that is written aside, a piece at a time, and then takes its name at once. */
#ifndef ADR_STREAM_OUTPUT_H
#define ADR_STREAM_OUTPUT_H
#include "stream/gzip.h"

struct adr_output {
    struct adr_buffer text; /* Add to it, and call adr_output_drain now and then. */

    const char *path, *aside;
    int fd;
    struct adr_gzip_writer *gzip;
    struct adr_error fault; /* The first failure. Later writes do nothing. */
};

/* A NULL PATH is standard output.
 * Until it is committed, the file is a hidden one in the same folder, whose name ends in ".tmp". */
void adr_output_open(struct adr_output *output, const char *path, bool gzips,
                     struct adr_arena *arena);

/* Writes `text` out if much has gathered. */
void adr_output_drain(struct adr_output *output);

/* Puts everything on the disk, still under the name `aside`. */
int adr_output_finish(struct adr_output *output, struct adr_error *err);

/* Finishes the file and gives it its name, unless RC is negative. Frees the output either way. */
int adr_output_commit(struct adr_output *output, int rc, struct adr_error *err);

#endif
