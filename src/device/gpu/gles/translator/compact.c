#include "device/gpu/gles/translator/compact.h"

#include "base/array.h"
#include "device/gpu/gles/names.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define CONSTANT_PREFIX "SPIRV_CROSS_CONSTANT_ID_"

enum {
    DECIMAL = 10,
    CAPITALS = 26,
    FLOAT_DIGITS = 9,
};

typedef struct compactor {
    drift_buffer *output;
    const char *entry;
    DRIFT_ARRAY(uint32_t) numbers; // that have been renamed, in order of appearance
    const char *line;
} compactor;

static bool starts_with(const char *text, const char *prefix)
{
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

static bool is_word(char letter)
{
    return isalnum((unsigned char)letter) || letter == '_';
}

// No keyword or built-in function starts with a capital.
static void write_short_name(compactor *state, uint32_t number)
{
    static const char letters[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789";
    const uint32_t base = sizeof(letters) - 1;
    uint32_t index = 0;
    while (index < state->numbers.count && state->numbers.items[index] != number) {
        index++;
    }
    if (index == state->numbers.count) {
        DRIFT_ARRAY_PUSH(NULL, &state->numbers, number);
    }
    uint32_t rest = index / CAPITALS;
    drift_buffer_append(state->output, &letters[index % CAPITALS], 1);
    for (; rest > 0; rest = (rest - 1) / base) {
        drift_buffer_append(state->output, &letters[(rest - 1) % base], 1);
    }
}

// Its line reads "const TYPE NAME = CONSTANT;".
static void write_constant(compactor *state, uint32_t id)
{
    const char *type = state->line + strlen("const ");
    if (starts_with(type, "float ")) {
        drift_buffer_print(state->output, "uintBitsToFloat(" DRIFT_GLSL_CONSTANT ")", id);
    } else {
        drift_buffer_print(state->output, "%.*s(" DRIFT_GLSL_CONSTANT ")", (int)strcspn(type, " "),
                           type, id);
    }
}

static void write_word(compactor *state, const char *word, size_t length)
{
    if (word[0] == '_' && length > 1 && strspn(word + 1, "0123456789") == length - 1) {
        write_short_name(state, (uint32_t)strtoul(word + 1, NULL, DECIMAL));
    } else if (starts_with(word, CONSTANT_PREFIX)) {
        write_constant(state, (uint32_t)strtoul(word + strlen(CONSTANT_PREFIX), NULL, DECIMAL));
    } else if (length == strlen("main") && starts_with(word, "main")) {
        drift_buffer_print(state->output, "%s", state->entry);
    } else {
        drift_buffer_append(state->output, word, length);
    }
}

static bool would_join(char before, char after)
{
    return (is_word(before) && is_word(after)) || (before == after && strchr("+-&|", after));
}

// With the fewest digits that give the same float. Returns how many letters it stands for, or 0 if
// no float starts there.
static size_t write_float(drift_buffer *output, const char *text)
{
    const size_t whole = strspn(text, "0123456789");
    if (whole == 0 || text[whole] != '.') {
        return 0;
    }
    char *end;
    const float value = strtof(text, &end);
    char digits[32];
    for (int count = 1; count <= FLOAT_DIGITS; count++) {
        snprintf(digits, sizeof(digits), "%.*g", count, value);
        if (strtof(digits, NULL) == value) {
            break;
        }
    }
    drift_buffer_print(output, "%s%s", digits, strpbrk(digits, ".e") ? "" : ".");
    return (size_t)(end - text);
}

static void write_tokens(compactor *state, const char *at, const char *end)
{
    drift_buffer *output = state->output;
    bool spaced = true;
    while (at < end) {
        if (*at == ' ') {
            spaced = true;
            at++;
            continue;
        }
        if (spaced && output->size > 0 && would_join(output->bytes[output->size - 1], *at)) {
            drift_buffer_append(output, " ", 1);
        }
        size_t length = write_float(output, at);
        if (length == 0) {
            for (length = 1; is_word(*at) && is_word(at[length]);) {
                length++;
            }
            write_word(state, at, length);
        }
        at += length;
        spaced = false;
    }
}

// SPIRV-Cross shortens `x = x * a + b` to `x *= a + b`, which is another sum. It brackets what
// really is a factor, so spelling the product out again is right in both cases.
static void write_line(compactor *state, const char *end)
{
    const char *sign = state->line;
    while (sign < end && !starts_with(sign, " *= ")) {
        sign++;
    }
    write_tokens(state, state->line, sign);
    if (sign == end) {
        return;
    }
    const char *target = sign;
    for (int depth = 0; target > state->line && (depth > 0 || target[-1] != ' '); target--) {
        depth += (target[-1] == ']') - (target[-1] == '[');
    }
    drift_buffer_print(state->output, "=");
    write_tokens(state, target, sign);
    drift_buffer_print(state->output, "*");
    write_tokens(state, sign + strlen(" *= "), end);
}

static bool is_expected_directive(const char *line)
{
    return starts_with(line, "#version") || starts_with(line, "#ifndef " CONSTANT_PREFIX) ||
           starts_with(line, "#define " CONSTANT_PREFIX) || starts_with(line, "#endif");
}

bool drift_glsl_compact(const char *text, const char *entry, drift_buffer *output,
                        drift_error *error)
{
    compactor state = {.output = output, .entry = entry, .line = text};
    bool good = true;
    while (good && *state.line) {
        const char *end = state.line + strcspn(state.line, "\n");
        if (*state.line != '#') {
            write_line(&state, end);
        } else if (!is_expected_directive(state.line)) {
            good = drift_fail(error, DRIFT_ERROR_UNSUPPORTED, "it needs more than WebGL2 has: %.*s",
                              (int)(end - state.line), state.line);
        }
        state.line = *end ? end + 1 : end;
    }
    DRIFT_ARRAY_FREE(NULL, &state.numbers);
    return good;
}
