#include "tools/bake/import/words.h"

#include "base/hash.h"
#include "base/text.h"

#include <string.h>

enum {
    LONGEST_NUMBER = 400, // the largest double, printed with no exponent
    OPENING_SIZE = 2048,
};

static bool is_space(char letter)
{
    return (uint8_t)letter <= ' ';
}

static char lower_case(char letter)
{
    return letter >= 'A' && letter <= 'Z' ? (char)(letter - 'A' + 'a') : letter;
}

drift_words drift_words_of(const char *text)
{
    return (drift_words){text, text + strlen(text)};
}

drift_words drift_words_of_bytes(drift_bytes bytes)
{
    const char *text = bytes.data ? (const char *)bytes.data : "";
    return (drift_words){text, text + bytes.size};
}

drift_words drift_words_trim(drift_words words)
{
    while (words.at < words.end && is_space(*words.at)) {
        ++words.at;
    }
    while (words.at < words.end && is_space(words.end[-1])) {
        --words.end;
    }
    return words;
}

bool drift_words_same(drift_words a, drift_words b)
{
    return drift_words_size(a) == drift_words_size(b) &&
           memcmp(a.at, b.at, drift_words_size(a)) == 0;
}

bool drift_words_start_with(drift_words words, const char *text)
{
    return drift_bytes_start_with(drift_bytes_of_words(words), text);
}

bool drift_words_are(drift_words words, const char *text)
{
    while (words.at < words.end && *text && lower_case(*words.at) == lower_case(*text)) {
        ++words.at;
        ++text;
    }
    return words.at == words.end && !*text;
}

uint64_t drift_words_key(drift_words words)
{
    uint64_t key = 0;
    for (; words.at < words.end; ++words.at) {
        key = drift_hash_mix(key + (uint8_t)lower_case(*words.at) + 1);
    }
    return key;
}

const char *drift_words_find(drift_words words, const char *text)
{
    const size_t length = strlen(text);
    for (; drift_words_size(words) >= length; ++words.at) {
        if (*words.at == *text && memcmp(words.at, text, length) == 0) {
            return words.at;
        }
    }
    return NULL;
}

uint32_t drift_words_line_of(drift_words whole, const char *at)
{
    uint32_t number = 1;
    for (drift_words line; drift_words_take_line(&whole, &line) && line.end < at;) {
        ++number;
    }
    return number;
}

bool drift_words_take_line(drift_words *words, drift_words *line)
{
    const char *at = words->at;
    while (at < words->end && *at != '\n' && *at != '\r') {
        ++at;
    }
    *line = (drift_words){words->at, at};
    const bool both = words->end - at > 1 && at[0] == '\r' && at[1] == '\n';
    words->at = at + (at < words->end) + both;
    return words->at > line->at;
}

drift_words drift_words_take(drift_words *words)
{
    while (words->at < words->end && is_space(*words->at)) {
        ++words->at;
    }
    const char *start = words->at;
    while (words->at < words->end && !is_space(*words->at)) {
        ++words->at;
    }
    return (drift_words){start, words->at};
}

static bool is_not_finite(drift_words word)
{
    word.at += *word.at == '-' || *word.at == '+';
    return drift_words_are(word, "nan") || drift_words_are(word, "inf") ||
           drift_words_are(word, "nan(ind)") || drift_words_start_with(word, "1.#");
}

bool drift_words_take_number(drift_words *words, double *value)
{
    drift_words rest = *words;
    const drift_words word = drift_words_take(&rest);
    const size_t size = drift_words_size(word);
    if (size == 0 || size >= LONGEST_NUMBER) {
        return false;
    }
    char text[LONGEST_NUMBER];
    for (size_t i = 0; i < size; ++i) {
        text[i] = word.at[i] == ',' ? '.' : word.at[i];
    }
    text[size] = '\0';
    double number = NAN;
    const bool is_finite = drift_parse_numbers(text, &number, 1) == 1;
    if (!is_finite && !is_not_finite(word)) {
        return false;
    }
    *value = is_finite ? number : NAN;
    *words = rest;
    return true;
}

uint32_t drift_words_take_floats(drift_words *words, float *values, uint32_t most)
{
    uint32_t count = 0;
    for (double value; count < most && drift_words_take_number(words, &value); ++count) {
        values[count] = drift_narrow(value);
    }
    return count;
}

float drift_narrow(double value)
{
    return fabs(value) > FLT_MAX ? (value < 0 ? -INFINITY : INFINITY) : (float)value;
}

drift_vec2 drift_narrow_vec2(const double *values)
{
    return (drift_vec2){drift_narrow(values[0]), drift_narrow(values[1])};
}

drift_vec3 drift_narrow_vec3(const double *values)
{
    return (drift_vec3){drift_narrow(values[0]), drift_narrow(values[1]), drift_narrow(values[2])};
}

drift_words drift_bytes_opening(drift_bytes bytes)
{
    static const char mark[] = "\xEF\xBB\xBF";
    bytes.size = bytes.size < OPENING_SIZE ? bytes.size : OPENING_SIZE;
    drift_words opening = drift_words_of_bytes(bytes);
    opening.at += drift_bytes_start_with(bytes, mark) ? strlen(mark) : 0;
    return opening;
}

double drift_number_of_bits(uint64_t bits, uint32_t size, drift_number_kind kind)
{
    if (kind == DRIFT_NUMBER_FLOAT) {
        const union {
            uint32_t bits;
            float value;
        } narrow = {(uint32_t)bits};
        const union {
            uint64_t bits;
            double value;
        } wide = {bits};
        return size == sizeof(float) ? narrow.value : wide.value;
    }
    const uint64_t sign = kind == DRIFT_NUMBER_SIGNED && size ? (uint64_t)1 << (8 * size - 1) : 0;
    return bits & sign ? -(double)((~bits & (sign - 1)) + 1) : (double)bits;
}

double drift_little_number(const uint8_t *bytes, uint32_t size, drift_number_kind kind)
{
    return drift_number_of_bits(drift_little_bits(bytes, size), size, kind);
}
