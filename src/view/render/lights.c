// The frame's lights: which is the sun, how bright the scene should be, and what each view is told.
#include "view/render/frame.h"

// With no light to follow, the sky is as bright as day and the studio gives about a nit.
#define DAYLIGHT_LUX 100000.0f
#define STUDIO_LUX DRIFT_PIF
// With only lamps to follow, each is this much dimmer than they are.
#define NIGHT_SKY_SHARE 0.15f
#define DIMMED_STUDIO_SHARE 0.3f
// Their mean radiance in environment.glsl's units, from above.
#define SKY_MEAN 0.42f
#define STUDIO_MEAN 0.72f

#define LAMP_METERING_DISTANCE 2.0f
#define TYPICAL_SUN_COSINE 0.65f
#define METER_STRENGTH_BY_DAY 0.5f
#define HIGHLIGHT_HEADROOM 8.0f
#define DIMMEST_LUX 1e-12f
#define BRIGHTEST_LUX 1e20f

_Static_assert(sizeof(light_record) == LIGHT_TEXELS * sizeof(drift_vec4), "the shader's length");
_Static_assert(ENVIRONMENT_STUDIO == DRIFT_ENVIRONMENT_STUDIO &&
                   ENVIRONMENT_PANORAMA == DRIFT_ENVIRONMENT_PANORAMA,
               "as in shaders");

void drift_render_light(drift_renderer *renderer, const drift_light *light,
                        const drift_affine *transform)
{
    drift_placed_light placed = {*light, transform->origin};
    placed.light.direction =
        drift_vec3_normalize(drift_mat3_apply(transform->basis, light->direction));
    drift_error error = {.message = "it has no direction, or its position is not finite"};
    const bool aimed =
        light->type == DRIFT_LIGHT_POINT || drift_vec3_length(placed.light.direction) > 0;
    if (aimed && drift_dvec3_finite(placed.position) &&
        drift_schema_check(&drift_light_schema, &placed.light, &error)) {
        DRIFT_ARRAY_PUSH(renderer->allocator, &renderer->lights, placed);
    } else if (!renderer->warned_of_light) {
        renderer->warned_of_light = true;
        drift_report(renderer->logger, DRIFT_LOG_WARNING, "a light was left out: %s",
                     error.message);
    }
}

static float brightness(drift_vec3 color)
{
    return drift_vec3_dot(color, drift_vec3_make(0.2126f, 0.7152f, 0.0722f));
}

typedef struct light_levels {
    float sun_lux, lamp_lux;
} light_levels;

static light_levels measure_lights(const drift_renderer *renderer, drift_lighting *lighting)
{
    light_levels levels = {0};
    for (uint32_t i = 0; i < renderer->lights.count; ++i) {
        const drift_placed_light *each = &renderer->lights.items[i];
        const float strength = each->light.intensity * brightness(each->light.color);
        if (each->light.type != DRIFT_LIGHT_SUN) {
            levels.lamp_lux = drift_max(
                levels.lamp_lux, strength / (LAMP_METERING_DISTANCE * LAMP_METERING_DISTANCE));
            continue;
        }
        levels.sun_lux += strength;
        if (!lighting->sun || (each->light.shadows && !lighting->sun->light.shadows)) {
            lighting->sun = each;
        }
    }
    return levels;
}

static float key_nits(light_levels levels, float share_of_lamps, float otherwise)
{
    const float without_sun = levels.lamp_lux > 0 ? share_of_lamps * levels.lamp_lux : otherwise;
    return (levels.sun_lux > 0 ? levels.sun_lux : without_sun) / DRIFT_PIF;
}

// Sets the environment's part of `lighting`, and returns its mean in nits.
static float choose_environment(const drift_renderer *renderer,
                                const drift_environment *environment, light_levels levels,
                                drift_lighting *lighting)
{
    const drift_texture_entry *panorama = drift_texture_find(renderer, environment->panorama);
    float scale = environment->type != DRIFT_ENVIRONMENT_NONE;
    float mean = 1;
    lighting->environment_type =
        environment->type == DRIFT_ENVIRONMENT_NONE ? DRIFT_ENVIRONMENT_UNIFORM : environment->type;
    if (environment->type == DRIFT_ENVIRONMENT_SKY) {
        scale = key_nits(levels, NIGHT_SKY_SHARE, DAYLIGHT_LUX);
        mean = SKY_MEAN;
    } else if (environment->type == DRIFT_ENVIRONMENT_STUDIO) {
        scale = key_nits(levels, DIMMED_STUDIO_SHARE, STUDIO_LUX);
        mean = STUDIO_MEAN;
    } else if (environment->type == DRIFT_ENVIRONMENT_PANORAMA) {
        lighting->panorama = panorama->texture;
        scale = panorama->scale;
        mean = brightness(panorama->mean) / scale;
    }
    lighting->environment_nits = drift_vec3_scale(environment->color, scale);
    return mean * brightness(lighting->environment_nits);
}

drift_lighting drift_lighting_make(const drift_renderer *renderer, const drift_frame *desc)
{
    drift_lighting lighting = {0};
    const light_levels levels = measure_lights(renderer, &lighting);
    const float ambient_lux =
        DRIFT_PIF * choose_environment(renderer, &desc->environment, levels, &lighting);

    // Sun and sky fall alike on everything, so they say most about the exposure: a white thing
    // stays white and a black one black. Lamps do not, and then only the picture can tell.
    const bool evenly_lit = levels.sun_lux > 0 || (ambient_lux > 0 && levels.lamp_lux == 0);
    const float lux =
        ambient_lux + (evenly_lit ? TYPICAL_SUN_COSINE * levels.sun_lux : levels.lamp_lux);
    const float manual = renderer->settings.exposure;
    const float in_the_dark = manual > 0 ? manual : 1;
    lighting.meter_strength = evenly_lit ? METER_STRENGTH_BY_DAY : 1;
    lighting.expected_exposure =
        lux > DIMMEST_LUX ? DRIFT_PIF / drift_min(lux, BRIGHTEST_LUX) : in_the_dark;

    // A power of two changes no bit of a result but its exponent.
    int exponent;
    frexpf(lighting.expected_exposure / HIGHLIGHT_HEADROOM, &exponent);
    lighting.pre_exposure = ldexpf(1, exponent);
    return lighting;
}

static light_record make_record(const drift_light *light, drift_vec3 position, float pre_exposure)
{
    light_record record = {
        .position_reach =
            drift_vec4_from(position, light->range > 0 && light->type != DRIFT_LIGHT_SUN
                                          ? 1 / drift_max(light->range * light->range, FLT_MIN)
                                          : 0),
        .color_is_sun =
            drift_vec4_from(drift_vec3_scale(light->color, light->intensity * pre_exposure),
                            light->type == DRIFT_LIGHT_SUN),
        .direction = drift_vec4_from(light->direction, 0),
        .cone = {0, 1, 0, 0},
    };
    if (light->type == DRIFT_LIGHT_SPOT) {
        const float sharpest = 0.001f;
        const float outer = (float)drift_cos(light->outer_angle);
        record.cone.x = 1 / drift_max((float)drift_cos(light->inner_angle) - outer, sharpest);
        record.cone.y = -outer * record.cone.x;
    }
    return record;
}

void drift_lights_describe(drift_view_plan *view, view_uniforms *uniforms)
{
    drift_frame_plan *frame = view->frame;
    drift_renderer *renderer = frame->renderer;
    const drift_lighting *lighting = &frame->lighting;
    const float exposure =
        renderer->settings.exposure > 0 ? renderer->settings.exposure : lighting->expected_exposure;
    uniforms->exposure =
        (drift_vec4){lighting->pre_exposure, lighting->pre_exposure / exposure, 0, 0};
    uniforms->environment =
        drift_vec4_from(drift_vec3_scale(lighting->environment_nits, lighting->pre_exposure), 0);
    uniforms->lights.x = (int32_t)frame->next_light_texel;

    for (uint32_t i = 0; i < renderer->lights.count; ++i) {
        const drift_placed_light *each = &renderer->lights.items[i];
        const drift_vec3 position = drift_dvec3_difference(each->position, view->camera.eye);
        const bool everywhere = each->light.type == DRIFT_LIGHT_SUN || each->light.range == 0;
        const light_record record = make_record(&each->light, position, lighting->pre_exposure);
        if (each == lighting->sun) {
            uniforms->sun_color = record.color_is_sun;
            uniforms->sun_axes[2] = drift_vec4_from(drift_vec3_negate(each->light.direction), 0);
        } else if (everywhere || drift_camera_sees(&view->camera, position,
                                                   drift_vec3_splat(each->light.range))) {
            const uint32_t texel =
                frame->next_light_texel + (uint32_t)uniforms->lights.y++ * LIGHT_TEXELS;
            *(light_record *)drift_data_texture_edit(&renderer->shading_data, texel) = record;
        }
    }
    frame->next_light_texel += renderer->lights.count * LIGHT_TEXELS;
    drift_data_texture_reserve(&renderer->shading_data, frame->next_light_texel);
}
