// Diffuse light that a draw brings with it.
#include "view/render/frame.h"

_Static_assert(DRIFT_MAX_AMBIENTS < 1 << (32 - MATERIAL_SLOT_BITS), "a slot fits an object's word");

bool drift_ambient_update(drift_renderer *renderer, drift_ambient ambient,
                          const drift_harmonics *light, drift_error *error)
{
    drift_harmonics *held =
        drift_pool_find(&renderer->reflections.ambients, ambient.slot, ambient.generation);
    if (!held) {
        return drift_fail(error, DRIFT_ERROR_ARGUMENT, "the ambient is null or has been destroyed");
    }
    for (uint32_t i = 0; i < DRIFT_HARMONICS; ++i) {
        if (!drift_vec3_finite(light->coefficients[i])) {
            return drift_fail(error, DRIFT_ERROR_ARGUMENT, "ambient.coefficients[%u] is not finite",
                              i);
        }
    }
    *held = *light;
    return true;
}

drift_ambient drift_ambient_create(drift_renderer *renderer, const drift_harmonics *light,
                                   drift_error *error)
{
    drift_pool *pool = &renderer->reflections.ambients;
    drift_ambient ambient = {0};
    if (pool->generations.count - pool->free_slots.count == DRIFT_MAX_AMBIENTS) {
        drift_fail(error, DRIFT_ERROR_LIMIT, "there are %d ambients already, which is the limit",
                   DRIFT_MAX_AMBIENTS);
        return ambient;
    }
    drift_pool_add(pool, &ambient.slot, &ambient.generation);
    if (!drift_ambient_update(renderer, ambient, light, error)) {
        drift_pool_remove(pool, ambient.slot);
        return (drift_ambient){0};
    }
    return ambient;
}

void drift_ambient_destroy(drift_renderer *renderer, drift_ambient ambient)
{
    if (drift_pool_find(&renderer->reflections.ambients, ambient.slot, ambient.generation)) {
        drift_pool_remove(&renderer->reflections.ambients, ambient.slot);
    }
}

void drift_write_ambients(drift_frame_plan *frame)
{
    // Each harmonic's constant, times the share of it that the cosine keeps: 1, 2/3 and 1/4.
    static const float kept[DRIFT_HARMONICS] = {0.282095f, 0.325735f, 0.325735f,
                                                0.325735f, 0.273137f, 0.273137f,
                                                0.078848f, 0.273137f, 0.136569f};
    drift_renderer *renderer = frame->renderer;
    const drift_pool *pool = &renderer->reflections.ambients;
    frame->first_ambient = drift_take_texels(frame, pool->generations.count * AMBIENT_TEXELS);
    for (uint32_t slot = 0; slot < pool->generations.count; ++slot) {
        const drift_harmonics *light = drift_pool_at(pool, slot);
        drift_vec4 *texels = drift_data_texture_edit(&renderer->shading_data,
                                                     frame->first_ambient + slot * AMBIENT_TEXELS);
        for (uint32_t i = 0; light && i < DRIFT_HARMONICS; ++i) {
            texels[i] = drift_vec4_from(drift_vec3_scale(light->coefficients[i], kept[i]), 0);
        }
    }
}
