#include "base/text.h"

#include "drift/math.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum {
    REPLACEMENT_CHARACTER = 0xFFFD,
    LAST_CODE_POINT = 0x10FFFF,
    LONGEST_COMPARED_NAME = 64,
    TYPING_SLIPS = 3,
};

static char *make_room(drift_buffer *buffer, size_t size)
{
    if (buffer->capacity - buffer->size <= size) {
        buffer->capacity = 2 * buffer->capacity + size + 1;
        buffer->bytes = drift_reallocate(buffer->allocator, buffer->bytes, buffer->capacity, 1);
    }
    char *room = buffer->bytes + buffer->size;
    buffer->size += size;
    room[size] = 0;
    return room;
}

void drift_buffer_append(drift_buffer *buffer, const void *bytes, size_t size)
{
    char *room = make_room(buffer, size);
    if (size > 0) {
        memcpy(room, bytes, size);
    }
}

void drift_buffer_print(drift_buffer *buffer, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const int length = vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    if (length >= 0) {
        va_start(arguments, format);
        vsnprintf(make_room(buffer, (size_t)length), (size_t)length + 1, format, arguments);
        va_end(arguments);
    }
}

void drift_buffer_release(drift_buffer *buffer)
{
    drift_free(buffer->allocator, buffer->bytes);
    *buffer = (drift_buffer){.allocator = buffer->allocator};
}

drift_data drift_buffer_to_data(drift_buffer *buffer)
{
    make_room(buffer, 0);
    const drift_data data = {buffer->bytes, buffer->size, buffer->allocator};
    *buffer = (drift_buffer){.allocator = buffer->allocator};
    return data;
}

void drift_data_release(drift_data *data)
{
    drift_free(data->allocator, data->bytes);
    *data = (drift_data){0};
}

uint32_t drift_utf8_next(const char **text)
{
    static const uint32_t smallest[] = {0, 0x80, 0x800, 0x10000};
    const uint8_t *bytes = (const uint8_t *)(*text)++;
    if (bytes[0] < 0x80) {
        return bytes[0];
    }
    if (bytes[0] < 0xC0 || bytes[0] >= 0xF8) {
        return REPLACEMENT_CHARACTER;
    }
    const uint32_t following = 1u + (bytes[0] >= 0xE0) + (bytes[0] >= 0xF0);
    uint32_t code_point = bytes[0] & (0x3Fu >> following);
    for (uint32_t i = 1; i <= following; ++i) {
        if ((bytes[i] & 0xC0) != 0x80) {
            return REPLACEMENT_CHARACTER;
        }
        code_point = code_point << 6 | (bytes[i] & 0x3Fu);
    }
    const bool surrogate = code_point >= 0xD800 && code_point <= 0xDFFF;
    if (code_point < smallest[following] || code_point > LAST_CODE_POINT || surrogate) {
        return REPLACEMENT_CHARACTER;
    }
    *text += following;
    return code_point;
}

uint32_t drift_utf8_encode(char bytes[4], uint32_t code_point)
{
    static const uint32_t marks[] = {0, 0xC0, 0xE0, 0xF0};
    const uint32_t following =
        0u + (code_point >= 0x80) + (code_point >= 0x800) + (code_point >= 0x10000);
    bytes[0] = (char)(marks[following] | code_point >> (6 * following));
    for (uint32_t i = 1; i <= following; ++i) {
        bytes[i] = (char)(0x80 | ((code_point >> (6 * (following - i))) & 0x3F));
    }
    return following + 1;
}

static int lower_case(char letter)
{
    return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter;
}

bool drift_text_matches(const char *a, const char *b)
{
    while (*a && lower_case(*a) == lower_case(*b)) {
        ++a;
        ++b;
    }
    return lower_case(*a) == lower_case(*b);
}

static uint32_t edit_distance(const char *a, const char *b)
{
    const uint32_t width = (uint32_t)strnlen(b, LONGEST_COMPARED_NAME);
    uint32_t row[LONGEST_COMPARED_NAME + 1];
    for (uint32_t column = 0; column <= width; ++column) {
        row[column] = column;
    }
    for (uint32_t line = 0; line < LONGEST_COMPARED_NAME && a[line]; ++line) {
        uint32_t diagonal = row[0]++;
        for (uint32_t column = 1; column <= width; ++column) {
            const uint32_t replaced = diagonal + (lower_case(a[line]) != lower_case(b[column - 1]));
            diagonal = row[column];
            row[column] = drift_min_u32(replaced, 1 + drift_min_u32(row[column], row[column - 1]));
        }
    }
    return row[width];
}

// As "walk" is of "Walking".
static bool is_start_of(const char *part, const char *name)
{
    size_t length = 0;
    while (part[length] && lower_case(part[length]) == lower_case(name[length])) {
        ++length;
    }
    return !part[length] && length > TYPING_SLIPS;
}

void drift_suggestion_offer(drift_suggestion *suggestion, const char *name)
{
    uint32_t distance = edit_distance(suggestion->wrong, name);
    if (distance > TYPING_SLIPS && is_start_of(suggestion->wrong, name)) {
        distance = TYPING_SLIPS;
    }
    if (!suggestion->nearest || distance < suggestion->distance) {
        suggestion->nearest = name;
        suggestion->distance = distance;
    }
    if (suggestion->length < sizeof(suggestion->text)) {
        const char *before = suggestion->length ? ", " : "choose from ";
        suggestion->length +=
            (size_t)snprintf(suggestion->text + suggestion->length,
                             sizeof(suggestion->text) - suggestion->length, "%s%s", before, name);
    }
}

const char *drift_suggestion_advice(drift_suggestion *suggestion)
{
    if (!suggestion->nearest) {
        return "there are none";
    }
    const bool near = suggestion->distance <=
                      drift_max_u32(TYPING_SLIPS, (uint32_t)strlen(suggestion->wrong) / 2);
    if (near) {
        snprintf(suggestion->text, sizeof(suggestion->text), "did you mean \"%s\"?",
                 suggestion->nearest);
    } else if (suggestion->length >= sizeof(suggestion->text)) {
        static const char more[] = ", and more";
        char *cut = suggestion->text + sizeof(suggestion->text) - sizeof(more);
        *cut = 0;
        char *comma = strrchr(suggestion->text, ',');
        memcpy(comma ? comma : cut, more, sizeof(more));
    }
    return suggestion->text;
}
