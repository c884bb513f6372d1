// Building text, converting numbers without regard to locale, and suggesting names.
#ifndef DRIFT_BASE_TEXT_H
#define DRIFT_BASE_TEXT_H

#include "drift/base.h"

// Growing bytes, terminated once anything has been added. Starts as {.allocator = allocator}.
typedef struct drift_buffer {
    const drift_allocator *allocator;
    char *bytes;
    size_t size, capacity;
} drift_buffer;

void drift_buffer_append(drift_buffer *buffer, const void *bytes, size_t size);
void drift_buffer_print(drift_buffer *buffer, const char *format, ...) DRIFT_PRINTF(2, 3);
void drift_buffer_release(drift_buffer *buffer);
// Hands its bytes over, and is left empty.
drift_data drift_buffer_to_data(drift_buffer *buffer);

// Reads a number in JSON's form from [text, end), correctly rounded, and returns where it stops,
// or NULL if there is none. One too large for a double gives infinity.
const char *drift_parse_number(const char *text, const char *end, double *value);
// Reads the whole of "1, 2.5,-3" as at most `capacity` finite numbers, and returns how many, or 0
// if it is anything else. Forms that people type, such as ".5" and "+1", are accepted.
uint32_t drift_parse_numbers(const char *text, double *values, uint32_t capacity);

enum {
    DRIFT_NUMBER_TEXT_SIZE = 32
};

// Few digits that read back as the same double, or as the same float if `single`.
void drift_format_number(char text[DRIFT_NUMBER_TEXT_SIZE], double value, bool single);

// Returns the code point at `*text` and steps past it. A bad byte gives U+FFFD.
uint32_t drift_utf8_next(const char **text);
// Returns the number of bytes written.
uint32_t drift_utf8_encode(char bytes[4], uint32_t code_point);

// Whether the two are the same, but for the case of ASCII letters.
bool drift_text_matches(const char *a, const char *b);

// Finds the known name nearest to a wrong one. Starts as {.wrong = name}.
typedef struct drift_suggestion {
    const char *wrong;
    const char *nearest; // NULL until one is offered
    uint32_t distance;
    size_t length; // of all the names, which `text` holds while they fit
    char text[DRIFT_MESSAGE_SIZE / 2];
} drift_suggestion;

void drift_suggestion_offer(drift_suggestion *suggestion, const char *name);
// For the end of a message, once all are offered: the nearest, or if none is near, all that fit.
const char *drift_suggestion_advice(drift_suggestion *suggestion);

#endif
