/* gzip.h - reading gzip. */
#ifndef ADR_STREAM_GZIP_H
#define ADR_STREAM_GZIP_H
#include "stream/codec.h"

extern const struct adr_codec adr_gzip;

#endif
