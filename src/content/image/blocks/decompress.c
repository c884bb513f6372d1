// Whole images, from blocks to pixels.
#include "content/image/blocks/blocks.h"
#include "content/image/parts.h"

static void decode_channels(drift_image_format format, const uint8_t *block, drift_texel *texels)
{
    void (*decode)(const uint8_t *, uint32_t, drift_texel *) =
        format >= DRIFT_IMAGE_EAC_R ? drift_decode_eac : drift_decode_bc4;
    const bool grey = drift_image_channels(format) == 1;
    decode(block, 0, texels);
    if (!grey) {
        decode(block + DRIFT_HALF_BLOCK, 1, texels);
    }
    for (uint32_t i = 0; i < DRIFT_BLOCK_TEXELS; ++i) {
        const uint8_t red = texels[i].channels[0];
        texels[i] =
            (drift_texel){{red, grey ? red : texels[i].channels[1], grey ? red : 0, UINT8_MAX}};
    }
}

static void decode_block(drift_image_format format, const drift_block_shape *shape,
                         const uint8_t *block, void *texels)
{
    switch (format) {
    case DRIFT_IMAGE_BC1:
        drift_decode_bc1(block, true, texels);
        break;
    case DRIFT_IMAGE_BC2:
        drift_decode_bc1(block + DRIFT_HALF_BLOCK, false, texels);
        drift_decode_bc2_alpha(block, texels);
        break;
    case DRIFT_IMAGE_BC3:
        drift_decode_bc1(block + DRIFT_HALF_BLOCK, false, texels);
        drift_decode_bc4(block, DRIFT_ALPHA, texels);
        break;
    case DRIFT_IMAGE_BC4:
    case DRIFT_IMAGE_BC5:
    case DRIFT_IMAGE_EAC_R:
    case DRIFT_IMAGE_EAC_RG:
        decode_channels(format, block, texels);
        break;
    case DRIFT_IMAGE_BC6H:
        drift_decode_bc6h(block, texels);
        break;
    case DRIFT_IMAGE_BC7:
        drift_decode_bc7(block, texels);
        break;
    case DRIFT_IMAGE_ETC2_RGB:
    case DRIFT_IMAGE_ETC2_RGB_A1:
        drift_decode_etc2(block, format == DRIFT_IMAGE_ETC2_RGB_A1, texels);
        break;
    case DRIFT_IMAGE_ETC2_RGBA:
        drift_decode_etc2(block + DRIFT_HALF_BLOCK, false, texels);
        drift_decode_eac(block, DRIFT_ALPHA, texels);
        break;
    default:
        drift_decode_astc(block, shape->width, shape->height, texels);
    }
}

void drift_decompress_part(const drift_image *part, void *pixels)
{
    if (!drift_image_has_blocks(part->format)) {
        memcpy(pixels, part->pixels, (size_t)drift_image_size(part));
        return;
    }
    const drift_block_shape shape = drift_image_block(part->format);
    const size_t pixel_size = drift_image_block(drift_image_decompressed(part->format)).size;
    const uint8_t *block = part->pixels;
    union {
        drift_texel bytes[DRIFT_MOST_BLOCK_TEXELS];
        drift_vec4 floats[DRIFT_BLOCK_TEXELS];
    } texels;
    for (uint32_t top = 0; top < part->height; top += shape.height) {
        const size_t rows = drift_min_u32(shape.height, part->height - top);
        for (uint32_t left = 0; left < part->width; left += shape.width, block += shape.size) {
            const size_t columns = drift_min_u32(shape.width, part->width - left);
            decode_block(part->format, &shape, block, &texels);
            for (size_t row = 0; row < rows; ++row) {
                memcpy((uint8_t *)pixels + ((top + row) * part->width + left) * pixel_size,
                       (const uint8_t *)&texels + row * shape.width * pixel_size,
                       columns * pixel_size);
            }
        }
    }
}

bool drift_image_decompress(drift_image *pixels, const drift_allocator *allocator,
                            const drift_image *image, drift_error *error)
{
    drift_image made = *image;
    made.format = drift_image_decompressed(image->format);
    if (!drift_image_check(image, error) || !drift_image_allocate(&made, allocator, error)) {
        *pixels = (drift_image){0};
        return false;
    }
    for (uint32_t i = 0; i < drift_image_part_count(image); ++i) {
        const drift_image part = drift_image_part_at(image, i);
        drift_decompress_part(&part, drift_image_part_at(&made, i).pixels);
    }
    *pixels = made;
    return true;
}

bool drift_image_uses_alpha(const drift_image *image)
{
    if (!image->pixels || drift_image_decompressed(image->format) != DRIFT_IMAGE_RGBA8) {
        return false;
    }
    const drift_block_shape shape = drift_image_block(image->format);
    const uint8_t *block = image->pixels;
    const drift_image first = drift_image_part(image, 0, 0);
    const uint8_t *end = block + drift_image_size(&first) * drift_image_layer_count(image);
    uint8_t shared = UINT8_MAX;
    for (; image->format == DRIFT_IMAGE_RGBA8 && block < end; block += sizeof(drift_texel)) {
        shared &= block[DRIFT_ALPHA];
    }
    for (; block < end && shared == UINT8_MAX; block += shape.size) {
        drift_texel texels[DRIFT_MOST_BLOCK_TEXELS];
        decode_block(image->format, &shape, block, texels);
        for (uint32_t i = 0; i < shape.width * shape.height; ++i) {
            shared &= texels[i].channels[DRIFT_ALPHA];
        }
    }
    return shared != UINT8_MAX;
}
