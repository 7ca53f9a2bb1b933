/* text_file.h - reading a file as UTF-8, however it was saved. */
#ifndef ADR_STREAM_TEXT_FILE_H
#define ADR_STREAM_TEXT_FILE_H
#include "stream/input.h"

/* The file as UTF-8: inflated if it is gzipped, and decoded as adr_input_decode does. */
struct adr_input *adr_input_open(const char *path, const char *encoding, struct adr_error *err);

/* The whole of a text file. CONTENTS is followed by a NUL. */
int adr_input_slurp(const char *path, const char *encoding, struct adr_arena *arena,
                    struct adr_str *contents, struct adr_error *err);

#endif
