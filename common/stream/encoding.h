/* encoding.h - text in other encodings, through iconv. */
#ifndef ADR_STREAM_ENCODING_H
#define ADR_STREAM_ENCODING_H
#include "stream/input.h"

/* INPUT as UTF-8, less any byte-order mark. That mark decides the encoding; then ENCODING, if it
 * is given and not empty. A byte that the encoding lacks comes out as one that UTF-8 lacks. */
struct adr_input *adr_input_decode(struct adr_input *input, const char *encoding);

bool adr_encoding_exists(const char *encoding);

#endif
