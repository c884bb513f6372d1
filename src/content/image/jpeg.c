// Checks a JPEG's segments, since stb trusts their tables and makes up what is missing.
#include "base/bytes.h"
#include "content/image/formats.h"

#include <string.h>

enum {
    MARKER_BASELINE = 0xC0,
    MARKER_PROGRESSIVE = 0xC2,
    MARKER_HUFFMAN = 0xC4,
    MARKER_LAST_FRAME = 0xCF,
    MARKER_FIRST_RESTART = 0xD0,
    MARKER_LAST_RESTART = 0xD7,
    MARKER_END = 0xD9,
    MARKER_SCAN = 0xDA,
    CODE_LENGTHS = 16,
    MAX_CODES = 256,
    BLOCK_PIXELS = 64,
    MAX_SCANS = 100, // each may visit every block; encoders write about ten
};

typedef struct survey {
    drift_image_file *file;
    drift_error *error;
    size_t at;
    size_t coded_size;
    uint32_t scans;
    bool progressive;
    bool has_table[2][4]; // DC then AC
} survey;

static bool refuse(const survey *jpeg, const char *why)
{
    return drift_fail(jpeg->error, DRIFT_ERROR_FORMAT, "%s: the JPEG %s", jpeg->file->name, why);
}

// Steps over coded data and padding. Zero at the end of the file.
static uint8_t next_marker(survey *jpeg)
{
    const drift_bytes bytes = jpeg->file->bytes;
    for (; jpeg->at + 1 < bytes.size; ++jpeg->at) {
        const uint8_t code = bytes.data[jpeg->at + 1];
        if (bytes.data[jpeg->at] == 0xFF && code != 0 && code != 0xFF &&
            (code < MARKER_FIRST_RESTART || code > MARKER_LAST_RESTART)) {
            jpeg->at += 2;
            return code;
        }
    }
    return 0;
}

static bool check_tables(survey *jpeg, const uint8_t *data, size_t size)
{
    while (size > CODE_LENGTHS) {
        size_t codes = 0;
        for (uint32_t length = 1; length <= CODE_LENGTHS; ++length) {
            codes += data[length];
        }
        const size_t used = 1 + CODE_LENGTHS + codes;
        if (data[0] >> 4 > 1 || (data[0] & 15) > 3 || codes > MAX_CODES || used > size) {
            break;
        }
        jpeg->has_table[data[0] >> 4][data[0] & 15] = true;
        data += used;
        size -= used;
    }
    return size == 0 || refuse(jpeg, "has a damaged Huffman table");
}

static bool check_frame(survey *jpeg, uint8_t marker, const uint8_t *data, size_t size)
{
    if (size < 6 || jpeg->file->width) {
        return refuse(jpeg, "has a damaged frame header");
    }
    if (marker > MARKER_PROGRESSIVE || data[0] != 8) {
        return drift_fail(jpeg->error, DRIFT_ERROR_UNSUPPORTED,
                          "%s: the JPEG is lossless, arithmetic-coded or deeper than 8 bits; save "
                          "it as baseline or progressive",
                          jpeg->file->name);
    }
    jpeg->progressive = marker == MARKER_PROGRESSIVE;
    return drift_image_accept_size(jpeg->file, drift_big_endian(data + 3, 2),
                                   drift_big_endian(data + 1, 2), jpeg->error);
}

static bool check_scan(survey *jpeg, const uint8_t *data, size_t size)
{
    if (size < 1 || size != 4 + 2 * (size_t)data[0] || !jpeg->file->width) {
        return refuse(jpeg, "has a damaged scan header");
    }
    if (++jpeg->scans > MAX_SCANS) {
        return drift_fail(jpeg->error, DRIFT_ERROR_LIMIT, "%s: the JPEG has more than %d scans",
                          jpeg->file->name, MAX_SCANS);
    }
    const bool starts_at_dc = data[size - 3] == 0;
    const bool refines = data[size - 1] >> 4 != 0;
    const bool needs_dc = starts_at_dc && !refines;
    const bool needs_ac = !starts_at_dc || !jpeg->progressive;
    for (uint32_t component = 0; component < data[0]; ++component) {
        const uint8_t tables = data[2 + 2 * component];
        if ((needs_dc && !jpeg->has_table[0][tables >> 4 & 3]) ||
            (needs_ac && !jpeg->has_table[1][tables & 3])) {
            return refuse(jpeg, "lacks a Huffman table that it uses");
        }
    }
    return true;
}

static bool check_segment(survey *jpeg, uint8_t marker)
{
    const uint8_t *data = jpeg->file->bytes.data + jpeg->at;
    const size_t left = jpeg->file->bytes.size - jpeg->at;
    const size_t size = left >= 2 ? drift_big_endian(data, 2) : 0;
    if (size < 2 || size > left) {
        return refuse(jpeg, "is truncated");
    }
    jpeg->at += size;
    if (marker == MARKER_HUFFMAN) {
        return check_tables(jpeg, data + 2, size - 2);
    }
    if (marker >= MARKER_BASELINE && marker <= MARKER_LAST_FRAME) {
        return check_frame(jpeg, marker, data + 2, size - 2);
    }
    return marker != MARKER_SCAN || check_scan(jpeg, data + 2, size - 2);
}

bool drift_jpeg_survey(drift_image_file *file, drift_error *error)
{
    survey jpeg = {.file = file, .error = error, .at = 2};
    file->width = 0;
    for (;;) {
        const size_t start = jpeg.at;
        const uint8_t marker = next_marker(&jpeg);
        if (marker == 0) {
            return refuse(&jpeg, "is truncated");
        }
        jpeg.coded_size += jpeg.at - start - 2;
        if (marker == MARKER_END) {
            break;
        }
        if (!check_segment(&jpeg, marker)) {
            return false;
        }
    }
    // Each block takes at least a bit.
    if (jpeg.scans == 0 ||
        (size_t)file->width * file->height / BLOCK_PIXELS / 8 > jpeg.coded_size) {
        return refuse(&jpeg, "has too little data for its size");
    }
    return true;
}
