#include "stream/encoding.h"

#include "stream/codec.h"
#include "text/utf8.h"

#include <errno.h>
#include <iconv.h>
#include <stdint.h>
#include <stdlib.h>

struct decoder {
    iconv_t iconv;
    size_t unit; /* Bytes to skip when they make no character. */
};

static void *open_decoder(const char *encoding)
{
    struct decoder decoder = {iconv_open("UTF-8", encoding), strstr(encoding, "32")    ? 4
                                                             : strstr(encoding, "-16") ? 2
                                                                                       : 1};

    return (intptr_t)decoder.iconv == -1
               ? NULL
               : memcpy(adr_resize(NULL, sizeof decoder), &decoder, sizeof decoder);
}

static enum adr_step decode(void *state, struct adr_flow *flow)
{
    const struct decoder *decoder = state;

    if (iconv(decoder->iconv, (char **)&flow->in.data, &flow->in.size, &flow->out, &flow->room) ==
            (size_t)-1 &&
        errno == EILSEQ && flow->room) {
        *flow->out = '\xff';
        adr_flow_advance(flow, flow->in.size - ADR_MIN(decoder->unit, flow->in.size),
                         flow->room - 1);
    }
    return ADR_GOING;
}

static void close_decoder(void *state)
{
    iconv_close(((struct decoder *)state)->iconv);
    free(state);
}

bool adr_encoding_exists(const char *encoding)
{
    void *decoder = open_decoder(encoding);

    if (!decoder)
        return false;
    close_decoder(decoder);
    return true;
}

struct adr_input *adr_input_decode(struct adr_input *input, const char *encoding)
{
    static const struct adr_codec DECODER = {"text", {0}, open_decoder, decode, close_decoder};
    static const struct {
        struct adr_str mark;
        const char *encoding;
    } MARKS[] = {{ADR_KEY("\xef\xbb\xbf"), NULL},
                 {ADR_KEY("\xff\xfe\0\0"), "UTF-32LE"},
                 {ADR_KEY("\0\0\xfe\xff"), "UTF-32BE"},
                 {ADR_KEY("\xff\xfe"), "UTF-16LE"},
                 {ADR_KEY("\xfe\xff"), "UTF-16BE"}};
    struct adr_str start = adr_input_peek(input, 4);

    for (size_t i = 0; i < ADR_COUNT(MARKS); i++) {
        if (adr_str_starts(start, MARKS[i].mark)) {
            input->taken += MARKS[i].mark.size;
            encoding = MARKS[i].encoding;
            break;
        }
    }
    return encoding && *encoding && !adr_str_among(adr_str_of(encoding), "utf-8 utf8")
               ? adr_codec_apply(&DECODER, encoding, input)
               : input;
}
