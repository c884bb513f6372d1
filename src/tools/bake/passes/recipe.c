// Resizing and encoding one image, by what it is used for.
#include "base/bytes.h"
#include "content/geometry/vertices.h"
#include "content/image/formats.h"
#include "content/image/parts.h"
#include "content/image/texels.h"
#include "tools/bake/passes/pictures.h"
#include "tools/bake/textures/encode.h"

#include <string.h>

enum {
    GREEN = 1,
    ALPHA = 3,
    SMALLEST_HALVED = 4, // one block
};

drift_recipe drift_recipe_from(const drift_bake_options *options)
{
    return (drift_recipe){.flip_green = options->normals_directx,
                          .decode_blocks = options->decode_dds,
                          .longest = options->max_texture,
                          .codec = options->codec,
                          .blocks = options->blocks};
}

static bool is_jpeg(const drift_data *file)
{
    return drift_bytes_start_with((drift_bytes){(const uint8_t *)file->bytes, file->size},
                                  DRIFT_JPEG_MARK);
}

static bool is_png(const drift_data *file)
{
    return drift_bytes_start_with((drift_bytes){(const uint8_t *)file->bytes, file->size},
                                  DRIFT_PNG_MARK);
}

static drift_bake_blocks family_of(drift_image_format format)
{
    return format >= DRIFT_IMAGE_ASTC_4X4   ? DRIFT_BAKE_ASTC
           : format >= DRIFT_IMAGE_ETC2_RGB ? DRIFT_BAKE_ETC2
           : format >= DRIFT_IMAGE_BC1      ? DRIFT_BAKE_BC
                                            : DRIFT_BAKE_NO_BLOCKS;
}

static uint32_t count_halvings(const drift_recipe *recipe, const drift_image *image)
{
    const uint32_t side = drift_max_u32(image->width, image->height);
    uint32_t count = 0;
    while ((count < recipe->halvings && side >> count >= 2 * SMALLEST_HALVED) ||
           (recipe->longest && side >> count > recipe->longest)) {
        ++count;
    }
    return count;
}

// Keeps `count` levels, from the `first`.
static void keep_levels(drift_image *image, uint32_t first, uint32_t count)
{
    const drift_image top = drift_image_part(image, first, 0);
    drift_image kept = *image;
    kept.width = top.width;
    kept.height = top.height;
    kept.levels = count;
    kept.pixels = drift_gather(NULL, top.pixels, (size_t)drift_image_size(&kept), NULL, 1);
    drift_image_release(image);
    *image = kept;
}

// Of pixels, for a family of blocks. ASTC stays at 4x4, since a browser wants whole blocks.
static drift_image_format choose_format(const drift_recipe *recipe, drift_bake_blocks family,
                                        const drift_image *image)
{
    if (family == DRIFT_BAKE_NO_BLOCKS || image->format == DRIFT_IMAGE_RGBA32F) {
        return family == DRIFT_BAKE_BC ? DRIFT_IMAGE_BC6H : image->format;
    }
    const bool is_bc = family == DRIFT_BAKE_BC;
    if (family == DRIFT_BAKE_ASTC) {
        return DRIFT_IMAGE_ASTC_4X4;
    }
    if (recipe->meaning == DRIFT_IMAGE_NORMAL) {
        return is_bc ? DRIFT_IMAGE_BC5 : DRIFT_IMAGE_EAC_RG;
    }
    if (recipe->meaning == DRIFT_IMAGE_DATA && recipe->reads == DRIFT_READS_RED) {
        return is_bc ? DRIFT_IMAGE_BC4 : DRIFT_IMAGE_EAC_R;
    }
    const bool has_alpha = (recipe->reads & DRIFT_READS_ALPHA) && drift_image_uses_alpha(image);
    return is_bc ? DRIFT_IMAGE_BC7 : has_alpha ? DRIFT_IMAGE_ETC2_RGBA : DRIFT_IMAGE_ETC2_RGB;
}

// Each byte of the channel becomes (byte | set) ^ invert.
static void change_channel(const drift_image *image, uint32_t channel, uint8_t set, uint8_t invert)
{
    uint8_t *bytes = image->pixels;
    const size_t size = image->format == DRIFT_IMAGE_RGBA8 ? (size_t)drift_image_size(image) : 0;
    for (size_t i = channel; i < size; i += 4) {
        bytes[i] = (bytes[i] | set) ^ invert;
    }
}

// Makes pixels of it, at their final size and with all their mips if they are to be compressed.
static bool rework(const drift_recipe *recipe, drift_bake_blocks family, uint32_t halvings,
                   drift_cooking *result, drift_error *error)
{
    drift_image *image = &result->picture.image;
    drift_image mipped;
    const bool had_blocks = drift_image_has_blocks(image->format);
    if (had_blocks || halvings > 0 || family != DRIFT_BAKE_NO_BLOCKS) {
        if (!drift_image_make_mips(&mipped, NULL, image, recipe->meaning, error)) {
            return false;
        }
        drift_image_release(image);
        *image = mipped;
    }
    const drift_image first =
        drift_image_part(image, drift_min_u32(halvings, drift_image_level_count(image) - 1), 0);
    result->format = choose_format(recipe, family, &first);
    result->graded = drift_image_alpha_is_graded(&first);
    const bool compresses = drift_image_has_blocks(result->format);
    result->decoded = had_blocks && !compresses;
    keep_levels(image, halvings, compresses ? image->levels - halvings : 1);
    if (result->flipped) {
        change_channel(image, GREEN, 0, UINT8_MAX);
    }
    // So that no bits are spent on it.
    if (compresses && !(recipe->reads & DRIFT_READS_ALPHA)) {
        change_channel(image, ALPHA, UINT8_MAX, 0);
    }
    return true;
}

static bool wants_jpeg(const drift_recipe *recipe)
{
    return recipe->codec == DRIFT_BAKE_JPEG_ALL ||
           (recipe->codec == DRIFT_BAKE_JPEG && !recipe->is_normal_map);
}

static drift_data copy_of(const drift_data *file)
{
    return (drift_data){drift_gather(NULL, file->bytes, file->size, NULL, 1), file->size, NULL};
}

// `unchanged` is the source's file if that still holds these pixels, and else NULL. What was a JPEG
// stays one, since its noise would make a PNG several times as large.
static void make_file(const drift_recipe *recipe, const drift_data *unchanged, bool was_jpeg,
                      drift_cooking *result)
{
    drift_picture *picture = &result->picture;
    const drift_image *image = &picture->image;
    drift_data jpeg = {0};
    if (was_jpeg || (wants_jpeg(recipe) && !drift_image_uses_alpha(image))) {
        jpeg = drift_encode_jpeg(image, !drift_meaning_is_srgb(recipe->meaning));
    }
    picture->file = unchanged ? copy_of(unchanged) : drift_encode_png(image, NULL);
    if (!picture->file.bytes) {
        drift_out_of_memory((size_t)drift_image_size(image), 1);
    }
    if (jpeg.bytes && jpeg.size < picture->file.size) {
        drift_data_release(&picture->file);
        picture->file = jpeg;
        result->made_jpeg = !was_jpeg;
    } else {
        drift_data_release(&jpeg);
    }
    drift_image_release(&picture->image);
}

// Whether its file can be stored as it is, as far as can be told without opening it.
static bool keeps_file(const drift_recipe *recipe, const drift_data *file,
                       const drift_cooking *result)
{
    return (is_jpeg(file) || (is_png(file) && !wants_jpeg(recipe))) && !result->flipped &&
           recipe->blocks == DRIFT_BAKE_NO_BLOCKS;
}

static bool change_image(const drift_recipe *recipe, uint32_t halvings, drift_cooking *result,
                         drift_error *error)
{
    drift_image *image = &result->picture.image;
    const drift_bake_blocks own = family_of(image->format);
    const drift_bake_blocks family =
        recipe->blocks != DRIFT_BAKE_NO_BLOCKS || recipe->decode_blocks ? recipe->blocks : own;
    const uint32_t levels = drift_image_level_count(image);
    // Blocks with no mips would shimmer, so asking for compression gives them theirs.
    const bool lacks_mips =
        recipe->blocks != DRIFT_BAKE_NO_BLOCKS && levels == 1 && drift_image_full_levels(image) > 1;
    if (family != own || result->flipped || lacks_mips || halvings >= levels) {
        return rework(recipe, family, halvings, result, error);
    }
    keep_levels(image, halvings, levels - halvings);
    result->format = image->format;
    return true;
}

bool drift_recipe_prepare(const drift_recipe *recipe, const drift_picture *source,
                          drift_cooking *result, drift_error *error)
{
    const drift_data *file = &source->file;
    drift_image *image = &result->picture.image;
    *result = (drift_cooking){.flipped = recipe->flip_green && recipe->is_normal_map};
    const bool kept = keeps_file(recipe, file, result);
    const bool may_shrink = recipe->halvings > 0 || recipe->longest > 0;
    if ((!kept || may_shrink) && !drift_picture_open(source, image, error)) {
        return false;
    }
    const uint32_t halvings = count_halvings(recipe, image);
    result->resized = halvings > 0;
    if (kept && !result->resized) {
        drift_image_release(image);
        result->picture.file = copy_of(file);
        return true;
    }
    if (!change_image(recipe, halvings, result, error)) {
        return false;
    }
    if (recipe->as_file && result->format == DRIFT_IMAGE_RGBA8 && image->layers <= 1) {
        const bool unchanged = is_png(file) && !result->flipped && !result->resized;
        make_file(recipe, unchanged ? file : NULL, is_jpeg(file), result);
        result->made_png = !is_png(file) && !is_jpeg(file) && !result->made_jpeg;
    }
    return true;
}

bool drift_recipe_compress(const drift_recipe *recipe, drift_cooking *result, drift_jobs *jobs,
                           drift_error *error)
{
    drift_image *image = &result->picture.image;
    drift_image blocks;
    if (!image->pixels || image->format == result->format) {
        return true;
    }
    if (!drift_tools_compress(&blocks, NULL, image, result->format, recipe->meaning, jobs, error)) {
        return false;
    }
    drift_image_release(image);
    *image = blocks;
    return true;
}
