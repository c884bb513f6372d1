// Whole images, from pixels to blocks.
#include "tools/bake/textures/encode.h"

#include "content/image/parts.h"
#include "tools/bake/textures/astc.h"
#include "tools/bake/textures/encoders.h"

enum {
    BLOCKS_A_JOB = 256
};

typedef struct compression {
    drift_image part, blocks;
    uint32_t columns; // of blocks
    bool cutouts;
    drift_bc7_tables tables;
} compression;

typedef union block_texels {
    drift_texel bytes[DRIFT_BLOCK_TEXELS];
    drift_vec4 light[DRIFT_BLOCK_TEXELS];
} block_texels;

// A block that hangs over an edge repeats the last texels.
static void gather(const drift_image *part, uint32_t column, uint32_t row, block_texels *texels)
{
    for (uint32_t i = 0; i < DRIFT_BLOCK_TEXELS; ++i) {
        const uint32_t x = column * DRIFT_BLOCK_SIDE + i % DRIFT_BLOCK_SIDE;
        const uint32_t y = row * DRIFT_BLOCK_SIDE + i / DRIFT_BLOCK_SIDE;
        const size_t at = (size_t)drift_min_u32(y, part->height - 1) * part->width +
                          drift_min_u32(x, part->width - 1);
        if (part->format == DRIFT_IMAGE_RGBA8) {
            texels->bytes[i] = ((const drift_texel *)part->pixels)[at];
        } else {
            texels->light[i] = ((const drift_vec4 *)part->pixels)[at];
        }
    }
}

static void encode_block(const compression *work, const block_texels *texels, uint8_t *block)
{
    switch (work->blocks.format) {
    case DRIFT_IMAGE_BC1:
        drift_encode_bc1(texels->bytes, work->cutouts, block);
        break;
    case DRIFT_IMAGE_BC3:
        drift_encode_bc4(texels->bytes, DRIFT_ALPHA, block);
        drift_encode_bc1(texels->bytes, false, block + DRIFT_HALF_BLOCK);
        break;
    case DRIFT_IMAGE_BC4:
        drift_encode_bc4(texels->bytes, 0, block);
        break;
    case DRIFT_IMAGE_BC5:
        drift_encode_bc4(texels->bytes, 0, block);
        drift_encode_bc4(texels->bytes, 1, block + DRIFT_HALF_BLOCK);
        break;
    case DRIFT_IMAGE_BC6H:
        drift_encode_bc6h(texels->light, block);
        break;
    default:
        drift_encode_bc7(&work->tables, texels->bytes, block);
    }
}

static void encode_blocks(void *user, uint32_t begin, uint32_t end, uint32_t thread)
{
    (void)thread;
    const compression *work = user;
    const size_t size = drift_image_block(work->blocks.format).size;
    for (uint32_t i = begin; i < end; ++i) {
        block_texels texels;
        gather(&work->part, i % work->columns, i / work->columns, &texels);
        encode_block(work, &texels, (uint8_t *)work->blocks.pixels + i * size);
    }
}

static void encode_parts(const drift_image *blocks, const drift_image *image, bool cutouts,
                         drift_jobs *jobs)
{
    compression work = {.cutouts = cutouts};
    drift_bc7_tables_fill(&work.tables);
    for (uint32_t i = 0; i < drift_image_part_count(image); ++i) {
        work.part = drift_image_part_at(image, i);
        work.blocks = drift_image_part_at(blocks, i);
        if (blocks->format > DRIFT_IMAGE_BC7) {
            drift_compress_part(&work.part, blocks->format, work.blocks.pixels, jobs);
            continue;
        }
        work.columns = (work.part.width + DRIFT_BLOCK_SIDE - 1) / DRIFT_BLOCK_SIDE;
        const uint32_t rows = (work.part.height + DRIFT_BLOCK_SIDE - 1) / DRIFT_BLOCK_SIDE;
        drift_jobs_for(jobs, work.columns * rows, BLOCKS_A_JOB, encode_blocks, &work);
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
