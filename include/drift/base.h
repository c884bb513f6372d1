// drift/base.h: errors, logging and memory, which every other header uses.
//
// Throughout Drift: metres, seconds, kilograms and radians; right-handed axes with +Y up; linear
// colours; UTF-8 text. A description starts from its drift_x_defaults(), and is copied. The
// allocator, logger and jobs that it points to are not: they must outlive what is created.
#ifndef DRIFT_BASE_H
#define DRIFT_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
#define DRIFT_BEGIN_DECLARATIONS extern "C" {
#define DRIFT_END_DECLARATIONS }
#else
#define DRIFT_BEGIN_DECLARATIONS
#define DRIFT_END_DECLARATIONS
#endif

#if defined(__MINGW32__) && !defined(__clang__)
// There, plain __printf__ means the formats of Microsoft's old C library.
#define DRIFT_PRINTF(format, first) __attribute__((__format__(__gnu_printf__, format, first)))
#elif defined(__GNUC__)
#define DRIFT_PRINTF(format, first) __attribute__((__format__(__printf__, format, first)))
#else
#define DRIFT_PRINTF(format, first)
#endif

#define DRIFT_COUNT(array) ((uint32_t)(sizeof(array) / sizeof((array)[0])))

// Declares a handle. A zeroed one is null, and one whose thing is gone never names a newcomer.
#define DRIFT_HANDLE(name)                                                                         \
    typedef struct name {                                                                          \
        uint32_t slot, generation;                                                                 \
    } name

DRIFT_BEGIN_DECLARATIONS

// The library's version, such as "0.1.0".
const char *drift_version(void);

typedef enum drift_error_code {
    DRIFT_ERROR_NONE,
    DRIFT_ERROR_ARGUMENT,    // a description or parameter is out of range, or a handle is stale
    DRIFT_ERROR_FILE,        // a file cannot be read or written
    DRIFT_ERROR_FORMAT,      // a file is truncated, malformed or inconsistent
    DRIFT_ERROR_UNSUPPORTED, // well formed, but beyond this build or machine
    DRIFT_ERROR_LIMIT,       // past a stated limit, or too large for memory
    DRIFT_ERROR_DEVICE,      // the window system or the GPU failed
    DRIFT_ERROR_SCRIPT,      // a script faulted, or was called wrongly
    DRIFT_ERROR_UNCONVERTED, // only the tools read this file: `drift bake` converts it
} drift_error_code;

enum {
    DRIFT_MESSAGE_SIZE = 1024,
    DRIFT_PATH_SIZE = 4096, // room for a path and its terminator
};

// A function that can refuse takes one of these last, and fills it only when it does refuse.
// Given NULL, it prints the message on standard error.
typedef struct drift_error {
    drift_error_code code;
    char message[DRIFT_MESSAGE_SIZE]; // "FILE:LINE:COLUMN: what is wrong", where those are known
} drift_error;

// Fills `error`, and returns false so that a caller can return the result. The message may quote
// the one that `error` already holds.
bool drift_fail(drift_error *error, drift_error_code code, const char *format, ...)
    DRIFT_PRINTF(3, 4);

typedef enum drift_log_level {
    DRIFT_LOG_INFO,
    DRIFT_LOG_WARNING,
    DRIFT_LOG_ERROR,
} drift_log_level;

// Where warnings go. A NULL logger writes to standard error.
typedef struct drift_logger {
    void (*write)(void *user, drift_log_level level, const char *message);
    void *user;
} drift_logger;

void drift_report(const drift_logger *logger, drift_log_level level, const char *format, ...)
    DRIFT_PRINTF(3, 4);

// Where memory comes from. A NULL allocator is the C library's. `reallocate` acts as realloc,
// frees when `size` is 0, aligns to 16 bytes, and may be called from several threads at once.
typedef struct drift_allocator {
    void *(*reallocate)(void *user, void *memory, size_t size);
    void *user;
} drift_allocator;

// Stands as the owner of memory that is somebody else's: it frees nothing, and grants nothing.
extern const drift_allocator drift_borrowed;

// Zeroed room for `count` items. Never NULL: with no memory left, it says so and aborts.
void *drift_allocate(const drift_allocator *allocator, size_t count, size_t item_size);
// The same, but NULL when there is no room: for sizes that come from a file.
void *drift_try_allocate(const drift_allocator *allocator, size_t count, size_t item_size);
// Keeps the contents; new room is not zeroed. Never NULL.
void *drift_reallocate(const drift_allocator *allocator, void *memory, size_t count,
                       size_t item_size);
// NULL is ignored.
void drift_free(const drift_allocator *allocator, void *memory);

// Bytes that the caller now owns, with a zero after them. A refusal gives NULL `bytes`.
typedef struct drift_data {
    char *bytes;
    size_t size;
    const drift_allocator *allocator;
} drift_data;
void drift_data_release(drift_data *data);

DRIFT_END_DECLARATIONS
#endif
