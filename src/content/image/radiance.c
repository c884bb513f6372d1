// Radiance HDR: a text header, then rows of RGBE pixels, flat or in runs by channel.
#include "content/image/formats.h"

#include <math.h>
#include <string.h>

enum {
    CHANNELS = 4,
    RUN_FLAG = 128,
    EXPONENT_BIAS = 128 + 8, // the mantissas are 256ths
    MAX_SIDE_DIGITS = 9,
};

typedef struct cursor {
    const uint8_t *at, *end;
} cursor;

typedef struct layout {
    uint32_t width, height;
    bool bottom_up, right_to_left;
    cursor rows;
} layout;

static size_t remaining(const cursor *text)
{
    return (size_t)(text->end - text->at);
}

// Without its line ending. False at the end of the file.
static bool next_line(cursor *text, cursor *line)
{
    const uint8_t *end = memchr(text->at, '\n', remaining(text));
    if (!end) {
        return false;
    }
    *line = (cursor){text->at, end > text->at && end[-1] == '\r' ? end - 1 : end};
    text->at = end + 1;
    return true;
}

static bool take_word(cursor *line, const char *word)
{
    while (remaining(line) && *line->at == ' ') {
        ++line->at;
    }
    const size_t length = strlen(word);
    if (remaining(line) < length || memcmp(line->at, word, length) != 0) {
        return false;
    }
    line->at += length;
    return true;
}

// Reads the likes of "-Y 512".
static bool take_axis(cursor *line, const char *axis, bool *rising, uint32_t *size)
{
    *rising = take_word(line, "+");
    if (!(*rising || take_word(line, "-")) || !take_word(line, axis) || !take_word(line, "")) {
        return false;
    }
    uint32_t digits = 0;
    for (*size = 0; remaining(line) && *line->at >= '0' && *line->at <= '9'; ++line->at) {
        *size = *size * 10 + (*line->at - '0');
        ++digits;
    }
    return digits > 0 && digits <= MAX_SIDE_DIGITS;
}

static bool refuse(const drift_image_file *file, const char *why, drift_error *error)
{
    return drift_fail(error, DRIFT_ERROR_FORMAT, "%s: the HDR image %s", file->name, why);
}

static bool read_header(const drift_image_file *file, layout *picture, drift_error *error)
{
    cursor text = {file->bytes.data, file->bytes.data + file->bytes.size};
    cursor line = {0};
    while (next_line(&text, &line) && remaining(&line)) {
        if (take_word(&line, "FORMAT=") && !take_word(&line, "32-bit_rle_rgbe")) {
            return drift_fail(error, DRIFT_ERROR_UNSUPPORTED,
                              "%s: the HDR image's FORMAT must be 32-bit_rle_rgbe", file->name);
        }
    }
    if (!next_line(&text, &line)) {
        return refuse(file, "is truncated", error);
    }
    bool left_to_right = true;
    if (!take_axis(&line, "Y", &picture->bottom_up, &picture->height) ||
        !take_axis(&line, "X", &left_to_right, &picture->width)) {
        return refuse(file, "needs a size such as \"-Y 512 +X 1024\" after its header", error);
    }
    picture->right_to_left = !left_to_right;
    picture->rows = text;
    return true;
}

// These two return what is wrong, or NULL. With no `row` they only check.
static const char *read_channel(cursor *data, uint32_t width, uint8_t *row, uint32_t channel)
{
    for (uint32_t x = 0; x < width;) {
        if (!remaining(data)) {
            return "is truncated";
        }
        const uint32_t code = *data->at++;
        const bool repeats = code > RUN_FLAG;
        const uint32_t count = repeats ? code - RUN_FLAG : code;
        const uint32_t size = repeats ? 1 : count;
        if (count == 0 || count > width - x) {
            return "has a run that does not fit its row";
        }
        if (size > remaining(data)) {
            return "is truncated";
        }
        for (uint32_t i = 0; row && i < count; ++i) {
            row[(x + i) * CHANNELS + channel] = data->at[repeats ? 0 : i];
        }
        data->at += size;
        x += count;
    }
    return NULL;
}

static const char *read_row(cursor *data, uint32_t width, uint8_t *row)
{
    const uint8_t *start = data->at;
    if (remaining(data) >= CHANNELS && start[0] == 2 && start[1] == 2 && start[2] < RUN_FLAG) {
        data->at += CHANNELS;
        const bool fits = ((uint32_t)start[2] << 8 | start[3]) == width;
        const char *fault = fits ? NULL : "has a row of the wrong width";
        for (uint32_t channel = 0; channel < CHANNELS && !fault; ++channel) {
            fault = read_channel(data, width, row, channel);
        }
        return fault;
    }
    const size_t size = (size_t)width * CHANNELS;
    if (remaining(data) < size) {
        return "is truncated";
    }
    if (row) {
        memcpy(row, start, size);
    }
    data->at += size;
    return NULL;
}

bool drift_radiance_survey(drift_image_file *file, drift_error *error)
{
    layout picture = {0};
    if (!read_header(file, &picture, error) ||
        !drift_image_accept_size(file, picture.width, picture.height, error)) {
        return false;
    }
    for (uint32_t y = 0; y < picture.height; ++y) {
        const char *fault = read_row(&picture.rows, picture.width, NULL);
        if (fault) {
            return refuse(file, fault, error);
        }
    }
    return true;
}

static void expand_row(const layout *picture, const uint8_t *row, float *pixels)
{
    for (uint32_t x = 0; x < picture->width; ++x) {
        const uint8_t *packed = row + x * CHANNELS;
        float *pixel = pixels + (picture->right_to_left ? picture->width - 1 - x : x) * CHANNELS;
        const float scale = packed[3] ? ldexpf(1, packed[3] - EXPONENT_BIAS) : 0;
        for (uint32_t channel = 0; channel < 3; ++channel) {
            pixel[channel] = (float)packed[channel] * scale;
        }
        pixel[3] = 1;
    }
}

void *drift_radiance_decode(const drift_image_file *file, const drift_allocator *allocator,
                            drift_error *error)
{
    layout picture = {0};
    if (!read_header(file, &picture, error)) {
        return NULL;
    }
    const size_t row_length = (size_t)picture.width * CHANNELS;
    float *pixels = drift_try_allocate(allocator, row_length * picture.height, sizeof(float));
    if (!pixels) {
        drift_image_fail_memory(file, error);
        return NULL;
    }
    uint8_t *row = drift_allocate(allocator, row_length, 1);
    for (uint32_t y = 0; y < picture.height; ++y) {
        read_row(&picture.rows, picture.width, row);
        const uint32_t place = picture.bottom_up ? picture.height - 1 - y : y;
        expand_row(&picture, row, pixels + place * row_length);
    }
    drift_free(allocator, row);
    return pixels;
}
