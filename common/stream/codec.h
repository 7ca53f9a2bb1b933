/* codec.h - input layers that turn one run of bytes into another: decompression, and iconv. */
#ifndef ADR_STREAM_CODEC_H
#define ADR_STREAM_CODEC_H
#include "stream/input.h"

struct adr_flow { /* A step moves both past what it uses. */
    struct adr_str in;
    char *out;
    size_t room;
};

enum adr_step { ADR_GOING, ADR_MEMBER_ENDED, ADR_CORRUPT };

struct adr_codec {
    const char *name;
    struct adr_str magic; /* Absent if the data has no members, and may end at any character. */
    void *(*open)(const char *argument); /* NULL on failure. */
    enum adr_step (*step)(void *state, struct adr_flow *flow);
    void (*close)(void *state);
};

bool adr_codec_fits(const struct adr_codec *codec, struct adr_input *input);

/* The result owns BELOW. It gives every byte that can be had before any damage. */
struct adr_input *adr_codec_apply(const struct adr_codec *codec, const char *argument,
                                  struct adr_input *below);

static inline void adr_flow_advance(struct adr_flow *flow, size_t unread, size_t room)
{
    flow->in = adr_str_from(flow->in, flow->in.size - unread);
    flow->out += flow->room - room;
    flow->room = room;
}

#endif
