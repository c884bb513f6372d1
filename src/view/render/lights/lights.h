// A frame's lights, and the profiles and cookies that shape them.
#ifndef DRIFT_RENDER_LIGHTS_H
#define DRIFT_RENDER_LIGHTS_H

#include "base/pool.h"
#include "drift/lighting.h"

// What choosing among thousands of lights reads, kept apart from the rest.
typedef struct drift_light_bounds {
    drift_dvec3 position;
    drift_vec3 to_center; // of a sphere that holds all that it lights
    float radius;         // FLT_MAX with no limit
    float strength;       // in candela, or lux for a sun
    bool is_sun, casts;
} drift_light_bounds;

typedef struct drift_placed_light {
    drift_light light; // with its axes in the world, at unit length and square to each other
    drift_light_patterns patterns;
    float body;       // what holds the lamp and lies within this of it is its emitter
    uint64_t checked; // the hash of what was last found good in this place of the list
    uint64_t denied;  // the frame after the last in which it shone without the shadow it wanted
} drift_placed_light;

typedef struct drift_patterns {
    drift_pool pool; // a slot is a layer
    drift_gpu_texture texture;
    uint32_t layers;
} drift_patterns;

typedef struct drift_pattern_entry {
    uint16_t *halves; // kept for when the texture grows
    float peak;       // a profile's candela
} drift_pattern_entry;

typedef struct drift_lights {
    DRIFT_ARRAY(drift_placed_light) placed;
    DRIFT_ARRAY(drift_light_bounds) bounds;
    drift_patterns patterns;
} drift_lights;

typedef struct drift_waver {
    float gain;
    drift_vec3 sway;
} drift_waver;

// ---- lights.c
float drift_brightness(drift_vec3 color);
// Whether it shines alike in all directions, and so has no axes.
bool drift_light_is_bulb(const drift_placed_light *placed);
// Left, up and forward.
drift_mat3 drift_light_axes(const drift_placed_light *placed);
void drift_lights_release(drift_renderer *renderer);

// ---- flicker.c
// Makes a flame's lamp, and returns how far above its foot that is.
float drift_flame_settle(drift_light *light);
// The farthest that it sways from rest.
float drift_flame_sway(const drift_light *light);
// Lights with different seeds are out of step.
drift_waver drift_light_waver(const drift_light *light, uint32_t seed, double time);

// ---- patterns.c
const drift_pattern_entry *drift_pattern_find(const drift_renderer *renderer,
                                              drift_light_pattern pattern);
void drift_patterns_release(drift_renderer *renderer);

// How much a lamp matters to what is seen from a place.
static inline float drift_light_importance(const drift_light_bounds *light, drift_vec3 from_place)
{
    return light->is_sun ? FLT_MAX : light->strength / (1 + drift_vec3_dot(from_place, from_place));
}

#endif
