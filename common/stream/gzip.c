#include "stream/gzip.h"

#include "base/files.h"

#include <stdlib.h>
#include <zlib.h>
#ifdef HAVE_ISAL
#include <isa-l/crc.h>
#include <isa-l/igzip_lib.h>
#endif

#define MAGIC ADR_KEY("\x1f\x8b")

enum {
    GZIP_WINDOW = MAX_WBITS + 16, /* The 16 asks zlib for gzip's header and trailer. */
    MEMORY_LEVEL = 8,             /* zlib's default. */
    AT_BLOCK_START = 128,         /* A bit of z_stream's data_type. */
    MAX_STEP = 1 << 30,           /* zlib counts bytes in 32 bits. */
};

struct inflater {
    z_stream zlib;
#ifdef HAVE_ISAL
    bool is_past_header;
    struct inflate_state isal;
#endif
};

static void *open_inflater(const char *argument)
{
    struct inflater *inflater = adr_resize(NULL, sizeof *inflater);

    (void)argument;
    inflater->zlib = (z_stream){0};
#ifdef HAVE_ISAL
    inflater->is_past_header = false;
#endif
    if (inflateInit2(&inflater->zlib, GZIP_WINDOW) == Z_OK)
        return inflater;
    free(inflater);
    return NULL;
}

static void close_inflater(void *state)
{
    inflateEnd(&((struct inflater *)state)->zlib);
    free(state);
}

static enum adr_step run_zlib(z_stream *zlib, struct adr_flow *flow, int flush)
{
    zlib->next_in = (Bytef *)flow->in.data;
    zlib->avail_in = (uInt)flow->in.size;
    zlib->next_out = (Bytef *)flow->out;
    zlib->avail_out = (uInt)flow->room;
    int rc = inflate(zlib, flush);

    adr_flow_advance(flow, zlib->avail_in, zlib->avail_out);
    if (rc == Z_STREAM_END)
        return ADR_MEMBER_ENDED;
    return rc == Z_OK || rc == Z_BUF_ERROR ? ADR_GOING : ADR_CORRUPT;
}

static enum adr_step step_zlib(void *state, struct adr_flow *flow)
{
    return run_zlib(&((struct inflater *)state)->zlib, flow, Z_NO_FLUSH);
}

const struct adr_codec adr_gzip_by_zlib = {"gzip", MAGIC, open_inflater, step_zlib, close_inflater};

#ifdef HAVE_ISAL
/* ISA-L inflates tweets over twice as fast as zlib, but it forgets a header that is split between
 * two reads. So zlib reads each member's header, and ISA-L the rest. */
static enum adr_step step_isal(void *state, struct adr_flow *flow)
{
    struct inflater *inflater = state;
    struct inflate_state *isal = &inflater->isal;

    if (!inflater->is_past_header) {
        enum adr_step outcome = run_zlib(&inflater->zlib, flow, Z_BLOCK);

        if (outcome != ADR_GOING || !(inflater->zlib.data_type & AT_BLOCK_START))
            return outcome;
        inflater->is_past_header = true;
        isal_inflate_init(isal);
        isal->crc_flag = ISAL_GZIP_NO_HDR_VER;
    }
    isal->next_in = (uint8_t *)flow->in.data;
    isal->avail_in = (uint32_t)flow->in.size;
    isal->next_out = (uint8_t *)flow->out;
    isal->avail_out = (uint32_t)flow->room;
    int rc = isal_inflate(isal);

    adr_flow_advance(flow, isal->avail_in, isal->avail_out);
    if (rc < 0)
        return ADR_CORRUPT;
    return isal->block_state == ISAL_BLOCK_FINISH ? ADR_MEMBER_ENDED : ADR_GOING;
}

const struct adr_codec adr_gzip = {"gzip", MAGIC, open_inflater, step_isal, close_inflater};

uint32_t adr_crc32(struct adr_str bytes)
{
    return crc32_gzip_refl(0, (const unsigned char *)bytes.data, bytes.size);
}
#else
const struct adr_codec adr_gzip = {"gzip", MAGIC, open_inflater, step_zlib, close_inflater};

uint32_t adr_crc32(struct adr_str bytes)
{
    return (uint32_t)crc32_z(0, (const Bytef *)bytes.data, bytes.size);
}
#endif

struct adr_gzip_writer {
    z_stream zlib;
    int fd;
    const char *name;
    char out[64 << 10];
};

struct adr_gzip_writer *adr_gzip_writer_open(int fd, const char *name, struct adr_error *err)
{
    struct adr_gzip_writer *writer = adr_resize(NULL, sizeof *writer);

    *writer = (struct adr_gzip_writer){.fd = fd, .name = name};
    if (deflateInit2(&writer->zlib, Z_DEFAULT_COMPRESSION, Z_DEFLATED, GZIP_WINDOW, MEMORY_LEVEL,
                     Z_DEFAULT_STRATEGY) == Z_OK)
        return writer;
    free(writer);
    adr_error_set(err, ADR_FAILURE, "cannot write %s: zlib cannot start", name);
    return NULL;
}

/* zlib has taken all of its input once it leaves some room unused. */
static int run_deflate(struct adr_gzip_writer *writer, int flush, struct adr_error *err)
{
    z_stream *zlib = &writer->zlib;

    do {
        zlib->next_out = (Bytef *)writer->out;
        zlib->avail_out = sizeof writer->out;
        if (deflate(zlib, flush) == Z_STREAM_ERROR)
            return ADR_FAIL(err, "cannot write %s: its gzip data has ended", writer->name);
        struct adr_str made = {writer->out, sizeof writer->out - zlib->avail_out};
        if (adr_write_all(writer->fd, writer->name, made, err) < 0)
            return -1;
    } while (!zlib->avail_out);
    return 0;
}

int adr_gzip_write(struct adr_gzip_writer *writer, struct adr_str bytes, struct adr_error *err)
{
    for (size_t done = 0; done < bytes.size; done += MAX_STEP) {
        writer->zlib.next_in = (Bytef *)bytes.data + done;
        writer->zlib.avail_in = (uInt)ADR_MIN(bytes.size - done, MAX_STEP);
        if (run_deflate(writer, Z_NO_FLUSH, err) < 0)
            return -1;
    }
    return 0;
}

int adr_gzip_finish(struct adr_gzip_writer *writer, struct adr_error *err)
{
    return run_deflate(writer, Z_FINISH, err);
}

void adr_gzip_writer_free(struct adr_gzip_writer *writer)
{
    if (writer)
        deflateEnd(&writer->zlib);
    free(writer);
}
