// Reads KTX 2.0 files.
#include "content/image/ktx2.h"

#include "content/image/formats.h"
#include "content/image/parts.h"

#include <string.h>

// Offsets in the header.
enum {
    VULKAN_FORMAT = 12,
    WIDTH = 20,
    HEIGHT = 24,
    DEPTH = 28,
    LAYERS = 32,
    FACES = 36,
    LEVELS = 40,
    SCHEME = 44,
    DESCRIPTOR = 48,
    KEYS = 56,
    GLOBAL_DATA = 64,
};

// And in the data format's descriptor.
enum {
    MODEL = 12,
    TRANSFER = 14,
    ALPHA_FLAGS = 15,
    SAMPLES = 28,
    SAMPLE_SIZE = 16,
    SAMPLE_CHANNEL = 3,
    SRGB_TRANSFER = 2,
};

enum {
    SHORT_NUMBER = 4,
    LONG_NUMBER = 8,
};

static bool refuse(const drift_ktx2 *file, drift_error_code code, const char *why,
                   drift_error *error)
{
    return drift_fail(error, code, "%s: the KTX2 texture %s", file->name, why);
}

// From an offset and a length, each of `size` bytes.
static bool find_range(drift_bytes bytes, size_t at, uint32_t size, drift_bytes *range)
{
    if (at + 2 * (size_t)size > bytes.size) {
        return false;
    }
    const uint64_t start = drift_little_bits(bytes.data + at, size);
    const uint64_t length = drift_little_bits(bytes.data + at + size, size);
    if (start > bytes.size || length > bytes.size - start) {
        return false;
    }
    *range = (drift_bytes){bytes.data + start, (size_t)length};
    return true;
}

static bool is_basis(const drift_ktx2 *file)
{
    return file->vulkan_format == 0 &&
           (file->model == DRIFT_KTX2_MODEL_ETC1S || file->model == DRIFT_KTX2_MODEL_UASTC);
}

static bool read_format(drift_ktx2 *file, const uint8_t *header, drift_error *error)
{
    const uint8_t *descriptor = file->descriptor.data;
    if (file->descriptor.size < SAMPLES) {
        return refuse(file, DRIFT_ERROR_FORMAT, "has no data format descriptor", error);
    }
    file->vulkan_format = drift_little_endian(header + VULKAN_FORMAT, 4);
    file->model = descriptor[MODEL];
    file->mends.premultiplied = descriptor[ALPHA_FLAGS] & 1;
    file->sample_count = (uint32_t)(file->descriptor.size - SAMPLES) / SAMPLE_SIZE;
    for (uint32_t i = 0; i < file->sample_count && i < DRIFT_COUNT(file->channels); ++i) {
        file->channels[i] = descriptor[SAMPLES + i * SAMPLE_SIZE + SAMPLE_CHANNEL] & 15;
    }
    file->coding = drift_coding_of_vulkan(
        is_basis(file)
            ? drift_vulkan_format_of(DRIFT_IMAGE_RGBA8, descriptor[TRANSFER] == SRGB_TRANSFER)
            : file->vulkan_format);
    const uint32_t scheme = drift_little_endian(header + SCHEME, 4);
    if (!file->coding.kind || scheme > DRIFT_KTX2_ZLIB) {
        return drift_fail(error, DRIFT_ERROR_UNSUPPORTED,
                          "%s: the KTX2 texture has the %s %u, which is not read", file->name,
                          file->coding.kind ? "supercompression scheme" : "Vulkan format",
                          file->coding.kind ? scheme : file->vulkan_format);
    }
    file->scheme = (drift_ktx2_scheme)scheme;
    return (scheme == DRIFT_KTX2_BASIS_LZ) ==
               (is_basis(file) && file->model == DRIFT_KTX2_MODEL_ETC1S) ||
           refuse(file, DRIFT_ERROR_FORMAT, "has only one of ETC1S and BasisLZ", error);
}

static bool read_shape(drift_ktx2 *file, const uint8_t *header, drift_error *error)
{
    const uint32_t faces = drift_little_endian(header + FACES, 4);
    if (drift_little_endian(header + DEPTH, 4) > 1) {
        return refuse(file, DRIFT_ERROR_UNSUPPORTED, "is a volume; save it as an array", error);
    }
    if (faces != 1 && faces != DRIFT_CUBE_FACES) {
        return refuse(file, DRIFT_ERROR_FORMAT, "must have 1 face or 6", error);
    }
    file->shape = (drift_image){.width = drift_little_endian(header + WIDTH, 4),
                                .height = drift_max_u32(drift_little_endian(header + HEIGHT, 4), 1),
                                .format = file->coding.format,
                                .levels = drift_little_endian(header + LEVELS, 4),
                                .layers = drift_little_endian(header + LAYERS, 4),
                                .cube = faces == DRIFT_CUBE_FACES,
                                .srgb = file->coding.srgb};
    return drift_image_accept_shape(&file->shape, file->name, error);
}

static uint64_t level_size(const drift_coding *coding, drift_image shape, uint32_t level)
{
    shape.format = coding->format;
    const drift_image part = drift_image_part(&shape, level, 0);
    return (uint64_t)drift_coding_row_size(coding, &part) * drift_coding_row_count(&part) *
           shape.layers;
}

static bool read_levels(drift_ktx2 *file, drift_bytes bytes, drift_error *error)
{
    // UASTC's blocks are the size of these.
    const drift_coding stored =
        is_basis(file) ? drift_coding_of_vulkan(drift_vulkan_format_of(DRIFT_IMAGE_ASTC_4X4, false))
                       : file->coding;
    for (uint32_t i = 0; i < file->shape.levels; ++i) {
        drift_ktx2_level *level = &file->levels[i];
        const size_t at = DRIFT_KTX2_HEADER_SIZE + (size_t)i * DRIFT_KTX2_LEVEL_SIZE;
        if (at + DRIFT_KTX2_LEVEL_SIZE > bytes.size ||
            !find_range(bytes, at, LONG_NUMBER, &level->bytes)) {
            return refuse(file, DRIFT_ERROR_FORMAT, "is truncated", error);
        }
        if (file->scheme == DRIFT_KTX2_BASIS_LZ) {
            continue;
        }
        level->inflated_size =
            file->scheme == DRIFT_KTX2_PLAIN
                ? level->bytes.size
                : drift_little_bits(bytes.data + at + 2 * LONG_NUMBER, LONG_NUMBER);
        if (level->inflated_size != level_size(&stored, file->shape, i)) {
            return refuse(file, DRIFT_ERROR_FORMAT, "has a level of the wrong size", error);
        }
    }
    return true;
}

// Those that only say what the format does anyway are dropped, so that blocks stay blocks.
static void read_swizzle(drift_ktx2 *file, const char *letters)
{
    const drift_image_format format = file->coding.format;
    const uint32_t channels = drift_image_channels(format);
    const bool opaque = format == DRIFT_IMAGE_BC1 || format == DRIFT_IMAGE_BC6H ||
                        format == DRIFT_IMAGE_ETC2_RGB || channels < 4;
    const bool needless =
        memcmp(letters, "rgba", 4) == 0 || (opaque && memcmp(letters, "rgb1", 4) == 0) ||
        (channels == 2 && memcmp(letters, "rg01", 4) == 0) ||
        (channels == 1 && (memcmp(letters, "rrr1", 4) == 0 || memcmp(letters, "r001", 4) == 0));
    char copy[5] = {0};
    if (!needless && strspn(memcpy(copy, letters, 4), "rgba01") == 4) {
        memcpy(file->mends.swizzle, letters, 4);
    }
}

// The value, if the pair has this key and at least `size` bytes after it.
static const char *value_of(drift_bytes pair, const char *key, size_t size)
{
    const size_t key_size = strlen(key) + 1;
    return pair.size >= key_size + size && memcmp(pair.data, key, key_size) == 0
               ? (const char *)pair.data + key_size
               : NULL;
}

static bool read_keys(drift_ktx2 *file, drift_bytes keys, drift_error *error)
{
    for (size_t at = 0; at + SHORT_NUMBER <= keys.size;) {
        const drift_bytes pair = {keys.data + at + SHORT_NUMBER,
                                  drift_little_endian(keys.data + at, 4)};
        if (pair.size > keys.size - at - SHORT_NUMBER) {
            return refuse(file, DRIFT_ERROR_FORMAT, "has a damaged list of keys", error);
        }
        const char *orientation = value_of(pair, "KTXorientation", 2);
        const char *swizzle = value_of(pair, "KTXswizzle", 4);
        if (orientation) {
            file->mends.mirrored = orientation[0] == 'l';
            file->mends.upside_down = orientation[1] == 'u';
        } else if (swizzle) {
            read_swizzle(file, swizzle);
        }
        at += SHORT_NUMBER + (pair.size + SHORT_NUMBER - 1) / SHORT_NUMBER * SHORT_NUMBER;
    }
    return true;
}

bool drift_ktx2_parse(drift_ktx2 *file, const char *name, drift_bytes bytes, drift_error *error)
{
    *file = (drift_ktx2){.name = name};
    drift_bytes keys;
    if (!find_range(bytes, GLOBAL_DATA, LONG_NUMBER, &file->global_data) ||
        !find_range(bytes, DESCRIPTOR, SHORT_NUMBER, &file->descriptor) ||
        !find_range(bytes, KEYS, SHORT_NUMBER, &keys)) {
        return refuse(file, DRIFT_ERROR_FORMAT, "is truncated", error);
    }
    if (!drift_bytes_start_with(bytes, DRIFT_KTX2_MARK)) {
        return refuse(file, DRIFT_ERROR_FORMAT, "has a damaged signature", error);
    }
    return read_format(file, bytes.data, error) && read_shape(file, bytes.data, error) &&
           read_levels(file, bytes, error) && read_keys(file, keys, error);
}

bool drift_ktx2_finish(drift_image *image, const drift_allocator *allocator, const drift_ktx2 *file,
                       drift_error *error)
{
    *image = (drift_image){0};
    drift_image made = file->shape;
    for (uint32_t level = 0; level < made.levels; ++level) {
        if (file->levels[level].bytes.size != level_size(&file->coding, made, level)) {
            return refuse(file, DRIFT_ERROR_FORMAT, "has a level of the wrong size", error);
        }
    }
    const bool has_room = drift_image_allocate(&made, allocator, &(drift_error){0});
    for (uint32_t i = 0; has_room && i < drift_image_part_count(&made); ++i) {
        const drift_image part = drift_image_part_at(&made, i);
        const drift_bytes level = file->levels[i / made.layers].bytes;
        drift_coding_read(&file->coding, level.data + level.size / made.layers * (i % made.layers),
                          drift_coding_row_size(&file->coding, &part), &part);
    }
    if (!has_room || !drift_image_mend(&made, &file->mends)) {
        return refuse(file, DRIFT_ERROR_LIMIT, "needs more memory than there is", error);
    }
    *image = made;
    return true;
}

bool drift_ktx2_survey(drift_image_file *file, drift_error *error)
{
    static const char *const schemes[] = {[DRIFT_KTX2_BASIS_LZ] = "Basis ETC1S (BasisLZ)",
                                          [DRIFT_KTX2_ZSTANDARD] = "Zstandard",
                                          [DRIFT_KTX2_ZLIB] = "zlib"};
    drift_ktx2 ktx2;
    if (!drift_ktx2_parse(&ktx2, file->name, file->bytes, error)) {
        return false;
    }
    const bool uastc = is_basis(&ktx2) && ktx2.model == DRIFT_KTX2_MODEL_UASTC;
    if (uastc || ktx2.scheme != DRIFT_KTX2_PLAIN) {
        return drift_fail(
            error, DRIFT_ERROR_UNCONVERTED,
            "%s: this is a KTX2 texture compressed with %s, which only the tools read", file->name,
            uastc ? "Basis UASTC" : schemes[ktx2.scheme]);
    }
    drift_image_note_shape(file, &ktx2.shape, drift_mended_format(ktx2.shape.format, &ktx2.mends));
    return true;
}

bool drift_ktx2_decode(drift_image *image, const drift_allocator *allocator,
                       const drift_image_file *file, drift_error *error)
{
    drift_ktx2 ktx2;
    return drift_ktx2_parse(&ktx2, file->name, file->bytes, error) &&
           drift_ktx2_finish(image, allocator, &ktx2, error);
}
