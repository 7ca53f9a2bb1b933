#include "stream/gzip.h"

#include <isa-l/igzip_lib.h>
#include <stdlib.h>

/* ISA-L inflates tweets over twice as fast as zlib. */
static void *open_gzip(const char *argument)
{
    struct inflate_state *state = adr_resize(NULL, sizeof *state);

    (void)argument;
    isal_inflate_init(state);
    state->crc_flag = ISAL_GZIP;
    return state;
}

static enum adr_step step_gzip(void *argument, struct adr_flow *flow)
{
    struct inflate_state *state = argument;

    state->next_in = (uint8_t *)flow->in.data;
    state->avail_in = (uint32_t)flow->in.size;
    state->next_out = (uint8_t *)flow->out;
    state->avail_out = (uint32_t)flow->room;
    int rc = isal_inflate(state);

    adr_flow_advance(flow, state->avail_in, state->avail_out);
    return rc < 0                                    ? ADR_CORRUPT
           : state->block_state == ISAL_BLOCK_FINISH ? ADR_MEMBER_ENDED
                                                     : ADR_GOING;
}

const struct adr_codec adr_gzip = {"gzip", ADR_KEY("\x1f\x8b"), open_gzip, step_gzip, free};
