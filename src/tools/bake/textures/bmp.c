// BMP with any of Windows's headers: a palette, plain or in runs, or channels under masks.
#include "content/image/blocks/blocks.h"
#include "content/image/codings.h"
#include "tools/bake/textures/readers.h"

// Offsets in the file.
enum {
    PIXELS_START = 10,
    INFO = 14, // which starts with its size
    WIDTH = 18,
    HEIGHT = 22,
    DEPTH = 28,
    COMPRESSION = 30,
    MASKS = 54,
};

enum {
    PLAIN = 0,
    BYTE_RUNS = 1,
    NIBBLE_RUNS = 2,
    MASKED = 3,
    MASKED_WITH_ALPHA = 6,
};

// What follows a count of 0 among runs. Any more is a count of plain pixels.
enum {
    END_OF_ROW,
    END_OF_PICTURE,
    SKIP,
};

enum {
    SMALLEST_INFO = 40,
    INFO_WITH_ALPHA = 56,
    MOST_COLORS = 256,
    ENTRY_SIZE = 4,
};

typedef struct bmp_file {
    drift_bytes header, pixels; // the first is all that comes before the second
    uint32_t info_size, depth, compression;
    drift_texel palette[MOST_COLORS];
} bmp_file;

static void read_palette(bmp_file *file)
{
    for (size_t i = 0; i < MOST_COLORS; ++i) {
        const size_t at = INFO + file->info_size + i * ENTRY_SIZE;
        file->palette[i] = (drift_texel){{0, 0, 0, UINT8_MAX}};
        for (size_t channel = 0; channel < DRIFT_ALPHA && at + ENTRY_SIZE <= file->header.size;
             ++channel) {
            file->palette[i].channels[channel] = file->header.data[at + 2 - channel];
        }
    }
}

static drift_texel color_at(const bmp_file *file, const uint8_t *indices, size_t place)
{
    const size_t bit = place * file->depth;
    const uint32_t lowest = 8 - file->depth - (uint32_t)(bit % 8);
    return file->palette[drift_bit_field(indices[bit / 8], lowest, file->depth)];
}

static drift_coding coding_of(const bmp_file *file)
{
    drift_coding coding = {.kind = DRIFT_CODING_MASKS,
                           .size = file->depth / 8,
                           .masks = {0xFF0000, 0xFF00, 0xFF, file->depth == 32 ? 0xFF000000 : 0}};
    if (file->depth == 16) {
        memcpy(coding.masks, (const uint32_t[]){0x7C00, 0x3E0, 0x1F, 0}, sizeof(coding.masks));
    }
    const bool alpha = file->compression == MASKED_WITH_ALPHA || file->info_size >= INFO_WITH_ALPHA;
    for (size_t i = 0; file->compression != PLAIN && i <= DRIFT_ALPHA; ++i) {
        const size_t at = MASKS + i * sizeof(uint32_t);
        const bool given = (alpha || i < DRIFT_ALPHA) && at + sizeof(uint32_t) <= file->header.size;
        coding.masks[i] = given ? drift_little_endian(file->header.data + at, 4) : 0;
    }
    return coding;
}

static void read_rows(const bmp_file *file, size_t pitch, const drift_image *image)
{
    if (file->depth > 8) {
        const drift_coding coding = coding_of(file);
        drift_coding_read(&coding, file->pixels.data, pitch, image);
        return;
    }
    drift_texel *texel = image->pixels;
    for (size_t y = 0; y < image->height; ++y) {
        for (size_t x = 0; x < image->width; ++x) {
            *texel++ = color_at(file, file->pixels.data + y * pitch, x);
        }
    }
}

// Pixels that are skipped stay transparent. Returns false if the picture does not end.
static bool read_runs(const bmp_file *file, const drift_image *image)
{
    const size_t pixels_a_byte = 8 / file->depth;
    uint64_t x = 0;
    uint64_t y = 0;
    for (size_t at = 0; at + 2 <= file->pixels.size && y < image->height;) {
        const uint8_t *pair = file->pixels.data + at;
        const bool repeats = pair[0] > 0;
        const size_t count = repeats ? pair[0] : pair[1] > SKIP ? pair[1] : 0;
        const size_t plain_size = (count * file->depth + 15) / 16 * 2;
        at += 2 + (repeats ? 0 : pair[1] == SKIP ? 2 : plain_size);
        if (at > file->pixels.size || (!repeats && pair[1] == END_OF_PICTURE)) {
            return at <= file->pixels.size;
        }
        for (size_t i = 0; i < count && x < image->width; ++i, ++x) {
            ((drift_texel *)image->pixels)[y * image->width + x] =
                repeats ? color_at(file, pair + 1, i % pixels_a_byte) : color_at(file, pair + 2, i);
        }
        if (count == 0) {
            x = pair[1] == SKIP ? x + pair[2] : 0;
            y += pair[1] == SKIP ? pair[3] : 1;
        }
    }
    return y >= image->height;
}

static bool is_known(const bmp_file *file)
{
    const uint32_t depth = file->depth;
    switch (file->compression) {
    case PLAIN:
        return depth == 1 || depth == 4 || (depth % 8 == 0 && depth > 0 && depth <= 32);
    case BYTE_RUNS:
        return depth == 8;
    case NIBBLE_RUNS:
        return depth == 4;
    case MASKED:
    case MASKED_WITH_ALPHA:
        return depth == 16 || depth == 32;
    default:
        return false;
    }
}

static bool read_header(const drift_image_reading *reading, bmp_file *file)
{
    const drift_bytes bytes = reading->bytes;
    const size_t start =
        bytes.size < MASKS ? SIZE_MAX : drift_little_endian(bytes.data + PIXELS_START, 4);
    if (start > bytes.size) {
        drift_reading_refuse(reading, DRIFT_ERROR_FORMAT, "is truncated");
        return false;
    }
    file->header = (drift_bytes){bytes.data, start};
    file->pixels = (drift_bytes){bytes.data + start, bytes.size - start};
    file->info_size = drift_little_endian(bytes.data + INFO, 4);
    file->depth = drift_little_endian(bytes.data + DEPTH, 2);
    file->compression = drift_little_endian(bytes.data + COMPRESSION, 4);
    if (file->info_size < SMALLEST_INFO || (uint64_t)INFO + file->info_size > start ||
        !is_known(file)) {
        return drift_reading_refuse(reading, DRIFT_ERROR_UNSUPPORTED,
                                    "is of a kind that is not read; save it as a PNG");
    }
    read_palette(file);
    return true;
}

bool drift_read_bmp(const drift_image_reading *reading)
{
    bmp_file file = {0};
    if (!read_header(reading, &file)) {
        return false;
    }
    const uint32_t width = drift_little_endian(reading->bytes.data + WIDTH, 4);
    const uint32_t height = drift_little_endian(reading->bytes.data + HEIGHT, 4);
    const bool from_top = height > INT32_MAX;
    if (!drift_reading_set_shape(reading, width, from_top ? -height : height, DRIFT_IMAGE_RGBA8)) {
        return false;
    }
    // Rows are padded to words, though some writers end the last with its pixels.
    const size_t row_size = ((size_t)width * file.depth + 7) / 8;
    const size_t pitch = (row_size + 3) / 4 * 4;
    const bool runs = file.compression == BYTE_RUNS || file.compression == NIBBLE_RUNS;
    if (!runs && pitch * (reading->image->height - 1) + row_size > file.pixels.size) {
        return drift_reading_refuse(reading, DRIFT_ERROR_FORMAT, "is truncated");
    }
    if (!drift_reading_allocate(reading)) {
        return false;
    }
    if (!runs) {
        read_rows(&file, pitch, reading->image);
    } else if (!read_runs(&file, reading->image)) {
        return drift_reading_refuse(reading, DRIFT_ERROR_FORMAT, "is truncated");
    }
    drift_reading_mend_unused_alpha(reading);
    return drift_image_mend(reading->image, &(drift_image_mends){.upside_down = !from_top});
}
