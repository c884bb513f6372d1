// DDS files, with either header.
#include "content/image/codings.h"
#include "content/image/formats.h"
#include "content/image/parts.h"

#include <string.h>

// Words of the file.
enum {
    HEADER_LENGTH = 1,
    FLAGS,
    HEIGHT,
    WIDTH,
    PITCH,
    DEPTH,
    LEVELS,
    PIXEL_FLAGS = 20,
    CODE,
    PIXEL_BITS,
    MASKS,
    MORE_CAPABILITIES = 28,
    OLD_WORDS = 32,
    DXGI_FORMAT = OLD_WORDS,
    DIMENSION,
    MISCELLANY,
    ARRAY_SIZE,
    ALPHA_MODE,
    NEW_WORDS,
};

enum {
    WORD_SIZE = 4,
    HAS_PITCH = 0x8,
    HAS_ALPHA = 0x1 | 0x2,
    HAS_CODE = 0x4,
    HAS_COLORS = 0x40,
    HAS_LUMINANCE = 0x20000,
    IS_CUBE = 0x200,
    ALL_FACES = 0xFC00,
    IS_VOLUME = 0x200000,
    NEW_CUBE = 0x4,
    NEW_VOLUME = 4,
    NEW_PREMULTIPLIED = 2,
};

typedef struct dds_file {
    uint32_t words[NEW_WORDS];
    bool is_new;
    drift_bytes data;
    drift_coding coding;
    drift_image shape;
    drift_image_mends mends;
    size_t first_pitch; // 0 unless the header gives the first level's
    size_t alignment;   // of other rows
} dds_file;

static bool has_code(const dds_file *dds, const char *code)
{
    return dds->words[PIXEL_FLAGS] & HAS_CODE &&
           dds->words[CODE] == drift_little_endian((const uint8_t *)code, 4);
}

static drift_coding old_coding(const dds_file *dds)
{
    // Letters, or a number of Direct3D 9; and the format of DXGI that is the same.
    static const struct {
        char code[WORD_SIZE + 1];
        uint8_t dxgi;
    } codes[] = {{"DXT1", 71}, {"DXT2", 74}, {"DXT3", 74}, {"DXT4", 77}, {"DXT5", 77}, {"ATI1", 80},
                 {"BC4U", 80}, {"BC4S", 81}, {"ATI2", 83}, {"BC5U", 83}, {"BC5S", 84}, {{36}, 11},
                 {{111}, 54},  {{112}, 34},  {{113}, 10},  {{114}, 41},  {{115}, 16},  {{116}, 2}};
    for (uint32_t i = 0; i < DRIFT_COUNT(codes); ++i) {
        if (has_code(dds, codes[i].code)) {
            return drift_coding_of_dxgi(codes[i].dxgi);
        }
    }
    const uint32_t flags = dds->words[PIXEL_FLAGS];
    const uint32_t bits = dds->words[PIXEL_BITS];
    if (flags & HAS_CODE || !(flags & (HAS_COLORS | HAS_LUMINANCE | HAS_ALPHA)) || bits == 0 ||
        bits > 32 || bits % 8) {
        return (drift_coding){0};
    }
    const uint32_t *masks = &dds->words[MASKS];
    return (drift_coding){.kind = DRIFT_CODING_MASKS,
                          .size = bits / 8,
                          .masks = {flags & (HAS_COLORS | HAS_LUMINANCE) ? masks[0] : 0,
                                    flags & HAS_COLORS ? masks[1] : 0,
                                    flags & HAS_COLORS ? masks[2] : 0,
                                    flags & HAS_ALPHA ? masks[3] : 0}};
}

static size_t pitch_of(const dds_file *dds, const drift_image *part, uint32_t level)
{
    const size_t tight = drift_coding_row_size(&dds->coding, part);
    return level == 0 && dds->first_pitch
               ? dds->first_pitch
               : (tight + dds->alignment - 1) / dds->alignment * dds->alignment;
}

static uint64_t data_size(const dds_file *dds)
{
    uint64_t size = 0;
    for (uint32_t level = 0; level < dds->shape.levels; ++level) {
        const drift_image part = drift_image_part(&dds->shape, level, 0);
        size += (uint64_t)pitch_of(dds, &part, level) * drift_coding_row_count(&part);
    }
    return size * dds->shape.layers;
}

// Writers pad rows without saying so, and give pitches that are wrong, so the file's size decides.
static void find_padding(dds_file *dds)
{
    if (!drift_image_has_blocks(dds->shape.format) && dds->words[FLAGS] & HAS_PITCH &&
        dds->words[PITCH] > drift_coding_row_size(&dds->coding, &dds->shape)) {
        dds->first_pitch = dds->words[PITCH];
    }
    dds->alignment = 1;
    if (data_size(dds) > dds->data.size) {
        dds->first_pitch = 0;
    }
    dds->alignment = WORD_SIZE;
    if (data_size(dds) != dds->data.size) {
        dds->alignment = 1;
    }
}

static bool refuse(const drift_image_file *file, drift_error_code code, const char *why,
                   drift_error *error)
{
    return drift_fail(error, code, "%s: the DDS texture %s", file->name, why);
}

static bool read_header(dds_file *dds, const drift_image_file *file, drift_error *error)
{
    *dds = (dds_file){0};
    for (size_t i = 0; i < NEW_WORDS && (i + 1) * WORD_SIZE <= file->bytes.size; ++i) {
        dds->words[i] = drift_little_endian(file->bytes.data + i * WORD_SIZE, 4);
    }
    dds->is_new = has_code(dds, "DX10");
    const size_t size = (size_t)WORD_SIZE * (dds->is_new ? NEW_WORDS : OLD_WORDS);
    if (file->bytes.size < size) {
        return refuse(file, DRIFT_ERROR_FORMAT, "is truncated", error);
    }
    dds->data = (drift_bytes){file->bytes.data + size, file->bytes.size - size};
    const uint32_t *words = dds->words;
    if (dds->is_new ? words[DIMENSION] == NEW_VOLUME : words[MORE_CAPABILITIES] & IS_VOLUME) {
        return refuse(file, DRIFT_ERROR_UNSUPPORTED, "is a volume; save it as an array", error);
    }
    dds->coding = dds->is_new ? drift_coding_of_dxgi(words[DXGI_FORMAT]) : old_coding(dds);
    return dds->coding.kind ||
           drift_fail(error, DRIFT_ERROR_UNSUPPORTED,
                      "%s: the DDS texture has %s %u, which is not read; save it as BC1 to BC7, "
                      "unsigned if it is BC6H, or as RGBA",
                      file->name, dds->is_new ? "the DXGI format" : "the format code",
                      words[dds->is_new ? DXGI_FORMAT : CODE]);
}

static bool parse(dds_file *dds, const drift_image_file *file, drift_error *error)
{
    if (!read_header(dds, file, error)) {
        return false;
    }
    const uint32_t *words = dds->words;
    const bool cube =
        dds->is_new ? words[MISCELLANY] & NEW_CUBE : words[MORE_CAPABILITIES] & IS_CUBE;
    if (cube && !dds->is_new && (words[MORE_CAPABILITIES] & ALL_FACES) != ALL_FACES) {
        return refuse(file, DRIFT_ERROR_UNSUPPORTED, "is a cube that lacks some faces", error);
    }
    dds->mends.premultiplied = dds->is_new ? (words[ALPHA_MODE] & 7) == NEW_PREMULTIPLIED
                                           : has_code(dds, "DXT2") || has_code(dds, "DXT4");
    dds->shape = (drift_image){.width = words[WIDTH],
                               .height = words[HEIGHT],
                               .format = dds->coding.format,
                               .levels = words[LEVELS],
                               .layers = dds->is_new ? words[ARRAY_SIZE] : 1,
                               .cube = cube,
                               .srgb = dds->coding.srgb};
    if (!drift_image_accept_shape(&dds->shape, file->name, error)) {
        return false;
    }
    find_padding(dds);
    return data_size(dds) <= dds->data.size ||
           refuse(file, DRIFT_ERROR_FORMAT, "is truncated", error);
}

bool drift_dds_survey(drift_image_file *file, drift_error *error)
{
    dds_file dds;
    if (!parse(&dds, file, error)) {
        return false;
    }
    drift_image_note_shape(file, &dds.shape, drift_mended_format(dds.shape.format, &dds.mends));
    return true;
}

bool drift_dds_decode(drift_image *image, const drift_allocator *allocator,
                      const drift_image_file *file, drift_error *error)
{
    dds_file dds;
    if (!parse(&dds, file, error)) {
        return false;
    }
    drift_image made = dds.shape;
    if (!drift_image_allocate(&made, allocator, &(drift_error){0})) {
        return drift_image_fail_memory(file, error);
    }
    // Each layer has all its levels together.
    const uint8_t *rows = dds.data.data;
    for (uint32_t i = 0; i < drift_image_part_count(&made); ++i) {
        const drift_image part = drift_image_part(&made, i % made.levels, i / made.levels);
        const size_t pitch = pitch_of(&dds, &part, i % made.levels);
        drift_coding_read(&dds.coding, rows, pitch, &part);
        rows += pitch * drift_coding_row_count(&part);
    }
    const bool mended = drift_image_mend(&made, &dds.mends);
    *image = made;
    return mended || drift_image_fail_memory(file, error);
}
