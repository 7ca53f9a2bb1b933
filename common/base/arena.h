/* arena.h - memory that is freed all at once: a program's, or one batch's.
 * Allocation never fails. Running out of memory is the one error that ends the process from here.
 */
#ifndef ADR_BASE_ARENA_H
#define ADR_BASE_ARENA_H
#include "base/str.h"

struct adr_arena { /* Zero is an empty arena. One thread at a time. */
    struct adr_block *blocks, *spare;
    char *next;
    size_t room;
    struct adr_arena *children, *sibling;
};

void adr_arena_reset(struct adr_arena *arena); /* Frees the contents; keeps memory for reuse. */
void adr_arena_release(struct adr_arena *arena);

/* An arena that ends with PARENT's contents, for what some thread will build later. */
struct adr_arena *adr_arena_child(struct adr_arena *parent);

void *adr_arena_alloc(struct adr_arena *arena, size_t count, size_t size); /* Not cleared. */
void *adr_arena_zero(struct adr_arena *arena, size_t count, size_t size);
void *adr_arena_aligned(struct adr_arena *arena, size_t count,
                        size_t size); /* Zero; at 64 bytes. */
#define ADR_NEW(arena, type, count) ((type *)adr_arena_zero(arena, count, sizeof(type)))

/* Both results end in NUL. */
struct adr_str adr_arena_copy(struct adr_arena *arena, struct adr_str str);
__attribute__((format(printf, 2, 3))) char *adr_arena_printf(struct adr_arena *arena,
                                                             const char *format, ...);

/* Appends to an array that began as NULL. Its capacity follows from its count. */
#define ADR_APPEND(arena, items, count, ...)                                                       \
    ((items) = adr_arena_extend(arena, items, count, sizeof *(items)),                             \
     (items)[count] = (__VA_ARGS__), (void)(count)++)
void *adr_arena_grow(struct adr_arena *arena, void *items, size_t count, size_t size);

static inline void *adr_arena_extend(struct adr_arena *arena, void *items, size_t count,
                                     size_t size)
{
    return count & (count - 1) ? items : adr_arena_grow(arena, items, count, size);
}

/* realloc, for the few things that outlive an arena. */
void *adr_resize(void *memory, size_t size);

/* qsort, which also takes an empty array that is NULL. */
void adr_sort(void *items, size_t count, size_t size, int (*compare)(const void *, const void *));

#endif
