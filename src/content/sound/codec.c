#include "content/sound/codec.h"

#include "base/text.h"

enum {
    MOST_CHANNELS_WITH_A_LAYOUT = 8,
    TAG_HEADER_SIZE = 10,
    TAG_HAS_FOOTER = 0x10,
    LONGEST_LOOP_COMMENT = 32,
};

uint32_t drift_usual_speakers(uint32_t channels)
{
    enum {
        THREE = DRIFT_FRONT_PAIR | DRIFT_FRONT_CENTRE
    };
    static const uint16_t layouts[MOST_CHANNELS_WITH_A_LAYOUT + 1] = {
        0,
        DRIFT_FRONT_CENTRE,
        DRIFT_FRONT_PAIR,
        THREE,
        DRIFT_FRONT_PAIR | DRIFT_BACK_PAIR,
        THREE | DRIFT_BACK_PAIR,
        THREE | DRIFT_SUBWOOFER | DRIFT_BACK_PAIR,
        THREE | DRIFT_SUBWOOFER | DRIFT_BACK_CENTRE | DRIFT_SIDE_PAIR,
        THREE | DRIFT_SUBWOOFER | DRIFT_BACK_PAIR | DRIFT_SIDE_PAIR,
    };
    return channels < DRIFT_COUNT(layouts) ? layouts[channels] : 0;
}

uint32_t drift_ogg_channel(uint32_t channels, uint32_t channel)
{
    static const uint8_t places[MOST_CHANNELS_WITH_A_LAYOUT + 1][MOST_CHANNELS_WITH_A_LAYOUT] = {
        [2] = {0, 1},
        [3] = {0, 2, 1},
        [4] = {0, 1, 2, 3},
        [5] = {0, 2, 1, 3, 4},
        [6] = {0, 2, 1, 5, 3, 4},
        [7] = {0, 2, 1, 6, 5, 3, 4},
        [8] = {0, 2, 1, 7, 5, 6, 3, 4},
    };
    return channels < DRIFT_COUNT(places) ? places[channels][channel] : channel;
}

drift_bytes drift_sound_skip_tags(drift_bytes bytes)
{
    while (bytes.size >= TAG_HEADER_SIZE && drift_bytes_have(bytes, 0, "ID3")) {
        size_t size = 0;
        for (uint32_t i = 6; i < TAG_HEADER_SIZE; ++i) {
            size = size << 7 | (bytes.data[i] & 0x7f);
        }
        size += bytes.data[5] & TAG_HAS_FOOTER ? 2 * TAG_HEADER_SIZE : TAG_HEADER_SIZE;
        size = size < bytes.size ? size : bytes.size;
        bytes = (drift_bytes){bytes.data + size, bytes.size - size};
    }
    return bytes;
}

static bool take_count(drift_bytes *rest, uint32_t *count)
{
    if (rest->size < sizeof(*count)) {
        return false;
    }
    *count = drift_little_endian(rest->data, sizeof(*count));
    *rest = (drift_bytes){rest->data + sizeof(*count), rest->size - sizeof(*count)};
    return true;
}

static bool take_text(drift_bytes *rest, drift_bytes *text)
{
    uint32_t size = 0;
    if (!take_count(rest, &size) || size > rest->size) {
        return false;
    }
    *text = (drift_bytes){rest->data, size};
    *rest = (drift_bytes){rest->data + size, rest->size - size};
    return true;
}

// Leaves `frames` as it is unless the comment is "NAME=number".
static void read_frames(drift_bytes comment, const char *name, uint32_t *frames)
{
    char text[LONGEST_LOOP_COMMENT] = {0};
    if (comment.size >= sizeof(text)) {
        return;
    }
    memcpy(text, comment.data, comment.size);
    char *equals = strchr(text, '=');
    if (!equals) {
        return;
    }
    *equals = '\0';
    double value = 0;
    if (drift_text_matches(text, name) && drift_parse_numbers(equals + 1, &value, 1) &&
        value >= 0 && value <= (double)DRIFT_MAX_SOUND_FRAMES) {
        *frames = (uint32_t)value;
    }
}

bool drift_sound_read_comments(drift_bytes comments, drift_samples_format *format)
{
    drift_bytes text;
    uint32_t count = 0;
    if (!take_text(&comments, &text) || !take_count(&comments, &count)) {
        return false;
    }
    uint32_t start = 0;
    uint32_t length = 0;
    uint32_t end = 0;
    for (uint32_t i = 0; i < count; ++i) {
        if (!take_text(&comments, &text)) {
            return false;
        }
        read_frames(text, "LOOPSTART", &start);
        read_frames(text, "LOOP_START", &start);
        read_frames(text, "LOOPLENGTH", &length);
        read_frames(text, "LOOPEND", &end);
        read_frames(text, "LOOP_END", &end);
    }
    format->loop_start = start;
    format->loop_end = length ? start + length : end;
    return true;
}

bool drift_sound_check_format(const char *name, drift_samples_format *format, drift_error *error)
{
    if (format->rate < DRIFT_LOWEST_SAMPLE_RATE || format->rate > DRIFT_HIGHEST_SAMPLE_RATE) {
        return drift_fail(error, DRIFT_ERROR_LIMIT,
                          "%s: its rate is %u Hz, but must be from %d to %d", name, format->rate,
                          DRIFT_LOWEST_SAMPLE_RATE, DRIFT_HIGHEST_SAMPLE_RATE);
    }
    if (format->channels == 0 || format->channels > DRIFT_MAX_SOUND_CHANNELS) {
        return drift_fail(error, DRIFT_ERROR_LIMIT,
                          "%s: it has %u channels, but must have from 1 to %d", name,
                          format->channels, DRIFT_MAX_SOUND_CHANNELS);
    }
    if (format->frames > DRIFT_MAX_SOUND_FRAMES) {
        return drift_fail(error, DRIFT_ERROR_LIMIT, "%s: it is longer than the limit of %d frames",
                          name, DRIFT_MAX_SOUND_FRAMES);
    }
    if (format->loop_end > format->frames || (format->loop_start && !format->loop_end)) {
        format->loop_end = format->frames;
    }
    if (format->loop_start >= format->loop_end) {
        format->loop_start = 0;
        format->loop_end = 0;
    }
    return true;
}
