// Checked reading within one chunk.
//
// The first failure fills the error and sticks. From then on every read gives zero or NULL, so a
// caller reads all it needs and then tests once.
#ifndef DRIFT_CONTENT_DRFT_CURSOR_H
#define DRIFT_CONTENT_DRFT_CURSOR_H

#include "base/file.h"
#include "drift/drft.h"

#include <string.h>

enum {
    DRIFT_DRFT_WORD = 4,
    DRIFT_DRFT_CODE_SIZE = 4,
};

// What the cursors of one piece of work share.
typedef struct drift_drft_verdict {
    const char *path;
    drift_error *error;
    bool failed;
} drift_drft_verdict;

typedef struct drift_drft_cursor {
    drift_drft_verdict *verdict;
    const drift_drft_chunk *chunk; // NULL for the file as a whole
    uint32_t row;
    uint32_t at;
} drift_drft_cursor;

static inline bool drift_drft_ok(const drift_drft_cursor *cursor)
{
    return !cursor->verdict->failed;
}

static inline uint32_t drift_drft_left(const drift_drft_cursor *cursor)
{
    return cursor->chunk->size - cursor->at;
}

static inline uint64_t drift_drft_padded(uint64_t size)
{
    return size + (0 - size) % DRIFT_DRFT_WORD;
}

static inline uint32_t drift_drft_word(const void *words, size_t index)
{
    uint32_t word;
    memcpy(&word, (const uint8_t *)words + index * sizeof(word), sizeof(word));
    return word;
}

// A signed number that refers to something, where any negative one is DRIFT_NONE.
static inline uint32_t drift_drft_reference(uint32_t word)
{
    return word > INT32_MAX ? DRIFT_NONE : word;
}

// Fails with "FILE: MESH (chunk 3): " and then the text, and returns false.
bool drift_drft_fail(const drift_drft_cursor *cursor, drift_error_code code, const char *format,
                     ...) DRIFT_PRINTF(3, 4);
// The same, as DRIFT_ERROR_FORMAT, unless the rule holds. It returns whether all is still well.
#define DRIFT_DRFT_REQUIRE(cursor, rule, ...)                                                      \
    ((rule) ? drift_drft_ok(cursor)                                                                \
            : (drift_drft_fail(cursor, DRIFT_ERROR_FORMAT, __VA_ARGS__), false))

// Steps over `count` items, which a message calls `what`, and gives the first.
const void *drift_drft_take(drift_drft_cursor *cursor, uint64_t count, uint64_t item_size,
                            const char *what);
// Zeroes `value` on failure.
void drift_drft_copy(drift_drft_cursor *cursor, void *value, size_t size);
uint32_t drift_drft_u32(drift_drft_cursor *cursor);
float drift_drft_f32(drift_drft_cursor *cursor);
// A count of items that follow, each of at least `least_size` bytes.
uint32_t drift_drft_count(drift_drft_cursor *cursor, uint32_t least_size, const char *what);
// A count, and that many items.
const void *drift_drft_list(drift_drft_cursor *cursor, uint32_t *count, uint64_t item_size,
                            const char *what);
// The number of one of `count` things, or DRIFT_NONE.
uint32_t drift_drft_index(drift_drft_cursor *cursor, uint32_t count, const char *what);
// To the next multiple of 4, or the end.
void drift_drft_align(drift_drft_cursor *cursor);
drift_bytes drift_drft_text(drift_drft_cursor *cursor);
// A copy in the arena, with a terminator.
const char *drift_drft_name(drift_drft_cursor *cursor, drift_arena *arena);

#endif
