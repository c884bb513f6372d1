// Writes plain KTX 2.0 files.
#include "content/image/ktx2.h"
#include "content/image/parts.h"

#include <string.h>

#define WRITER "KTXwriter\0Drift"

enum {
    WORD_SIZE = 4,
    MOST_SAMPLES = 4,
    DESCRIPTOR_WORDS = 7, // before its samples
    SAMPLE_WORDS = 4,
    DESCRIPTOR_VERSION = 2,
    BT709_PRIMARIES = 1,
    LINEAR_TRANSFER = 1,
    SRGB_TRANSFER = 2,
    // A sample's channel, and what qualifies it.
    ALPHA = 15,
    LINEAR = 0x10,
    SIGNED = 0x40,
    FLOAT = 0x80,
};

#define FLOAT_ONE 0x3F800000u
#define FLOAT_MINUS_ONE 0xBF800000u

// A colour model of the Khronos Data Format, and its samples, which share the bits equally.
typedef struct description {
    uint8_t model, count, channels[MOST_SAMPLES];
} description;

static description describe(drift_image_format format)
{
    enum {
        REAL = FLOAT | SIGNED
    };
    static const description all[] = {
        [DRIFT_IMAGE_RGBA8] = {1, 4, {0, 1, 2, ALPHA}},
        [DRIFT_IMAGE_RGBA32F] = {1, 4, {REAL, REAL | 1, REAL | 2, REAL | ALPHA}},
        [DRIFT_IMAGE_BC1] = {128, 1, {1}},
        [DRIFT_IMAGE_BC2] = {129, 2, {ALPHA, 0}},
        [DRIFT_IMAGE_BC3] = {130, 2, {ALPHA, 0}},
        [DRIFT_IMAGE_BC4] = {131, 1, {0}},
        [DRIFT_IMAGE_BC5] = {132, 2, {0, 1}},
        [DRIFT_IMAGE_BC6H] = {133, 1, {FLOAT}},
        [DRIFT_IMAGE_BC7] = {134, 1, {0}},
        [DRIFT_IMAGE_ETC2_RGB] = {161, 1, {2}},
        [DRIFT_IMAGE_ETC2_RGB_A1] = {161, 2, {2, ALPHA}},
        [DRIFT_IMAGE_ETC2_RGBA] = {161, 2, {ALPHA, 2}},
        [DRIFT_IMAGE_EAC_R] = {161, 1, {0}},
        [DRIFT_IMAGE_EAC_RG] = {161, 2, {0, 1}},
        [DRIFT_IMAGE_ASTC_4X4] = {162, 1, {0}},
    };
    return all[drift_min_u32(format, DRIFT_IMAGE_ASTC_4X4)];
}

// Returns its size in bytes.
static uint32_t fill_descriptor(uint32_t *words, drift_image_format format, bool srgb)
{
    const description made = describe(format);
    const drift_block_shape block = drift_image_block(format);
    const uint32_t size = WORD_SIZE * (DESCRIPTOR_WORDS + SAMPLE_WORDS * (uint32_t)made.count);
    words[0] = size;
    words[2] = (size - WORD_SIZE) << 16 | DESCRIPTOR_VERSION;
    words[3] = (uint32_t)(srgb ? SRGB_TRANSFER : LINEAR_TRANSFER) << 16 | BT709_PRIMARIES << 8 |
               made.model;
    words[4] = (block.height - 1) << 8 | (block.width - 1);
    words[5] = block.size;
    // Colour and one bit of alpha lie in the same bits.
    const bool overlaid = format == DRIFT_IMAGE_ETC2_RGB_A1;
    const uint32_t bits = 8 * block.size / (overlaid ? 1 : made.count);
    for (uint32_t i = 0; i < made.count; ++i) {
        uint32_t *sample = words + DESCRIPTOR_WORDS + SAMPLE_WORDS * i;
        const uint32_t channel =
            made.channels[i] | (srgb && made.channels[i] == ALPHA ? LINEAR : 0);
        sample[0] = channel << 24 | (bits - 1) << 16 | (overlaid ? 0 : i * bits);
        sample[2] = channel & SIGNED ? FLOAT_MINUS_ONE : 0;
        sample[3] = channel & FLOAT ? FLOAT_ONE : bits == 8 ? UINT8_MAX : UINT32_MAX;
    }
    return size;
}

// Levels are stored from the smallest, after whatever padding starts them on a whole block.
static void append_levels(drift_file_writer *writer, const drift_image *image,
                          const uint64_t (*index)[3], size_t padding)
{
    drift_file_append(writer, (const uint8_t[sizeof(drift_vec4)]){0}, padding);
    for (uint32_t level = drift_image_level_count(image); level-- > 0;) {
        drift_file_append(writer, drift_image_part(image, level, 0).pixels,
                          (size_t)index[level][1]);
    }
}

bool drift_ktx2_save(const drift_image *image, const char *path, drift_error *error)
{
    const uint32_t vulkan_format = drift_vulkan_format_of(image->format, image->srgb);
    const uint32_t levels = drift_image_level_count(image);
    const uint32_t layers = drift_image_layer_count(image);
    const uint32_t faces = image->cube ? DRIFT_CUBE_FACES : 1;
    uint32_t descriptor[DESCRIPTOR_WORDS + SAMPLE_WORDS * MOST_SAMPLES] = {0};
    const uint32_t descriptor_size =
        fill_descriptor(descriptor, image->format, drift_coding_of_vulkan(vulkan_format).srgb);
    const struct {
        uint32_t size;
        char pair[sizeof(WRITER)];
    } keys = {sizeof(WRITER), WRITER};
    const uint32_t descriptor_start = DRIFT_KTX2_HEADER_SIZE + levels * DRIFT_KTX2_LEVEL_SIZE;
    const uint32_t keys_start = descriptor_start + descriptor_size;
    const uint32_t type_size = image->format == DRIFT_IMAGE_RGBA32F ? sizeof(float) : 1;
    const uint32_t header[(DRIFT_KTX2_HEADER_SIZE - sizeof(DRIFT_KTX2_MARK) + 1) / WORD_SIZE] = {
        vulkan_format,
        type_size,
        image->width,
        image->height,
        0,
        layers > faces ? layers / faces : 0,
        faces,
        levels,
        DRIFT_KTX2_PLAIN,
        descriptor_start,
        descriptor_size,
        keys_start,
        sizeof(keys)};

    const size_t block_size = drift_image_block(image->format).size;
    const size_t padding = (block_size - (keys_start + sizeof(keys)) % block_size) % block_size;
    uint64_t index[DRIFT_KTX2_MOST_LEVELS][3] = {0};
    uint64_t end = keys_start + sizeof(keys) + padding;
    for (uint32_t level = levels; level-- > 0; end += index[level][1]) {
        const drift_image part = drift_image_part(image, level, 0);
        index[level][0] = end;
        index[level][1] = index[level][2] = drift_image_size(&part) * layers;
    }
    if (end > DRIFT_MAX_FILE_SIZE) {
        return drift_fail(error, DRIFT_ERROR_LIMIT, "%s: an image file must be under 2 GiB", path);
    }
    drift_file_writer *writer = drift_file_begin(NULL, path, error);
    if (!writer) {
        return false;
    }
    drift_file_append(writer, DRIFT_KTX2_MARK, strlen(DRIFT_KTX2_MARK));
    drift_file_append(writer, header, sizeof(header));
    drift_file_append(writer, index, levels * sizeof(index[0]));
    drift_file_append(writer, descriptor, descriptor_size);
    drift_file_append(writer, &keys, sizeof(keys));
    append_levels(writer, image, (const uint64_t(*)[3])index, padding);
    return drift_file_commit(writer, error);
}
