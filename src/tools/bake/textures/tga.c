// TGA: colours, greys or a palette, plain or in runs.
#include "content/image/blocks/blocks.h"
#include "content/image/codings.h"
#include "tools/bake/textures/readers.h"

// Offsets in the header.
enum {
    NOTE_SIZE = 0,
    HAS_PALETTE = 1,
    TYPE = 2,
    PALETTE_FIRST = 3,
    PALETTE_COUNT = 5,
    PALETTE_DEPTH = 7,
    WIDTH = 12,
    HEIGHT = 14,
    DEPTH = 16,
    FLAGS = 17,
    HEADER_SIZE = 18,
};

enum {
    INDEXED = 1, // types, as are the next two
    COLORS = 2,
    GREYS = 3,
    IN_RUNS = 8,     // added to one
    ALPHA_BITS = 15, // flags, as are the next two
    FROM_RIGHT = 16,
    FROM_TOP = 32,
    LONGEST_RUN = 128,
};

typedef struct tga_file {
    const uint8_t *header, *palette;
    drift_bytes pixels; // that are still to be read
    uint32_t type;
    uint32_t pixel_size, color_size; // the second of a pixel, or of an entry of the palette
} tga_file;

static uint32_t short_at(const uint8_t *bytes)
{
    return drift_little_endian(bytes, 2);
}

static drift_texel color_at(const tga_file *file, const uint8_t *bytes)
{
    const uint32_t size = file->color_size;
    if (file->type == GREYS) {
        return (drift_texel){{bytes[0], bytes[0], bytes[0], size == 2 ? bytes[1] : UINT8_MAX}};
    }
    if (size > 2) {
        return (drift_texel){{bytes[2], bytes[1], bytes[0], size == 4 ? bytes[3] : UINT8_MAX}};
    }
    const uint32_t word = short_at(bytes);
    const bool clear = (file->header[FLAGS] & ALPHA_BITS) && word >> 15 == 0;
    return (drift_texel){{drift_widen_to_byte(drift_bit_field(word, 10, 5), 5),
                          drift_widen_to_byte(drift_bit_field(word, 5, 5), 5),
                          drift_widen_to_byte(drift_bit_field(word, 0, 5), 5),
                          clear ? 0 : UINT8_MAX}};
}

static bool take_pixel(tga_file *file, drift_texel *texel)
{
    const uint8_t *bytes = drift_bytes_take(&file->pixels, file->pixel_size);
    if (bytes && file->type == INDEXED) {
        const uint32_t index =
            drift_little_endian(bytes, file->pixel_size) - short_at(file->header + PALETTE_FIRST);
        bytes = index < short_at(file->header + PALETTE_COUNT)
                    ? file->palette + index * file->color_size
                    : NULL;
    }
    if (bytes) {
        *texel = color_at(file, bytes);
    }
    return bytes;
}

static bool take_pixels(tga_file *file, drift_texel *texels, size_t count)
{
    for (size_t filled = 0; filled < count;) {
        size_t size = count;
        bool repeats = false;
        if (file->header[TYPE] & IN_RUNS) {
            const uint8_t *packet = drift_bytes_take(&file->pixels, 1);
            if (!packet) {
                return false;
            }
            size = *packet % LONGEST_RUN + 1u;
            repeats = *packet >= LONGEST_RUN;
        }
        for (size_t i = 0; i < size && filled < count; ++i, ++filled) {
            if (repeats && i > 0) {
                texels[filled] = texels[filled - 1];
            } else if (!take_pixel(file, &texels[filled])) {
                return false;
            }
        }
    }
    return true;
}

static bool read_header(const drift_image_reading *reading, tga_file *file)
{
    *file = (tga_file){.pixels = reading->bytes};
    const uint8_t *header = drift_bytes_take(&file->pixels, HEADER_SIZE);
    if (!header || !drift_bytes_take(&file->pixels, header[NOTE_SIZE])) {
        drift_reading_refuse(reading, DRIFT_ERROR_FORMAT, "is truncated");
        return false;
    }
    const uint32_t entry_size = header[HAS_PALETTE] ? (header[PALETTE_DEPTH] + 7u) / 8 : 0;
    file->header = header;
    file->palette =
        drift_bytes_take(&file->pixels, (uint64_t)entry_size * short_at(header + PALETTE_COUNT));
    file->type = header[TYPE] & ~IN_RUNS;
    file->pixel_size = (header[DEPTH] + 7u) / 8;
    file->color_size = file->type == INDEXED ? entry_size : file->pixel_size;
    const bool small = file->pixel_size == 1 || file->pixel_size == 2;
    const bool colored = file->color_size >= 2 && file->color_size <= 4;
    const bool known = (file->type == INDEXED && small && colored) ||
                       (file->type == COLORS && colored) || (file->type == GREYS && small);
    return (known && file->palette) ||
           drift_reading_refuse(reading, DRIFT_ERROR_FORMAT, "has a damaged header");
}

bool drift_read_tga(const drift_image_reading *reading)
{
    tga_file file;
    if (!read_header(reading, &file) ||
        !drift_reading_set_shape(reading, short_at(reading->bytes.data + WIDTH),
                                 short_at(reading->bytes.data + HEIGHT), DRIFT_IMAGE_RGBA8)) {
        return false;
    }
    const uint8_t *header = reading->bytes.data;
    const size_t count = (size_t)reading->image->width * reading->image->height;
    if (count / (header[TYPE] & IN_RUNS ? LONGEST_RUN : 1) * file.pixel_size > file.pixels.size) {
        return drift_reading_refuse(reading, DRIFT_ERROR_FORMAT, "is truncated");
    }
    if (!drift_reading_allocate(reading)) {
        return false;
    }
    if (!take_pixels(&file, reading->image->pixels, count)) {
        return drift_reading_refuse(reading, DRIFT_ERROR_FORMAT, "is truncated or damaged");
    }
    drift_reading_mend_unused_alpha(reading);
    return drift_image_mend(reading->image,
                            &(drift_image_mends){.mirrored = header[FLAGS] & FROM_RIGHT,
                                                 .upside_down = !(header[FLAGS] & FROM_TOP)});
}
