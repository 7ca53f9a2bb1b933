#include "stream/codec.h"

#include <stdlib.h>

struct layer {
    struct adr_input input;
    const struct adr_codec *codec;
    const char *argument;
    void *state; /* NULL between members. */
    bool corrupt;
};

static void end_member(struct adr_input *input)
{
    struct layer *layer = (struct layer *)input;

    if (layer->state)
        layer->codec->close(layer->state);
    layer->state = NULL;
}

/* Returns whether anything moved. */
static bool step(struct layer *layer, struct adr_flow *flow)
{
    struct adr_input *below = layer->input.below;
    struct adr_str start = adr_input_ahead(below);
    size_t room = flow->room;

    flow->in = start;
    /* `cat a.gz b.gz` makes several members, and tapes pad the last with zeros. */
    while (!layer->state && layer->codec->magic.data && flow->in.size && !flow->in.data[0])
        flow->in = adr_str_from(flow->in, 1);
    if (!layer->state && flow->in.size)
        layer->corrupt = !(layer->state = layer->codec->open(layer->argument));
    if (layer->state) {
        enum adr_step outcome = layer->codec->step(layer->state, flow);

        layer->corrupt = outcome == ADR_CORRUPT;
        if (outcome == ADR_MEMBER_ENDED)
            end_member(&layer->input);
    }
    below->taken += start.size - flow->in.size;
    return flow->in.size < start.size || flow->room < room;
}

static enum adr_arrival read_layer(struct adr_input *input, char *out, size_t *size, int wait_ms)
{
    struct layer *layer = (struct layer *)input;
    struct adr_flow flow = {.out = out, .room = *size};
    enum adr_arrival arrival = ADR_BYTES;

    while (!layer->corrupt && arrival == ADR_BYTES && flow.out == out)
        if (!step(layer, &flow) && !layer->corrupt)
            arrival = adr_input_fetch(input->below, wait_ms);
    *size -= flow.room;
    if (*size)
        return ADR_BYTES;
    if (arrival == ADR_BROKEN) {
        input->fault = input->below->fault;
    } else if (layer->corrupt || (arrival == ADR_END &&
                                  (flow.in.size || (layer->state && layer->codec->magic.data)))) {
        adr_error_set(&input->fault, ADR_DAMAGED, "%s: the %s data is %s", input->name,
                      layer->codec->name, layer->corrupt ? "corrupt" : "cut short");
        return ADR_BROKEN;
    }
    return arrival;
}

bool adr_codec_fits(const struct adr_codec *codec, struct adr_input *input)
{
    return adr_str_starts(adr_input_peek(input, codec->magic.size), codec->magic);
}

struct adr_input *adr_codec_apply(const struct adr_codec *codec, const char *argument,
                                  struct adr_input *below)
{
    struct layer *layer = adr_resize(NULL, sizeof *layer);

    *layer = (struct layer){
        {below->name, read_layer, end_member, .below = below}, codec, .argument = argument};
    return &layer->input;
}
