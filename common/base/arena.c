#include "base/arena.h"

#include <stdalign.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

/* With no shared blocks, the sanitizer sees the edges of every allocation. */
#ifdef ADR_SANITIZE
enum { BLOCK_SIZE = 0 };
#else
enum { BLOCK_SIZE = 128 << 10 };
#endif
enum { ALIGNMENT = alignof(max_align_t), FIRST_CAPACITY = 4, PAGE = 4096, HUGE_SIZE = 4 << 20 };

struct adr_block {
    struct adr_block *next;
    size_t size;
    alignas(max_align_t) char bytes[];
};

static _Noreturn void out_of_memory(void)
{
    fputs("adrpipe: out of memory\n", stderr);
    _exit(EXIT_FAILURE);
}

void *adr_resize(void *memory, size_t size)
{
    memory = realloc(memory, size ? size : 1);
    if (!memory)
        out_of_memory();
    return memory;
}

static char *add_block(struct adr_arena *arena, size_t size)
{
    struct adr_block *block = size == BLOCK_SIZE ? arena->spare : NULL;

    if (block)
        arena->spare = block->next;
    else
        block = adr_resize(NULL, sizeof *block + size);
#ifdef MADV_HUGEPAGE
    /* Faulting in a large table costs more than filling it. */
    if (size >= HUGE_SIZE) {
        size_t skip = -(uintptr_t)block % PAGE;

        madvise((char *)block + skip, (size - skip) / PAGE * PAGE, MADV_HUGEPAGE);
    }
#endif
    block->size = size;
    block->next = arena->blocks;
    arena->blocks = block;
    return block->bytes;
}

void *adr_arena_alloc(struct adr_arena *arena, size_t count, size_t size)
{
    size_t bytes;

    if (__builtin_mul_overflow(count, size, &bytes) || bytes > SIZE_MAX / 2)
        out_of_memory();
    if (bytes + 1 > BLOCK_SIZE / 4)
        return add_block(arena, bytes);
    bytes = (bytes + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    if (bytes >= arena->room) {
        arena->next = add_block(arena, BLOCK_SIZE);
        arena->room = BLOCK_SIZE;
    }
    arena->next += bytes;
    arena->room -= bytes;
    return arena->next - bytes;
}

void *adr_arena_zero(struct adr_arena *arena, size_t count, size_t size)
{
    return memset(adr_arena_alloc(arena, count, size), 0, count * size);
}

void *adr_arena_aligned(struct adr_arena *arena, size_t count, size_t size)
{
    enum { CACHE_LINE = 64 };
    char *memory = adr_arena_zero(arena, count + CACHE_LINE / size + 1, size);

    return memory + (-(uintptr_t)memory % CACHE_LINE);
}

void *adr_arena_grow(struct adr_arena *arena, void *items, size_t count, size_t size)
{
    if (!count)
        return adr_arena_alloc(arena, FIRST_CAPACITY, size);
    if (count < FIRST_CAPACITY)
        return items;
    return memcpy(adr_arena_alloc(arena, 2 * count, size), items, count * size);
}

struct adr_str adr_arena_copy(struct adr_arena *arena, struct adr_str str)
{
    char *copy = adr_arena_alloc(arena, str.size + 1, 1);

    if (str.size)
        memcpy(copy, str.data, str.size);
    copy[str.size] = '\0';
    return (struct adr_str){copy, str.size};
}

char *adr_arena_printf(struct adr_arena *arena, const char *format, ...)
{
    va_list args;

    va_start(args, format);
    size_t size = (size_t)vsnprintf(NULL, 0, format, args) + 1;
    va_end(args);
    char *text = adr_arena_alloc(arena, size, 1);
    va_start(args, format);
    vsnprintf(text, size, format, args);
    va_end(args);
    return text;
}

struct adr_arena *adr_arena_child(struct adr_arena *parent)
{
    struct adr_arena *child = ADR_NEW(parent, struct adr_arena, 1);

    child->sibling = parent->children;
    return parent->children = child;
}

void adr_arena_reset(struct adr_arena *arena)
{
    for (; arena->children; arena->children = arena->children->sibling)
        adr_arena_release(arena->children);
    while (arena->blocks) {
        struct adr_block *block = arena->blocks;

        arena->blocks = block->next;
        if (block->size == BLOCK_SIZE) {
            block->next = arena->spare;
            arena->spare = block;
        } else {
            free(block);
        }
    }
    arena->room = 0;
}

void adr_arena_release(struct adr_arena *arena)
{
    adr_arena_reset(arena);
    while (arena->spare) {
        struct adr_block *block = arena->spare;

        arena->spare = block->next;
        free(block);
    }
}

void adr_sort(void *items, size_t count, size_t size, int (*compare)(const void *, const void *))
{
    if (count)
        qsort(items, count, size, compare);
}
