// Whole images, from pixels to blocks.
#include "tools/bake/textures/encode.h"

#include "content/image/parts.h"
#include "tools/bake/textures/astc.h"
#include "tools/bake/textures/encoders.h"

typedef struct compression {
    drift_image_format format;
    bool cutouts;
    drift_bc7_tables tables;
} compression;

static void encode_block(const void *user, const void *texels, uint8_t *block)
{
    const compression *work = user;
    switch (work->format) {
    case DRIFT_IMAGE_BC1:
        drift_encode_bc1(texels, work->cutouts, block);
        break;
    case DRIFT_IMAGE_BC3:
        drift_encode_bc4(texels, DRIFT_ALPHA, block);
        drift_encode_bc1(texels, false, block + DRIFT_HALF_BLOCK);
        break;
    case DRIFT_IMAGE_BC4:
        drift_encode_bc4(texels, 0, block);
        break;
    case DRIFT_IMAGE_BC5:
        drift_encode_bc4(texels, 0, block);
        drift_encode_bc4(texels, 1, block + DRIFT_HALF_BLOCK);
        break;
    case DRIFT_IMAGE_BC6H:
        drift_encode_bc6h(texels, block);
        break;
    default:
        drift_encode_bc7(&work->tables, texels, block);
    }
}

static void encode_parts(const drift_image *blocks, const drift_image *image, bool cutouts,
                         drift_jobs *jobs)
{
    compression work = {blocks->format, .cutouts = cutouts};
    drift_bc7_tables_fill(&work.tables);
    for (uint32_t i = 0; i < drift_image_part_count(image); ++i) {
        const drift_image part = drift_image_part_at(image, i);
        void *room = drift_image_part_at(blocks, i).pixels;
        if (blocks->format > DRIFT_IMAGE_BC7) {
            drift_compress_part(&part, blocks->format, room, jobs);
        } else {
            drift_encode_part(&part, blocks->format, room, jobs, encode_block, &work);
        }
    }
}

#if !DRIFT_WITH_ASTCENC
bool drift_encode_astc(const drift_image *blocks, const drift_image *image, drift_jobs *jobs,
                       drift_error *error)
{
    (void)blocks;
    (void)image;
    (void)jobs;
    return drift_fail(
        error, DRIFT_ERROR_UNSUPPORTED,
        "to encode ASTC, install the package libastcenc-dev and build the tools again");
}
#endif

static bool check_formats(drift_image_format from, drift_image_format to, drift_error *error)
{
    if (!drift_image_has_blocks(to) || to >= DRIFT_IMAGE_FORMAT_COUNT || to == DRIFT_IMAGE_BC2 ||
        to == DRIFT_IMAGE_ETC2_RGB_A1) {
        return drift_fail(error, DRIFT_ERROR_UNSUPPORTED, "there is no encoder for %s",
                          drift_image_block(to).name);
    }
    const drift_image_format wanted = drift_image_decompressed(to);
    return from == wanted ||
           drift_fail(error, DRIFT_ERROR_ARGUMENT, "%s is made from %s, and not from %s",
                      drift_image_block(to).name, drift_image_block(wanted).name,
                      drift_image_block(from).name);
}

bool drift_tools_compress(drift_image *blocks, const drift_allocator *allocator,
                          const drift_image *image, drift_image_format format,
                          drift_image_meaning meaning, drift_jobs *jobs, drift_error *error)
{
    drift_image made = *image;
    made.format = format;
    made.srgb = drift_meaning_is_srgb(meaning) && format != DRIFT_IMAGE_BC6H &&
                drift_image_channels(format) == 4;
    if (!drift_image_check(image, error) || !check_formats(image->format, format, error) ||
        !drift_image_allocate(&made, allocator, error)) {
        *blocks = (drift_image){0};
        return false;
    }
    if (format < DRIFT_IMAGE_ASTC_4X4) {
        encode_parts(&made, image, meaning == DRIFT_IMAGE_COLOR_ALPHA, jobs);
    } else if (!drift_encode_astc(&made, image, jobs, error)) {
        drift_image_release(&made);
    }
    *blocks = made;
    return made.pixels;
}
