#include "samples.h"

enum {
    MOST_TEXELS = 4096,
    MOST_SLICES = 8,
    CARD_PIXELS = 128,
};

drift_texture stage_slices(test_stage *stage, uint32_t width, uint32_t height, uint32_t slices,
                           const uint32_t *texels, drift_image_meaning meaning)
{
    uint8_t bytes[MOST_TEXELS][4];
    drift_image images[MOST_SLICES];
    assert_true(width * height * slices <= MOST_TEXELS && slices <= MOST_SLICES);
    for (uint32_t i = 0; i < 4 * width * height * slices; ++i) {
        bytes[i / 4][i % 4] = (uint8_t)(texels[i / 4] >> (24 - 8 * (i % 4)));
    }
    for (uint32_t i = 0; i < slices; ++i) {
        images[i] = (drift_image){.width = width,
                                  .height = height,
                                  .format = DRIFT_IMAGE_RGBA8,
                                  .pixels = bytes[i * width * height]};
    }
    const drift_texture texture =
        drift_texture_create_array(stage->renderer, images, slices, meaning, NULL);
    assert_int_not_equal(texture.generation, 0);
    return texture;
}

drift_texture stage_texel(test_stage *stage, uint32_t texel, drift_image_meaning meaning)
{
    return stage_slices(stage, 1, 1, 1, &texel, meaning);
}

drift_texture stage_leaning_normal(test_stage *stage)
{
    return stage_texel(stage, (128u + 38) << 24 | 128u << 16 | (128u + 121) << 8 | 255,
                       DRIFT_IMAGE_DATA);
}

drift_material_map stage_quarters(test_stage *stage)
{
    const uint32_t texels[] = {RED_TEXEL, GREEN_TEXEL, BLUE_TEXEL, WHITE_TEXEL};
    drift_material_map map = {stage_slices(stage, 2, 2, 1, texels, DRIFT_IMAGE_COLOR),
                              drift_mapping_defaults()};
    map.mapping.nearest = true;
    return map;
}

drift_texture stage_ramps(test_stage *stage)
{
    enum {
        SIDE = 64
    };
    uint32_t texels[SIDE * SIDE];
    for (uint32_t i = 0; i < SIDE * SIDE; ++i) {
        texels[i] = (4 * (i % SIDE) + 2) << 24 | (4 * (i / SIDE) + 2) << 16 | 255;
    }
    return stage_slices(stage, SIDE, SIDE, 1, texels, DRIFT_IMAGE_DATA);
}

drift_material_desc unlit_of(drift_vec3 color)
{
    drift_material_desc desc = surface_of(color, 0, 1);
    desc.surface.unlit = true;
    return desc;
}

drift_vec3 under_sun(test_stage *stage, const drift_material_desc *desc, drift_vec3 toward_sun)
{
    stage_card(stage, stage_material(stage, desc), 0, 0, 4);
    stage_sun(stage, toward_sun, 1);
    return seen(stage, stage_radiance(stage), 0, 0);
}

const drift_image *stage_show(test_stage *stage, const drift_material_desc *desc)
{
    stage_card(stage, stage_material(stage, desc), 0, 0, (float)CARD_PIXELS / PIXELS_A_METRE);
    return stage_radiance(stage);
}

static drift_vec3 pixel_of_card(const drift_image *image, int index)
{
    return pixel_at(image, (STAGE_WIDTH - CARD_PIXELS) / 2 + index % CARD_PIXELS,
                    (STAGE_HEIGHT - CARD_PIXELS) / 2 + index / CARD_PIXELS);
}

drift_vec3 mean_of_card(const drift_image *image)
{
    drift_dvec3 sum = {0};
    for (int i = 0; i < CARD_PIXELS * CARD_PIXELS; ++i) {
        sum = drift_dvec3_offset(sum, pixel_of_card(image, i));
    }
    return drift_vec3_scale(drift_vec3_from(sum), 1.0f / (CARD_PIXELS * CARD_PIXELS));
}

float deviation_of_card(const drift_image *image)
{
    const float mean = mean_of_card(image).x;
    double sum = 0;
    for (int i = 0; i < CARD_PIXELS * CARD_PIXELS; ++i) {
        sum += pow(pixel_of_card(image, i).x - mean, 2);
    }
    return (float)sqrt(sum) / (float)CARD_PIXELS;
}
