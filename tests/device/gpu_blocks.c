// Block formats. The device's own decoders are the independent answer for the engine's.
#include "rig.h"

#include "base/text.h"
#include "content/image/codings.h"
#include "content/image/parts.h"
#include "device/gpu/front.h"
#include "drift/random.h"

#include <stdio.h>

enum {
    WHOLE_SIDE = 120, // which every footprint divides
    LEVELS = 4,
    SMALL_LEVEL = 3, // of 15, so that most blocks hang over its edges
    BC7_MODES = 8,
};

static drift_image_format image_format_of(drift_gpu_format format, bool *srgb)
{
    for (drift_image_format each = DRIFT_IMAGE_BC1; each < DRIFT_IMAGE_FORMAT_COUNT; each++) {
        char twin[32];
        snprintf(twin, sizeof(twin), "%s_srgb", drift_image_block(each).name);
        *srgb = drift_text_matches(twin, drift_gpu_format_name(format));
        if (*srgb ||
            drift_text_matches(drift_image_block(each).name, drift_gpu_format_name(format))) {
            return each;
        }
    }
    fail_msg("no image format is called %s", drift_gpu_format_name(format));
    return DRIFT_IMAGE_RGBA8;
}

// Devices differ over ASTC blocks that are malformed or of high range.
static bool has_magenta(drift_image_format format, uint8_t *block)
{
    const drift_block_shape shape = drift_image_block(format);
    uint32_t texels[12 * 12];
    drift_decompress_part(&(drift_image){shape.width, shape.height, format, .pixels = block},
                          texels);
    bool found = false;
    for (uint32_t i = 0; i < shape.width * shape.height; i++) {
        found |= texels[i] == 0xFFFF00FF;
    }
    return found;
}

static void fill_at_random(drift_image *image)
{
    const uint32_t size = drift_image_block(image->format).size;
    drift_random random = {image->format};
    assert_true(drift_image_allocate(image, NULL, NULL));
    for (uint32_t i = 0; i < drift_image_size(image) / size; i++) {
        uint8_t *block = (uint8_t *)image->pixels + (size_t)i * size;
        do {
            for (uint32_t byte = 0; byte < size; byte += sizeof(uint32_t)) {
                memcpy(block + byte, &(uint32_t){drift_random_bits(&random)}, sizeof(uint32_t));
            }
        } while (image->format >= DRIFT_IMAGE_ASTC_4X4 && has_magenta(image->format, block));
        if (image->format == DRIFT_IMAGE_BC7) {
            // Every partition of every mode.
            memcpy(block, &(uint16_t){(uint16_t)((i / BC7_MODES * 2 + 1) << i % BC7_MODES)}, 2);
        }
    }
}

// Each part goes in two bands.
static drift_gpu_texture upload(test_rig *rig, drift_gpu_format format, const drift_image *image)
{
    const drift_gpu_texture texture = rig_texture(
        rig, (drift_gpu_texture_desc){NULL, format, image->width, image->height, image->layers,
                                      image->levels, .usage = DRIFT_TEXTURE_SAMPLED});
    const uint32_t first_height = drift_image_block(image->format).height;
    for (uint32_t i = 0; i < 2 * drift_image_part_count(image); i++) {
        const drift_image part = drift_image_part_at(image, i / 2);
        const uint32_t top = i % 2 * first_height;
        const drift_image rows = drift_image_rows(&part, top, top ? part.height : first_height);
        const drift_gpu_region region = {
            i / 2 / image->layers, i / 2 % image->layers, {0, top, rows.width, rows.height}};
        drift_gpu_texture_write(rig->gpu, texture, region, rows.pixels);
    }
    return texture;
}

// In levels for bytes, and as a share for light.
static float difference(const drift_image *pixels, size_t index, float sampled, bool srgb)
{
    if (pixels->format == DRIFT_IMAGE_RGBA32F) {
        const float light = ((const float *)pixels->pixels)[index];
        return 1000 * fabsf(sampled - light) / drift_max(light, 0.1f);
    }
    const float encoded = srgb && index % 4 != 3 ? drift_linear_to_srgb(sampled) : sampled;
    return fabsf(encoded * UINT8_MAX - (float)((const uint8_t *)pixels->pixels)[index]);
}

static float largest_difference(test_rig *rig, drift_gpu_pipeline pipeline, drift_gpu_group group,
                                const drift_image *part, bool srgb)
{
    const drift_gpu_texture target =
        rig_texture(rig, (drift_gpu_texture_desc){NULL, DRIFT_FORMAT_RGBA16F, .width = part->width,
                                                  part->height});
    const size_t count = 4 * (size_t)part->width * part->height;
    uint16_t *halves = drift_allocate(NULL, count, sizeof(*halves));
    drift_gpu_begin_frame(rig->gpu);
    drift_gpu_begin_pass(rig->gpu, &(drift_gpu_pass_desc){.colors = {{.texture = target}}});
    rig_draw_screen(rig, pipeline, group, 0);
    drift_gpu_end_pass(rig->gpu);
    rig_collect(rig, drift_gpu_read_texture(rig->gpu, target, NULL), halves,
                count * sizeof(*halves));
    drift_image pixels;
    assert_true(drift_image_decompress(&pixels, NULL, part, NULL));
    const bool only_red = drift_image_channels(part->format) == 1;
    float largest = 0;
    for (size_t i = 0; rig->draws && i < count; i += only_red ? 4 : 1) {
        largest = drift_max(largest, difference(&pixels, i, drift_from_half(halves[i]), srgb));
    }
    drift_image_release(&pixels);
    drift_free(NULL, halves);
    drift_gpu_texture_destroy(rig->gpu, target);
    return largest;
}

static drift_gpu_pipeline show_level(test_rig *rig, drift_gpu_layout layout, uint32_t level,
                                     uint32_t layer)
{
    drift_gpu_pipeline_desc desc = rig_screen(&drift_shader_part_frag, layout);
    desc.colors[0] = DRIFT_FORMAT_RGBA16F;
    desc.constants[0] = level;
    desc.constants[1] = layer;
    return rig_pipeline(rig, desc);
}

static void random_blocks_are_sampled_as_the_engine_decodes_them(void **state)
{
    test_rig *rig = *state;
    const drift_gpu_info info = drift_gpu_get_info(rig->gpu);
    const drift_gpu_sampler_desc nearest = {.nearest_magnify = true, .nearest_minify = true};
    drift_gpu_pipeline first = {0};
    drift_gpu_pipeline small = {0};
    assert_true(info.block_format_count > 0);
    for (uint32_t i = 0; i < info.block_format_count; i++) {
        const drift_gpu_format format = info.block_formats[i];
        bool srgb = false;
        drift_image image = {WHOLE_SIDE, WHOLE_SIDE, image_format_of(format, &srgb),
                             .levels = LEVELS, .layers = 2};
        fill_at_random(&image);
        const test_binding binding = rig_bind_texture(rig, DRIFT_BINDING_TEXTURE_ARRAY,
                                                      upload(rig, format, &image), nearest);
        first = i ? first : show_level(rig, binding.layout, 0, 0);
        small = i ? small : show_level(rig, binding.layout, SMALL_LEVEL, 1);
        const drift_image parts[] = {drift_image_part(&image, 0, 0),
                                     drift_image_part(&image, SMALL_LEVEL, 1)};
        const float largest =
            drift_max(largest_difference(rig, first, binding.group, parts, srgb),
                      largest_difference(rig, small, binding.group, parts + 1, srgb));
        // Devices may blend the ends of BC1 to BC5 coarsely, and round sRGB either way.
        const bool coarse =
            drift_gpu_format_family(format) & (DRIFT_BLOCKS_S3TC | DRIFT_BLOCKS_RGTC);
        if (largest > (coarse ? 2.2f : 1.2f) + (float)srgb) {
            fail_msg("%s differs by %g", drift_gpu_format_name(format), (double)largest);
        }
        const drift_image other = drift_image_part(&image, 0, 1);
        assert_true(i > 0 || !rig->draws ||
                    largest_difference(rig, first, binding.group, &other, srgb) > 100);
        drift_image_release(&image);
    }
    print_message("%u block formats were sampled.\n", info.block_format_count);
}

static void blocks_are_refused_by_name_where_they_cannot_serve(void **state)
{
    test_rig *rig = *state;
    const drift_gpu_format format = drift_gpu_get_info(rig->gpu).block_formats[0];
    drift_gpu_texture_desc desc = {NULL, format, 8, 8, .usage = DRIFT_TEXTURE_SAMPLED};
    const drift_gpu_texture texture = rig_texture(rig, desc);
    const uint8_t blocks[64] = {0};
    drift_gpu_texture_write(rig->gpu, texture, (drift_gpu_region){0}, blocks);
    drift_gpu_texture_write(rig->gpu, texture, (drift_gpu_region){.rectangle = {0, 2, 8, 4}},
                            blocks);
    rig_expect_fault(rig, "cuts through blocks");
    drift_error error;
    drift_gpu_begin_frame(rig->gpu);
    assert_int_equal(drift_gpu_read_texture(rig->gpu, texture, &error).generation, 0);
    drift_gpu_end_frame(rig->gpu);

    drift_gpu_hide_blocks(rig->gpu, drift_gpu_format_family(format));
    assert_int_equal(drift_gpu_texture_create(rig->gpu, &desc, &error).generation, 0);
    assert_int_equal(error.code, DRIFT_ERROR_UNSUPPORTED);
    assert_contains(error.message, drift_gpu_format_name(format));
    drift_gpu_hide_blocks(rig->gpu, 0);

    desc.width = 6;
    assert_int_equal(drift_gpu_texture_create(rig->gpu, &desc, &error).generation != 0,
                     drift_gpu_takes_format(rig->gpu, format, 6, 8));
    desc.usage |= DRIFT_TEXTURE_TARGET;
    assert_int_equal(drift_gpu_texture_create(rig->gpu, &desc, &error).generation, 0);
    assert_contains(error.message, "cannot be a target");
}

static const struct CMUnitTest tests[] = {
    RIG_TEST(random_blocks_are_sampled_as_the_engine_decodes_them),
    RIG_TEST(blocks_are_refused_by_name_where_they_cannot_serve),
};
const test_list block_tests = {tests, DRIFT_COUNT(tests)};
