#include "base/buffer.h"

#include <stdarg.h>
#include <stdio.h>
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

void adr_buffer_printf(struct adr_buffer *buffer, const char *format, ...)
{
    va_list args;

    va_start(args, format);
    size_t size = (size_t)vsnprintf(NULL, 0, format, args);
    va_end(args);
    va_start(args, format);
    vsnprintf(adr_buffer_room(buffer, size + 1), size + 1, format, args);
    va_end(args);
    buffer->size += size;
}
