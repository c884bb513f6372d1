// JSON as people save it, with comments, trailing commas and a byte-order mark, and with the line
// and column of every value.
#ifndef DRIFT_BASE_JSON_H
#define DRIFT_BASE_JSON_H

#include "base/arena.h"
#include "base/text.h"

enum {
    DRIFT_JSON_MAX_DEPTH = 64,
    DRIFT_JSON_MAX_SIZE = 1 << 30,
    DRIFT_JSON_MAX_VALUES = 1 << 24,
};

typedef enum drift_json_type {
    DRIFT_JSON_NULL,
    DRIFT_JSON_BOOL,
    DRIFT_JSON_NUMBER,
    DRIFT_JSON_STRING,
    DRIFT_JSON_ARRAY,
    DRIFT_JSON_OBJECT,
} drift_json_type;

// From 1; columns count characters. Zero is no place.
typedef struct drift_json_place {
    uint32_t line, column;
} drift_json_place;

typedef struct drift_json {
    drift_json_type type;
    uint32_t count; // a string's bytes, or an array's or object's items
    drift_json_place place, key_place;
    const char *key; // when it is a member of an object
    union {
        bool boolean;
        double number;      // finite
        const char *string; // valid UTF-8, terminated, with no zero inside
        const struct drift_json *items;
    };
} drift_json;

// The result lives in `arena`. `file` is only for messages. Text in UTF-16 or Windows-1252 reads
// as its UTF-8 twin. Repeated keys are kept, in order.
const drift_json *drift_json_parse(drift_arena *arena, const char *file, const void *bytes,
                                   size_t size, drift_error *error);
// The first member with that key. NULL if there is none, or `object` is NULL or not an object.
const drift_json *drift_json_find(const drift_json *object, const char *key);
// The same for a string, but empty if there is none.
const char *drift_json_find_text(const drift_json *object, const char *key);
// Of what the value says, whatever its spacing, comments or spelling of numbers. Stored files rest
// on it, so it never changes.
uint64_t drift_json_hash(const drift_json *value, uint64_t seed);
// "a number", "an array" and so on, for messages.
const char *drift_json_type_name(drift_json_type type);
// For text that nobody wrote, whose lines no message should give.
void drift_json_forget_places(drift_json *value);
// Fails with DRIFT_ERROR_FORMAT and "FILE:LINE:COLUMN: message".
bool drift_json_fail(drift_error *error, const char *file, drift_json_place place,
                     const char *format, ...) DRIFT_PRINTF(4, 5);

// Each of these refuses, with the position, unless: the value, called `what`, has that type;
bool drift_json_expect(const drift_json *value, drift_json_type type, const char *file,
                       const char *what, drift_error *error);
// `object` has that member, of that type, which is returned;
const drift_json *drift_json_expect_member(const drift_json *object, const char *key,
                                           drift_json_type type, const char *file,
                                           drift_error *error);
// that member is a whole number from 0 to `most`;
bool drift_json_expect_count(const drift_json *object, const char *key, uint32_t most,
                             uint32_t *count, const char *file, drift_error *error);
// no earlier member has the same key as this one;
bool drift_json_expect_unique(const drift_json *object, uint32_t member, const char *file,
                              drift_error *error);
// each key is among `keys`, which end with NULL, and is given once.
bool drift_json_expect_keys(const drift_json *object, const char *const *keys, const char *file,
                            drift_error *error);

// On one line, with no comments.
void drift_json_write(drift_buffer *buffer, const drift_json *value);
// Quoted and escaped.
void drift_json_write_string(drift_buffer *buffer, const char *text);
// The same, with a colon and a space after it.
void drift_json_write_key(drift_buffer *buffer, const char *key);
// Round-trips as a double, or as a float if `single`. What is not finite is written as null.
void drift_json_write_number(drift_buffer *buffer, double value, bool single);

#endif
