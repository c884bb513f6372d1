// Whole images, from pixels to ETC2 and EAC.
#include "content/image/blocks/blocks.h"
#include "content/image/parts.h"

enum {
    BLOCKS_A_JOB = 1024
};

typedef struct compression {
    const drift_image *part;
    drift_image_format format;
    uint8_t *blocks;
} compression;

static void encode_block(drift_image_format format, const drift_texel *texels, uint8_t *block)
{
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

static uint32_t blocks_along(uint32_t side)
{
    return (side + DRIFT_BLOCK_SIDE - 1) / DRIFT_BLOCK_SIDE;
}

// A block that hangs over an edge repeats the last texels.
static void encode_rows(void *user, uint32_t begin, uint32_t end, uint32_t thread)
{
    (void)thread;
    const compression *work = user;
    const drift_image *part = work->part;
    const size_t block_size = drift_image_block(work->format).size;
    uint8_t *block = work->blocks + begin * block_size * blocks_along(part->width);
    for (uint32_t top = begin * DRIFT_BLOCK_SIDE; top < end * DRIFT_BLOCK_SIDE;
         top += DRIFT_BLOCK_SIDE) {
        for (uint32_t left = 0; left < part->width; left += DRIFT_BLOCK_SIDE, block += block_size) {
            drift_texel texels[DRIFT_BLOCK_TEXELS];
            for (uint32_t i = 0; i < DRIFT_BLOCK_TEXELS; ++i) {
                const size_t x = drift_min_u32(left + i % DRIFT_BLOCK_SIDE, part->width - 1);
                const size_t y = drift_min_u32(top + i / DRIFT_BLOCK_SIDE, part->height - 1);
                texels[i] = ((const drift_texel *)part->pixels)[y * part->width + x];
            }
            encode_block(work->format, texels, block);
        }
    }
}

void drift_compress_part(const drift_image *part, drift_image_format format, void *blocks,
                         drift_jobs *jobs)
{
    compression work = {part, format, blocks};
    drift_jobs_for(jobs, blocks_along(part->height), BLOCKS_A_JOB / blocks_along(part->width) + 1,
                   encode_rows, &work);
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
