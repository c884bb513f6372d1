// Checks a PNG's chunks, since stb trusts their lengths and ignores their checksums.
#include "base/bytes.h"
#include "content/image/formats.h"

#include <string.h>

enum {
    SIGNATURE_SIZE = 8,
    CHUNK_FRAME_SIZE = 12, // its length, type and checksum
    HEADER_SIZE = 13,
    DEFLATE_BEST_RATIO = 1032,
    ANCILLARY_BIT = 0x20, // in the first letter of a chunk that a decoder may skip
};

typedef struct checksum_table {
    uint32_t steps[4][256];
} checksum_table;

static void fill_checksum_table(checksum_table *table)
{
    const uint32_t polynomial = 0xEDB88320u;
    for (uint32_t byte = 0; byte < 256; ++byte) {
        uint32_t value = byte;
        for (uint32_t bit = 0; bit < 32; ++bit) {
            value = value >> 1 ^ (value & 1 ? polynomial : 0);
            table->steps[bit / 8][byte] = value;
        }
    }
}

// CRC-32, four bytes at a time.
static uint32_t checksum(const checksum_table *table, const uint8_t *bytes, size_t size)
{
    uint32_t value = UINT32_MAX;
    for (; size >= 4; size -= 4, bytes += 4) {
        value = table->steps[3][(value ^ bytes[0]) & 255] ^
                table->steps[2][(value >> 8 ^ bytes[1]) & 255] ^
                table->steps[1][(value >> 16 ^ bytes[2]) & 255] ^
                table->steps[0][value >> 24 ^ bytes[3]];
    }
    for (size_t i = 0; i < size; ++i) {
        value = value >> 8 ^ table->steps[0][(value ^ bytes[i]) & 255];
    }
    return ~value;
}

// Zero for a pair that PNG does not allow.
static uint32_t bits_per_pixel(uint8_t depth, uint8_t color_type)
{
    static const struct {
        uint8_t channels, depths;
    } types[] = {{1, 1 | 2 | 4 | 8 | 16},
                 {0, 0},
                 {3, 8 | 16},
                 {1, 1 | 2 | 4 | 8},
                 {2, 8 | 16},
                 {0, 0},
                 {4, 8 | 16}};
    if (color_type >= DRIFT_COUNT(types) || depth & (depth - 1)) {
        return 0;
    }
    return (uint32_t)types[color_type].channels * (depth & types[color_type].depths);
}

static bool refuse(const drift_image_file *file, const char *why, drift_error *error)
{
    return drift_fail(error, DRIFT_ERROR_FORMAT, "%s: the PNG %s", file->name, why);
}

static bool check_header(drift_image_file *file, uint64_t compressed_size, drift_error *error)
{
    const uint8_t *chunk = file->bytes.data + SIGNATURE_SIZE;
    if (drift_big_endian(chunk, 4) != HEADER_SIZE || memcmp(chunk + 4, "IHDR", 4) != 0) {
        return refuse(file, "does not start with its header", error);
    }
    const uint8_t *header = chunk + 8;
    if (!drift_image_accept_size(file, drift_big_endian(header, 4), drift_big_endian(header + 4, 4),
                                 error)) {
        return false;
    }
    const uint64_t bits = bits_per_pixel(header[8], header[9]);
    if (bits == 0) {
        return refuse(file, "has an invalid bit depth or colour type", error);
    }
    if (bits * file->width * file->height / 8 > compressed_size * DEFLATE_BEST_RATIO) {
        return refuse(file, "has too little data for its size", error);
    }
    return true;
}

bool drift_png_survey(drift_image_file *file, drift_error *error)
{
    checksum_table table;
    fill_checksum_table(&table);
    uint64_t compressed_size = 0;
    for (size_t at = SIGNATURE_SIZE; file->bytes.size - at >= CHUNK_FRAME_SIZE;) {
        const uint32_t length = drift_big_endian(file->bytes.data + at, 4);
        if (length > file->bytes.size - at - CHUNK_FRAME_SIZE) {
            break;
        }
        const uint8_t *type = file->bytes.data + at + 4;
        if (!(type[0] & ANCILLARY_BIT) &&
            checksum(&table, type, 4 + length) != drift_big_endian(type + 4 + length, 4)) {
            return refuse(file, "is damaged: a checksum does not match", error);
        }
        if (memcmp(type, "IEND", 4) == 0) {
            return check_header(file, compressed_size, error);
        }
        compressed_size += memcmp(type, "IDAT", 4) == 0 ? length : 0;
        at += CHUNK_FRAME_SIZE + length;
    }
    return refuse(file, "is truncated", error);
}
