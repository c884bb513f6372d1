// Taking text apart into lines, words and numbers, and bytes into numbers, without copying.
#ifndef DRIFT_TOOLS_IMPORT_WORDS_H
#define DRIFT_TOOLS_IMPORT_WORDS_H

#include "base/bytes.h"
#include "drift/math.h"

// A stretch of text, with no terminator. Taking from it moves its start.
typedef struct drift_words {
    const char *at, *end;
} drift_words;

// For "%.*s" in a message.
#define DRIFT_QUOTED(words)                                                                        \
    (int)(drift_words_size(words) < 80 ? drift_words_size(words) : 80), (words).at

static inline size_t drift_words_size(drift_words words)
{
    return (size_t)(words.end - words.at);
}

static inline drift_bytes drift_bytes_of_words(drift_words words)
{
    return (drift_bytes){(const uint8_t *)words.at, drift_words_size(words)};
}

drift_words drift_words_of(const char *text);
drift_words drift_words_of_bytes(drift_bytes bytes);
// Without the spaces at either end.
drift_words drift_words_trim(drift_words words);
bool drift_words_same(drift_words a, drift_words b);
bool drift_words_start_with(drift_words words, const char *text);
// These two ignore the case of ASCII letters.
bool drift_words_are(drift_words words, const char *text);
uint64_t drift_words_key(drift_words words);
// Where `text` first starts in them, or NULL.
const char *drift_words_find(drift_words words, const char *text);
// Which line of `whole` holds `at`, from 1.
uint32_t drift_words_line_of(drift_words whole, const char *at);

// A line ends with LF, CR or both. False once there are none left.
bool drift_words_take_line(drift_words *words, drift_words *line);
// Up to the next space or line end. Empty once there are none left.
drift_words drift_words_take(drift_words *words);
// Takes nothing unless the next word is a number. That may have a decimal comma, or be one of the
// ways that C libraries print what is not finite, which gives NaN.
bool drift_words_take_number(drift_words *words, double *value);
// Takes as many as there are, up to `most`, and says how many.
uint32_t drift_words_take_floats(drift_words *words, float *values, uint32_t most);
// Infinite if it is too large.
float drift_narrow(double value);
// The same, for the first two or three.
drift_vec2 drift_narrow_vec2(const double *values);
drift_vec3 drift_narrow_vec3(const double *values);

// The text at the start of a file, past any byte-order mark: enough to tell what wrote it.
drift_words drift_bytes_opening(drift_bytes bytes);

typedef enum drift_number_kind {
    DRIFT_NUMBER_UNSIGNED,
    DRIFT_NUMBER_SIGNED,
    DRIFT_NUMBER_FLOAT,
} drift_number_kind;

// What the bits of so many bytes, up to eight, stand for.
double drift_number_of_bits(uint64_t bits, uint32_t size, drift_number_kind kind);
double drift_little_number(const uint8_t *bytes, uint32_t size, drift_number_kind kind);

#endif
