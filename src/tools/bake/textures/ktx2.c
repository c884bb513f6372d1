// KTX2 files of every kind: inflates their levels, and hands Basis on to its decoders.
#include "content/image/parts.h"
#include "tools/bake/textures/basis.h"

#if DRIFT_WITH_ZLIB
#include <zlib.h>
#endif
#if DRIFT_WITH_ZSTD
#include <zstd.h>
#endif

// The most that each scheme can make of a byte.
enum {
    ZLIB_RATIO = 1032,
    ZSTANDARD_RATIO = 32768,
};

// The ids of channels in the data format's descriptor.
enum {
    ETC1S_GGG = 4,
    UASTC_RGBA = 3,
    UASTC_RRR = 4,
    UASTC_RRRG = 5,
    UASTC_RG = 6,
};

static bool refuse_level(const drift_image_reading *reading)
{
    return drift_reading_refuse(reading, DRIFT_ERROR_FORMAT, "has a damaged compressed level");
}

static bool inflate_zlib(const drift_image_reading *reading, drift_bytes from, uint8_t *to,
                         size_t size)
{
#if DRIFT_WITH_ZLIB
    uLongf made = (uLongf)size;
    return (uncompress(to, &made, from.data, (uLong)from.size) == Z_OK && made == size) ||
           refuse_level(reading);
#else
    (void)from;
    (void)to;
    (void)size;
    return drift_reading_lacks_package(reading, "zlib1g-dev");
#endif
}

static bool inflate_zstandard(const drift_image_reading *reading, drift_bytes from, uint8_t *to,
                              size_t size)
{
#if DRIFT_WITH_ZSTD
    return ZSTD_decompress(to, size, from.data, from.size) == size || refuse_level(reading);
#else
    (void)from;
    (void)to;
    (void)size;
    return drift_reading_lacks_package(reading, "libzstd-dev");
#endif
}

static bool inflate_levels(const drift_image_reading *reading, drift_ktx2 *file, drift_arena *arena)
{
    if (file->scheme != DRIFT_KTX2_ZLIB && file->scheme != DRIFT_KTX2_ZSTANDARD) {
        return true;
    }
    const bool zlib = file->scheme == DRIFT_KTX2_ZLIB;
    for (uint32_t i = 0; i < file->shape.levels; ++i) {
        drift_ktx2_level *level = &file->levels[i];
        if (level->inflated_size / (zlib ? ZLIB_RATIO : ZSTANDARD_RATIO) > level->bytes.size) {
            return refuse_level(reading);
        }
        const size_t size = (size_t)level->inflated_size;
        uint8_t *bytes = size == level->inflated_size ? drift_arena_try_take(arena, size, 1) : NULL;
        if (!bytes) {
            return drift_reading_lacks_memory(reading);
        }
        if (!(zlib ? inflate_zlib : inflate_zstandard)(reading, level->bytes, bytes, size)) {
            return false;
        }
        level->bytes = (drift_bytes){bytes, size};
    }
    return true;
}

// Where each channel is found among the decoded ones, as a KTXswizzle would say it.
static const char *swizzle_of(const drift_ktx2 *file)
{
    if (file->model == DRIFT_KTX2_MODEL_ETC1S) {
        return file->channels[1] == ETC1S_GGG ? "ra01" : "rgba";
    }
    switch (file->channels[0]) {
    case UASTC_RGBA:
        return "rgba";
    case UASTC_RRR:
        return "rrr1";
    case UASTC_RRRG:
        return "ra01";
    case UASTC_RG:
        return "rg01";
    default:
        return "rgb1";
    }
}

static void arrange_channels(const drift_image *image, const char *swizzle)
{
    static const char letters[] = "rgba01";
    size_t places[4];
    for (uint32_t i = 0; i < DRIFT_COUNT(places); ++i) {
        places[i] = (size_t)(strchr(letters, swizzle[i]) - letters);
    }
    drift_texel *texels = image->pixels;
    const size_t count = (size_t)drift_image_size(image) / sizeof(*texels);
    for (size_t i = 0; i < count; ++i) {
        const uint8_t *had = texels[i].channels;
        const uint8_t from[] = {had[0], had[1], had[2], had[DRIFT_ALPHA], 0, UINT8_MAX};
        texels[i] =
            (drift_texel){{from[places[0]], from[places[1]], from[places[2]], from[places[3]]}};
    }
}

static bool read_basis(const drift_image_reading *reading, const drift_ktx2 *file)
{
    *reading->image = file->shape;
    if (!(file->model == DRIFT_KTX2_MODEL_ETC1S ? drift_read_etc1s : drift_read_uastc)(reading,
                                                                                       file)) {
        return false;
    }
    arrange_channels(reading->image, swizzle_of(file));
    return drift_image_mend(reading->image, &file->mends);
}

bool drift_read_ktx2(const drift_image_reading *reading)
{
    drift_ktx2 file;
    drift_arena arena = {.allocator = reading->allocator};
    const bool read =
        drift_ktx2_parse(&file, reading->name, reading->bytes, reading->error) &&
        inflate_levels(reading, &file, &arena) &&
        (file.vulkan_format == 0
             ? read_basis(reading, &file)
             : drift_ktx2_finish(reading->image, reading->allocator, &file, reading->error));
    drift_arena_release(&arena);
    return read;
}
