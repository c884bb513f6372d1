// Whole images, from pixels to ETC2 and EAC.
#include "content/image/blocks/blocks.h"
#include "content/image/parts.h"

enum {
    BLOCKS_A_JOB = 256
};

typedef struct compression {
    const drift_image *part;
    uint8_t *blocks;
    size_t block_size;
    uint32_t columns; // of blocks
    drift_block_encoder *encode;
    const void *user;
} compression;

typedef union block_texels {
    drift_texel bytes[DRIFT_BLOCK_TEXELS];
    drift_vec4 light[DRIFT_BLOCK_TEXELS];
} block_texels;

static void encode_block(const void *user, const void *texels, uint8_t *block)
{
    const drift_image_format format = *(const drift_image_format *)user;
    if (format == DRIFT_IMAGE_ETC2_RGB) {
        drift_encode_etc2(texels, block);
        return;
    }
    drift_encode_eac(texels, format == DRIFT_IMAGE_ETC2_RGBA ? DRIFT_ALPHA : 0, block);
    if (format == DRIFT_IMAGE_ETC2_RGBA) {
        drift_encode_etc2(texels, block + DRIFT_HALF_BLOCK);
    } else if (format == DRIFT_IMAGE_EAC_RG) {
        drift_encode_eac(texels, 1, block + DRIFT_HALF_BLOCK);
    }
}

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

static void encode_blocks(void *user, uint32_t begin, uint32_t end, uint32_t thread)
{
    (void)thread;
    const compression *work = user;
    for (uint32_t i = begin; i < end; ++i) {
        block_texels texels;
        gather(work->part, i % work->columns, i / work->columns, &texels);
        work->encode(work->user, &texels, work->blocks + i * work->block_size);
    }
}

void drift_encode_part(const drift_image *part, drift_image_format format, void *blocks,
                       drift_jobs *jobs, drift_block_encoder *encode, const void *user)
{
    const uint32_t columns = (part->width + DRIFT_BLOCK_SIDE - 1) / DRIFT_BLOCK_SIDE;
    const uint32_t rows = (part->height + DRIFT_BLOCK_SIDE - 1) / DRIFT_BLOCK_SIDE;
    compression work = {part, blocks, drift_image_block(format).size, columns, encode, user};
    drift_jobs_for(jobs, columns * rows, BLOCKS_A_JOB, encode_blocks, &work);
}

void drift_compress_part(const drift_image *part, drift_image_format format, void *blocks,
                         drift_jobs *jobs)
{
    drift_encode_part(part, format, blocks, jobs, encode_block, &format);
}

static bool check_formats(drift_image_format from, drift_image_format to, drift_error *error)
{
    const bool encodes = to == DRIFT_IMAGE_ETC2_RGB || to == DRIFT_IMAGE_ETC2_RGBA ||
                         to == DRIFT_IMAGE_EAC_R || to == DRIFT_IMAGE_EAC_RG;
    return (from == DRIFT_IMAGE_RGBA8 && encodes) ||
           drift_fail(error, DRIFT_ERROR_UNSUPPORTED,
                      "%s cannot be compressed to %s here: only rgba8 can, to etc2_rgb, etc2_rgba, "
                      "eac_r or eac_rg",
                      drift_image_block(from).name, drift_image_block(to).name);
}

bool drift_image_compress(drift_image *blocks, const drift_allocator *allocator,
                          const drift_image *image, drift_image_format format, drift_jobs *jobs,
                          drift_error *error)
{
    drift_image made = *image;
    made.format = format;
    if (!drift_image_check(image, error) || !check_formats(image->format, format, error) ||
        !drift_image_allocate(&made, allocator, error)) {
        *blocks = (drift_image){0};
        return false;
    }
    for (uint32_t i = 0; i < drift_image_part_count(image); ++i) {
        const drift_image part = drift_image_part_at(image, i);
        drift_compress_part(&part, format, drift_image_part_at(&made, i).pixels, jobs);
    }
    *blocks = made;
    return true;
}
