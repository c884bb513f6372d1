// Memory that is taken piece by piece and given back all at once.
#ifndef DRIFT_BASE_ARENA_H
#define DRIFT_BASE_ARENA_H

#include "drift/base.h"

enum {
    DRIFT_ARENA_ALIGNMENT = 32 // one eight-lane vector
};

// Starts as {.allocator = allocator}.
typedef struct drift_arena {
    const drift_allocator *allocator;
    struct drift_arena_block *newest;
} drift_arena;

// Zeroed, and never NULL.
void *drift_arena_take(drift_arena *arena, size_t count, size_t item_size);
// Zeroed, or NULL when there is no room: for sizes that come from a file.
void *drift_arena_try_take(drift_arena *arena, size_t count, size_t item_size);
// Not zeroed, for scratch on a hot path.
void *drift_arena_take_raw(drift_arena *arena, size_t count, size_t item_size);
// `length` bytes of `text`, with a terminator added.
char *drift_arena_copy_text(drift_arena *arena, const char *text, size_t length);
char *drift_arena_print(drift_arena *arena, const char *format, ...) DRIFT_PRINTF(2, 3);
// Forgets everything but keeps the room, so that the same work again allocates nothing.
void drift_arena_reset(drift_arena *arena);
void drift_arena_release(drift_arena *arena);

#define DRIFT_ARENA_NEW(arena, type, count) ((type *)drift_arena_take(arena, count, sizeof(type)))

#endif
