/* codecs.h - the compressors that dumps come in. libarchive has them too, but drops what it has
 * unpacked when it meets damage, and refuses the window of Reddit's zstd. */
#ifndef ADR_TWTOK_CODECS_H
#define ADR_TWTOK_CODECS_H
#include "stream/codec.h"

/* The codec of INPUT's first bytes, or NULL. */
const struct adr_codec *adr_codec_of(struct adr_input *input);

#endif
