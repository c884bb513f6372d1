// Textures that views draw to, and that grade them.
#include "view/render/post/post.h"

enum {
    CHANNELS = 4
};

drift_texture drift_texture_create_target(drift_renderer *renderer, uint32_t width, uint32_t height,
                                          drift_error *error)
{
    const drift_gpu_texture_desc desc = {
        "target", DRIFT_SCENE_FORMAT, width,
        height,   .layers = 1,        .usage = DRIFT_TEXTURE_SAMPLED | DRIFT_TEXTURE_TARGET};
    if (!drift_post_use_effects(renderer, DRIFT_EFFECT_TO_TEXTURE, DRIFT_EFFECT_TO_TEXTURE,
                                error)) {
        return (drift_texture){0};
    }
    const drift_gpu_texture texture = drift_gpu_texture_create(renderer->gpu, &desc, error);
    if (!texture.generation) {
        return (drift_texture){0};
    }
    void *black =
        drift_allocate(renderer->allocator, (size_t)width * height, CHANNELS * sizeof(uint16_t));
    drift_gpu_texture_write(renderer->gpu, texture, (drift_gpu_region){0}, black);
    drift_free(renderer->allocator, black);
    return drift_texture_add(
        renderer,
        (drift_texture_entry){.texture = texture, .target = true, .slices = 1, .scale = 1});
}

drift_gpu_texture drift_texture_get_target(const drift_renderer *renderer, drift_texture texture)
{
    const drift_texture_entry *entry = drift_texture_find(renderer, texture);
    return entry && entry->target ? entry->texture : (drift_gpu_texture){0};
}

// A layer for each level of blue.
static void write_grade(drift_renderer *renderer, drift_gpu_texture texture,
                        const drift_color_table *table)
{
    const size_t count = (size_t)table->side * table->side;
    uint16_t *texels = drift_allocate(renderer->allocator, count, CHANNELS * sizeof(*texels));
    for (uint32_t layer = 0; layer < table->side; ++layer) {
        for (size_t i = 0; i < count; ++i) {
            const drift_vec3 color = table->colors[layer * count + i];
            texels[CHANNELS * i] = drift_to_half(drift_min(color.x, 1));
            texels[CHANNELS * i + 1] = drift_to_half(drift_min(color.y, 1));
            texels[CHANNELS * i + 2] = drift_to_half(drift_min(color.z, 1));
        }
        drift_gpu_texture_write(renderer->gpu, texture, (drift_gpu_region){.layer = layer}, texels);
    }
    drift_free(renderer->allocator, texels);
}

drift_texture drift_texture_create_grade(drift_renderer *renderer, const drift_color_table *table,
                                         drift_error *error)
{
    if (table->side < 2 || table->side > DRIFT_COLOR_TABLE_MAX_SIDE || !table->colors) {
        drift_fail(error, DRIFT_ERROR_ARGUMENT,
                   "a grade's table needs colours, and a side from 2 to %d, but its side is %u",
                   DRIFT_COLOR_TABLE_MAX_SIDE, table->side);
        return (drift_texture){0};
    }
    const drift_gpu_texture_desc desc = {
        "grade",     DRIFT_SCENE_FORMAT,    table->side,
        table->side, .layers = table->side, .usage = DRIFT_TEXTURE_SAMPLED};
    const drift_gpu_texture texture = drift_gpu_texture_create(renderer->gpu, &desc, error);
    if (!texture.generation) {
        return (drift_texture){0};
    }
    write_grade(renderer, texture, table);
    return drift_texture_add(renderer, (drift_texture_entry){.texture = texture, .grade = true});
}
