// Which of the frame's lights is the sun, and how bright the scene should be.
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

_Static_assert(ENVIRONMENT_STUDIO == DRIFT_ENVIRONMENT_STUDIO &&
                   ENVIRONMENT_PANORAMA == DRIFT_ENVIRONMENT_PANORAMA,
               "as in shaders");

typedef struct light_levels {
    float sun_lux, lamp_lux;
} light_levels;

static light_levels measure_lights(const drift_renderer *renderer, drift_lighting *lighting)
{
    light_levels levels = {0};
    for (uint32_t i = 0; i < renderer->lights.bounds.count; ++i) {
        const drift_light_bounds *bounds = &renderer->lights.bounds.items[i];
        if (!bounds->is_sun) {
            levels.lamp_lux =
                drift_max(levels.lamp_lux,
                          bounds->strength / (LAMP_METERING_DISTANCE * LAMP_METERING_DISTANCE));
            lighting->casting_lamps += bounds->casts;
            continue;
        }
        const drift_placed_light *each = &renderer->lights.placed.items[i];
        levels.sun_lux += bounds->strength;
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

// The sky's colour at the horizon, as environment.glsl has it.
static drift_vec3 horizon_color(const drift_placed_light *sun)
{
    const float height = sun ? -sun->light.direction.y : 1;
    const float day =
        drift_clamp((height - SKY_DUSK_HEIGHT) / (SKY_DAY_HEIGHT - SKY_DUSK_HEIGHT), 0, 1);
    return drift_vec3_lerp((drift_vec3){SKY_DUSK_HORIZON}, (drift_vec3){SKY_HORIZON},
                           day * day * (3 - 2 * day));
}

// Sets the environment's part of `lighting`, and returns its mean in nits.
static float choose_environment(const drift_renderer *renderer,
                                const drift_environment *environment, light_levels levels,
                                drift_lighting *lighting)
{
    const drift_texture_entry *panorama = drift_texture_find(renderer, environment->panorama);
    float scale = environment->type != DRIFT_ENVIRONMENT_NONE;
    float mean = 1;
    drift_vec3 haze = drift_vec3_splat(1);
    lighting->environment_type =
        environment->type == DRIFT_ENVIRONMENT_NONE ? DRIFT_ENVIRONMENT_UNIFORM : environment->type;
    if (environment->type == DRIFT_ENVIRONMENT_SKY) {
        scale = key_nits(levels, NIGHT_SKY_SHARE, DAYLIGHT_LUX);
        mean = SKY_MEAN;
        haze = horizon_color(lighting->sun);
    } else if (environment->type == DRIFT_ENVIRONMENT_STUDIO) {
        scale = key_nits(levels, DIMMED_STUDIO_SHARE, STUDIO_LUX);
        mean = STUDIO_MEAN;
        haze = drift_vec3_splat(STUDIO_MEAN);
    } else if (environment->type == DRIFT_ENVIRONMENT_PANORAMA) {
        lighting->panorama = panorama->texture;
        scale = panorama->scale;
        mean = drift_brightness(panorama->mean) / scale;
        haze = drift_vec3_scale(panorama->mean, 1 / scale);
    }
    lighting->environment_nits = drift_vec3_scale(environment->color, scale);
    lighting->haze_nits = drift_vec3_multiply(haze, lighting->environment_nits);
    return mean * drift_brightness(lighting->environment_nits);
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
