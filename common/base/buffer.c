#include "base/buffer.h"

#include <stdlib.h>

void adr_buffer_grow(struct adr_buffer *buffer, size_t room)
{
    buffer->capacity = ADR_MAX(2 * buffer->capacity, buffer->size + room + 64);
    if (!buffer->arena) {
        buffer->data = adr_resize(buffer->data, buffer->capacity);
        return;
    }
    char *larger = adr_arena_alloc(buffer->arena, buffer->capacity, 1);
    if (buffer->data)
        memcpy(larger, buffer->data, buffer->size);
    buffer->data = larger;
}

void adr_buffer_release(struct adr_buffer *buffer)
{
    if (!buffer->arena)
        free(buffer->data);
    *buffer = (struct adr_buffer){.arena = buffer->arena};
}
