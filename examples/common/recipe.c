// Turns a pattern into colour, roughness and normal maps, and those into a material.
#include "common/recipe.h"

drift_image blank_image(uint32_t width, uint32_t height)
{
    uint8_t *pixels = drift_allocate(NULL, (size_t)width * height, 4);
    return (drift_image){
        .width = width, .height = height, .format = DRIFT_IMAGE_RGBA8, .pixels = pixels};
}

void set_pixel(drift_image *image, uint32_t index, drift_vec3 value)
{
    uint8_t *pixel = (uint8_t *)image->pixels + 4 * (size_t)index;
    pixel[0] = (uint8_t)drift_clamp(value.x * 256, 0, 255);
    pixel[1] = (uint8_t)drift_clamp(value.y * 256, 0, 255);
    pixel[2] = (uint8_t)drift_clamp(value.z * 256, 0, 255);
    pixel[3] = 255;
}

static drift_image normals_from(const float *heights, uint32_t side, float metres)
{
    drift_image image = blank_image(side, side);
    for (uint32_t y = 0; y < side; ++y) {
        for (uint32_t x = 0; x < side; ++x) {
            const float here = heights[y * side + x];
            const drift_vec3 normal = drift_vec3_normalize(
                drift_vec3_make(here - heights[y * side + (x + 1) % side],
                                heights[(y + 1) % side * side + x] - here, metres / (float)side));
            set_pixel(&image, y * side + x,
                      drift_vec3_add_scaled(drift_vec3_splat(0.5f), normal, 0.5f));
        }
    }
    return image;
}

static void add_maps(drift_model *model, drift_model_material *made, const recipe *from)
{
    const uint32_t side = from->texels;
    drift_image colors = blank_image(side, side);
    drift_image roughness = blank_image(side, side);
    float *heights = drift_allocate(NULL, (size_t)side * side, sizeof(float));
    for (uint32_t y = 0; y < side; ++y) {
        for (uint32_t x = 0; x < side; ++x) {
            const texel point =
                from->texture(((float)x + 0.5f) / (float)side, ((float)y + 0.5f) / (float)side);
            set_pixel(&colors, y * side + x, point.color);
            set_pixel(&roughness, y * side + x, drift_vec3_make(1, point.roughness, 1));
            if (from->cutout && point.height < 0) {
                ((uint8_t *)colors.pixels)[4 * (y * side + x) + 3] = 0;
            }
            heights[y * side + x] = point.height;
        }
    }
    drift_image normals = normals_from(heights, side, from->metres);
    drift_free(NULL, heights);

    drift_mapping in_metres = drift_mapping_defaults();
    in_metres.scale = (drift_vec2){1 / from->metres, 1 / from->metres};
    made->maps[DRIFT_MAP_COLOR] =
        (drift_model_map){drift_model_add_image(model, &colors), in_metres};
    made->maps[DRIFT_MAP_METALLIC_ROUGHNESS] =
        (drift_model_map){drift_model_add_image(model, &roughness), in_metres};
    made->maps[DRIFT_MAP_NORMAL] =
        (drift_model_map){drift_model_add_image(model, &normals), in_metres};
}

drift_model_material follow_recipe(drift_model *model, const recipe *from)
{
    drift_model_material made = drift_model_material_defaults();
    made.surface.color = drift_vec3_splat(1); // The vertices carry the paint.
    made.surface.roughness = from->roughness;
    made.surface.metallic = from->metallic;
    made.surface.emissive = from->glow;
    made.surface.alpha = 1 - from->transparency;
    made.surface.alpha_mode = from->cutout             ? DRIFT_ALPHA_MASK
                              : from->transparency > 0 ? DRIFT_ALPHA_BLEND
                                                       : DRIFT_ALPHA_OPAQUE;
    made.surface.channels |= from->more_channels;
    made.surface.screen_reflections = from->screen_reflections;
    made.surface.double_sided = from->double_sided;
    made.surface.unlit = from->unlit;
    if (from->texture) {
        add_maps(model, &made, from);
    }
    if (drift_vec3_length(from->glow) > 0) {
        made.maps[DRIFT_MAP_EMISSIVE] = made.maps[DRIFT_MAP_COLOR];
    }
    return made;
}
