#include "base/arena.h"

#include "base/array.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum {
    SMALLEST_BLOCK = 16 << 10,
    LARGEST_SPARE_BLOCK = 8 << 20,
};

typedef struct drift_arena_block {
    struct drift_arena_block *older;
    size_t used, capacity;
    char *bytes; // aligned, just past this header
} block;

static block *add_block(drift_arena *arena, size_t capacity)
{
    block *added =
        drift_try_allocate(arena->allocator, 1, sizeof(block) + DRIFT_ARENA_ALIGNMENT + capacity);
    if (!added) {
        return NULL;
    }
    char *start = (char *)(added + 1);
    added->bytes = start + (0 - (uintptr_t)start) % DRIFT_ARENA_ALIGNMENT;
    added->capacity = capacity;
    added->older = arena->newest;
    arena->newest = added;
    return added;
}

static size_t next_capacity(const block *newest, size_t size)
{
    size_t capacity = newest ? 2 * newest->capacity : SMALLEST_BLOCK;
    if (capacity > LARGEST_SPARE_BLOCK) {
        capacity = LARGEST_SPARE_BLOCK;
    }
    return capacity > size ? capacity : size;
}

static void *try_take_raw(drift_arena *arena, size_t count, size_t item_size)
{
    size_t size;
    if (__builtin_mul_overflow(count, item_size, &size) || size > PTRDIFF_MAX) {
        return NULL;
    }
    size += (0 - size) % DRIFT_ARENA_ALIGNMENT;
    block *current = arena->newest;
    if (!current || current->capacity - current->used < size) {
        current = add_block(arena, next_capacity(current, size));
    }
    if (!current) {
        return NULL;
    }
    current->used += size;
    return current->bytes + current->used - size;
}

void *drift_arena_try_take(drift_arena *arena, size_t count, size_t item_size)
{
    void *memory = try_take_raw(arena, count, item_size);
    return memory ? memset(memory, 0, count * item_size) : NULL;
}

void *drift_arena_take_raw(drift_arena *arena, size_t count, size_t item_size)
{
    void *memory = try_take_raw(arena, count, item_size);
    if (!memory) {
        drift_out_of_memory(count, item_size);
    }
    return memory;
}

void *drift_arena_take(drift_arena *arena, size_t count, size_t item_size)
{
    return memset(drift_arena_take_raw(arena, count, item_size), 0, count * item_size);
}

char *drift_arena_copy_text(drift_arena *arena, const char *text, size_t length)
{
    return memcpy(drift_arena_take(arena, length + 1, 1), text, length);
}

char *drift_arena_print(drift_arena *arena, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const size_t size = (size_t)vsnprintf(NULL, 0, format, arguments) + 1;
    va_end(arguments);
    char *text = drift_arena_take(arena, size, 1);
    va_start(arguments, format);
    vsnprintf(text, size, format, arguments);
    va_end(arguments);
    return text;
}

void drift_arena_reset(drift_arena *arena)
{
    if (arena->newest && arena->newest->older) {
        // One block as large as all of them serves the same requests in any order.
        size_t total = 0;
        for (const block *each = arena->newest; each; each = each->older) {
            total += each->capacity;
        }
        drift_arena_release(arena);
        add_block(arena, total);
    } else if (arena->newest) {
        arena->newest->used = 0;
    }
}

void drift_arena_release(drift_arena *arena)
{
    while (arena->newest) {
        block *older = arena->newest->older;
        drift_free(arena->allocator, arena->newest);
        arena->newest = older;
    }
}
