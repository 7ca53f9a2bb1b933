/* gzip.h - reading and writing gzip, on zlib. ISA-L inflates where configure found it. */
#ifndef ADR_STREAM_GZIP_H
#define ADR_STREAM_GZIP_H
#include "stream/codec.h"

#include <stdint.h>

/* Both give the same bytes. The first is the fastest that this build has. */
extern const struct adr_codec adr_gzip, adr_gzip_by_zlib;

/* The checksum of gzip, which model files use too. */
uint32_t adr_crc32(struct adr_str bytes);

struct adr_gzip_writer;

/* Starts a gzip member on FD, which stays the caller's to sync and close. NAME is for messages.
 * The header holds no name or time, so the same input gives the same file. NULL on failure. */
struct adr_gzip_writer *adr_gzip_writer_open(int fd, const char *name, struct adr_error *err);
int adr_gzip_write(struct adr_gzip_writer *writer, struct adr_str bytes, struct adr_error *err);

/* Writes what is left. Without this call, a reader finds the data cut short. */
int adr_gzip_finish(struct adr_gzip_writer *writer, struct adr_error *err);
void adr_gzip_writer_free(struct adr_gzip_writer *writer);

#endif
