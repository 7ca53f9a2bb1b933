/* buffer.h - bytes that grow: in an arena when one is set, else on the heap until released. */
#ifndef ADR_BASE_BUFFER_H
#define ADR_BASE_BUFFER_H
#include "base/arena.h"

struct adr_buffer {
    struct adr_arena *arena;
    char *data;
    size_t size, capacity;
};

void adr_buffer_grow(struct adr_buffer *buffer, size_t room);
void adr_buffer_release(struct adr_buffer *buffer);

/* Leaves a NUL after the contents. */
__attribute__((format(printf, 2, 3))) void adr_buffer_printf(struct adr_buffer *buffer,
                                                             const char *format, ...);

/* The end of the contents, with ROOM bytes to write in. The caller then adds to `size`. */
static inline char *adr_buffer_room(struct adr_buffer *buffer, size_t room)
{
    if (!buffer->data || room > buffer->capacity - buffer->size)
        adr_buffer_grow(buffer, room);
    return buffer->data + buffer->size;
}

static inline void adr_buffer_add(struct adr_buffer *buffer, struct adr_str bytes)
{
    if (bytes.size)
        memcpy(adr_buffer_room(buffer, bytes.size), bytes.data, bytes.size);
    buffer->size += bytes.size;
}

static inline void adr_buffer_byte(struct adr_buffer *buffer, char byte)
{
    *adr_buffer_room(buffer, 1) = byte;
    buffer->size++;
}

static inline struct adr_str adr_buffer_str(const struct adr_buffer *buffer)
{
    return (struct adr_str){buffer->data ? buffer->data : "", buffer->size};
}

#endif
