// Takes in a frame's lights, and places them in the world.
#include "view/render/renderer.h"

// The sine of the least angle at which an `up` still says something.
#define LEAST_UP 1e-3f

float drift_brightness(drift_vec3 color)
{
    return drift_vec3_dot(color, drift_vec3_make(0.2126f, 0.7152f, 0.0722f));
}

bool drift_light_is_bulb(const drift_placed_light *placed)
{
    return placed->light.type == DRIFT_LIGHT_POINT && !placed->patterns.profile.generation &&
           !placed->patterns.cookie.generation;
}

drift_mat3 drift_light_axes(const drift_placed_light *placed)
{
    const drift_light *light = &placed->light;
    return drift_light_is_bulb(placed)
               ? drift_mat3_identity()
               : drift_mat3_make(drift_vec3_cross(light->up, light->direction), light->up,
                                 light->direction);
}

// False if it has no direction.
static bool aim(drift_light *light, drift_mat3 basis)
{
    const drift_vec3 forward = drift_vec3_normalize(drift_mat3_apply(basis, light->direction));
    if (!(drift_vec3_length(forward) > 0)) {
        return false;
    }
    const drift_vec3 choices[] = {light->up, {0, 0, -1}, {0, 1, 0}};
    drift_vec3 left = {0};
    for (uint32_t i = 0; i < DRIFT_COUNT(choices) && !(drift_vec3_length(left) > LEAST_UP); ++i) {
        left = drift_vec3_cross(drift_vec3_normalize(drift_mat3_apply(basis, choices[i])), forward);
    }
    light->direction = forward;
    light->up = drift_vec3_length(left) > LEAST_UP
                    ? drift_vec3_normalize(drift_vec3_cross(forward, left))
                    : drift_vec3_perpendicular(forward);
    return true;
}

static drift_light_bounds bound(const drift_light *light, drift_dvec3 position)
{
    const bool is_sun = light->type == DRIFT_LIGHT_SUN;
    const bool limited = !is_sun && light->range > 0;
    drift_light_bounds bounds = {
        .position = position,
        .radius = limited ? light->range + drift_flame_sway(light) : FLT_MAX,
        .strength = drift_min(light->intensity * drift_brightness(light->color), FLT_MAX / 4),
        .is_sun = is_sun,
        .casts = light->shadows && !is_sun,
    };
    if (light->type == DRIFT_LIGHT_RECTANGLE) {
        bounds.strength *= light->size.x * light->size.y;
    }
    // A narrow cone fits the sphere through its tip and its rim.
    if (limited && light->type == DRIFT_LIGHT_SPOT && light->outer_angle < 1) {
        const float half_way = light->range / (2 * (float)drift_cos(light->outer_angle));
        bounds.to_center = drift_vec3_scale(light->direction, half_way);
        bounds.radius += half_way - light->range;
    }
    return bounds;
}

// Most lights are as they were in the last frame, or like the one before.
static bool check(drift_lights *lights, const drift_light *light, drift_error *error)
{
    drift_placed_light *placed = &lights->placed.items[lights->placed.count];
    const uint64_t hash = drift_hash_bytes(light, sizeof(*light), 0) | 1;
    const bool known =
        placed->checked == hash || (lights->placed.count > 0 && placed[-1].checked == hash);
    if (!known && !drift_light_check(light, error)) {
        return false;
    }
    placed->checked = hash;
    return true;
}

static bool place(drift_renderer *renderer, const drift_light *light, const drift_affine *transform,
                  drift_light_patterns patterns, drift_error *error)
{
    drift_lights *lights = &renderer->lights;
    DRIFT_ARRAY_RESERVE(renderer->allocator, &lights->placed, (size_t)lights->placed.count + 1);
    if (!check(lights, light, error)) {
        return false;
    }
    drift_placed_light *placed = &lights->placed.items[lights->placed.count];
    placed->light = *light;
    placed->patterns = light->type == DRIFT_LIGHT_SUN ? (drift_light_patterns){0} : patterns;
    if (!drift_dvec3_finite(transform->origin) ||
        !(drift_light_is_bulb(placed) || aim(&placed->light, transform->basis))) {
        return drift_fail(error, DRIFT_ERROR_ARGUMENT,
                          "it has no direction, or its position is not finite");
    }
    const drift_pattern_entry *profile =
        light->as_measured ? drift_pattern_find(renderer, placed->patterns.profile) : NULL;
    if (profile) {
        const bool in_nits = light->type == DRIFT_LIGHT_RECTANGLE;
        placed->light.intensity = profile->peak / (in_nits ? light->size.x * light->size.y : 1);
    }
    drift_dvec3 position = transform->origin;
    const float rise = light->flame > 0 ? drift_flame_settle(&placed->light) : 0;
    position.y += rise;
    placed->body = light->radius + rise;
    DRIFT_ARRAY_PUSH(renderer->allocator, &lights->bounds, bound(&placed->light, position));
    lights->placed.count += 1;
    return true;
}

void drift_render_patterned_light(drift_renderer *renderer, const drift_light *light,
                                  const drift_affine *transform, drift_light_patterns patterns)
{
    drift_error error;
    if (!place(renderer, light, transform, patterns, &error)) {
        DRIFT_WARN_ONCE(renderer, DRIFT_WARNED_OF_LIGHT, "a light was left out: %s", error.message);
    }
}

void drift_render_light(drift_renderer *renderer, const drift_light *light,
                        const drift_affine *transform)
{
    drift_render_patterned_light(renderer, light, transform, (drift_light_patterns){0});
}

void drift_lights_release(drift_renderer *renderer)
{
    drift_patterns_release(renderer);
    DRIFT_ARRAY_FREE(renderer->allocator, &renderer->lights.placed);
    DRIFT_ARRAY_FREE(renderer->allocator, &renderer->lights.bounds);
}
