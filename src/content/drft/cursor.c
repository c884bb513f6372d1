#include "content/drft/cursor.h"

#include <stdarg.h>
#include <stdio.h>

bool drift_drft_fail(const drift_drft_cursor *cursor, drift_error_code code, const char *format,
                     ...)
{
    drift_drft_verdict *verdict = cursor->verdict;
    if (verdict->failed) {
        return false;
    }
    verdict->failed = true;
    char cause[DRIFT_MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof(cause), format, arguments);
    va_end(arguments);
    if (!cursor->chunk) {
        return drift_fail(verdict->error, code, "%s: %s", verdict->path, cause);
    }
    char shown[DRIFT_DRFT_CODE_SIZE + 1] = "";
    for (uint32_t i = 0; i < DRIFT_DRFT_CODE_SIZE; ++i) {
        const char letter = cursor->chunk->code[i];
        shown[i] = letter >= ' ' && letter <= '~' ? letter : '?';
    }
    return drift_fail(verdict->error, code, "%s: %s (chunk %u): %s", verdict->path, shown,
                      cursor->row, cause);
}

static bool has_room(const drift_drft_cursor *cursor, uint64_t count, uint64_t item_size,
                     const char *what)
{
    uint64_t size;
    const bool fits =
        !__builtin_mul_overflow(count, item_size, &size) && size <= drift_drft_left(cursor);
    return DRIFT_DRFT_REQUIRE(cursor, fits, "it is too short for its %s: %u of its %u bytes remain",
                              what, drift_drft_left(cursor), cursor->chunk->size);
}

const void *drift_drft_take(drift_drft_cursor *cursor, uint64_t count, uint64_t item_size,
                            const char *what)
{
    if (!has_room(cursor, count, item_size, what) || !cursor->chunk->data) {
        return NULL;
    }
    const uint8_t *first = (const uint8_t *)cursor->chunk->data + cursor->at;
    cursor->at += (uint32_t)(count * item_size);
    return first;
}

void drift_drft_copy(drift_drft_cursor *cursor, void *value, size_t size)
{
    const void *bytes = drift_drft_take(cursor, 1, size, "fields");
    if (bytes) {
        memcpy(value, bytes, size);
    } else {
        memset(value, 0, size);
    }
}

uint32_t drift_drft_u32(drift_drft_cursor *cursor)
{
    uint32_t value;
    drift_drft_copy(cursor, &value, sizeof(value));
    return value;
}

float drift_drft_f32(drift_drft_cursor *cursor)
{
    float value;
    drift_drft_copy(cursor, &value, sizeof(value));
    return value;
}

uint32_t drift_drft_count(drift_drft_cursor *cursor, uint32_t least_size, const char *what)
{
    const uint32_t count = drift_drft_u32(cursor);
    return has_room(cursor, count, least_size, what) ? count : 0;
}

const void *drift_drft_list(drift_drft_cursor *cursor, uint32_t *count, uint64_t item_size,
                            const char *what)
{
    const uint32_t given = drift_drft_u32(cursor);
    const void *items = drift_drft_take(cursor, given, item_size, what);
    *count = items ? given : 0;
    return items;
}

uint32_t drift_drft_index(drift_drft_cursor *cursor, uint32_t count, const char *what)
{
    const uint32_t index = drift_drft_u32(cursor);
    return DRIFT_DRFT_REQUIRE(cursor, index == DRIFT_NONE || index < count,
                              "it names %s %u, and there are %u", what, index, count)
               ? index
               : DRIFT_NONE;
}

void drift_drft_align(drift_drft_cursor *cursor)
{
    cursor->at += drift_min_u32((0 - cursor->at) % DRIFT_DRFT_WORD, drift_drft_left(cursor));
}

drift_bytes drift_drft_text(drift_drft_cursor *cursor)
{
    uint32_t size;
    const uint8_t *text = drift_drft_list(cursor, &size, 1, "text");
    drift_drft_align(cursor);
    return (drift_bytes){text ? text : (const uint8_t *)"", size};
}

const char *drift_drft_name(drift_drft_cursor *cursor, drift_arena *arena)
{
    const drift_bytes text = drift_drft_text(cursor);
    return text.size ? drift_arena_copy_text(arena, (const char *)text.data, text.size) : "";
}
