#include "twtok/codecs.h"

#include "stream/gzip.h"

#include <bzlib.h>
#include <lzma.h>
#include <stdlib.h>
#include <zstd.h>

enum { MAX_WINDOW_LOG = 31 };

static void *open_bzip2(const char *argument)
{
    bz_stream *stream = memset(adr_resize(NULL, sizeof *stream), 0, sizeof *stream);

    (void)argument;
    BZ2_bzDecompressInit(stream, 0, 0); /* If it fails, so does the first step. */
    return stream;
}

static enum adr_step step_bzip2(void *state, struct adr_flow *flow)
{
    bz_stream *stream = state;

    stream->next_in = (char *)flow->in.data;
    stream->avail_in = (unsigned)flow->in.size;
    stream->next_out = flow->out;
    stream->avail_out = (unsigned)flow->room;
    int rc = BZ2_bzDecompress(stream);
    adr_flow_advance(flow, stream->avail_in, stream->avail_out);
    return rc == BZ_STREAM_END ? ADR_MEMBER_ENDED : rc == BZ_OK ? ADR_GOING : ADR_CORRUPT;
}

static void close_bzip2(void *state)
{
    BZ2_bzDecompressEnd(state);
    free(state);
}

static void close_xz(void *state)
{
    lzma_end(state);
    free(state);
}

static void *open_xz(const char *argument)
{
    lzma_stream *stream = memset(adr_resize(NULL, sizeof *stream), 0, sizeof *stream);

    (void)argument;
    if (lzma_stream_decoder(stream, UINT64_C(1) << MAX_WINDOW_LOG, 0) == LZMA_OK)
        return stream;
    close_xz(stream);
    return NULL;
}

static enum adr_step step_xz(void *state, struct adr_flow *flow)
{
    lzma_stream *stream = state;

    stream->next_in = (const uint8_t *)flow->in.data;
    stream->avail_in = flow->in.size;
    stream->next_out = (uint8_t *)flow->out;
    stream->avail_out = flow->room;
    lzma_ret rc = lzma_code(stream, LZMA_RUN);
    adr_flow_advance(flow, stream->avail_in, stream->avail_out);
    return rc == LZMA_STREAM_END                   ? ADR_MEMBER_ENDED
           : rc == LZMA_OK || rc == LZMA_BUF_ERROR ? ADR_GOING
                                                   : ADR_CORRUPT;
}

struct zstd {
    ZSTD_DCtx *context;
    size_t wanted; /* The bytes up to the end of the next block. */
    bool has_more; /* Output that did not fit. */
};

static void *open_zstd(const char *argument)
{
    struct zstd zstd = {ZSTD_createDCtx(), 1, false};

    (void)argument;
    if (!zstd.context)
        return NULL;
    ZSTD_DCtx_setParameter(zstd.context, ZSTD_d_windowLogMax, MAX_WINDOW_LOG);
    return memcpy(adr_resize(NULL, sizeof zstd), &zstd, sizeof zstd);
}

/* One block at a time, since a call that fails does not say what it wrote before. */
static enum adr_step step_zstd(void *state, struct adr_flow *flow)
{
    struct zstd *zstd = state;
    ZSTD_inBuffer in = {flow->in.data, zstd->has_more ? 0 : ADR_MIN(flow->in.size, zstd->wanted),
                        0};
    ZSTD_outBuffer out = {flow->out, flow->room, 0};

    if (!in.size && !zstd->has_more) /* Many idle calls would count as an error. */
        return ADR_GOING;
    zstd->wanted = ZSTD_decompressStream(zstd->context, &out, &in);
    if (ZSTD_isError(zstd->wanted))
        return ADR_CORRUPT;
    bool was_flushing = zstd->has_more;

    zstd->has_more = out.pos == out.size;
    adr_flow_advance(flow, flow->in.size - in.pos, out.size - out.pos);
    if (!zstd->wanted)
        return ADR_MEMBER_ENDED;
    return was_flushing && !out.pos ? step_zstd(state, flow) : ADR_GOING;
}

static void close_zstd(void *state)
{
    ZSTD_freeDCtx(((struct zstd *)state)->context);
    free(state);
}

const struct adr_codec *adr_codec_of(struct adr_input *input)
{
    static const struct adr_codec CODECS[] = {
        {"bzip2", ADR_KEY("BZh"), open_bzip2, step_bzip2, close_bzip2},
        {"xz", ADR_KEY("\xfd\x37zXZ"), open_xz, step_xz, close_xz},
        {"zstd", ADR_KEY("\x28\xb5\x2f\xfd"), open_zstd, step_zstd, close_zstd},
        {"zstd", ADR_KEY("\x50\x2a\x4d\x18"), open_zstd, step_zstd, close_zstd}, /* pzstd's. */
    };

    for (size_t i = 0; i < ADR_COUNT(CODECS); i++)
        if (adr_codec_fits(&CODECS[i], input))
            return &CODECS[i];
    return adr_codec_fits(&adr_gzip, input) ? &adr_gzip : NULL;
}
