#version 450
#extension GL_GOOGLE_include_directive : require
#define VALUES screen_shader_values
#include "post.glsl"

layout(set = 0, binding = 10) uniform texture2DArray other_table;
#include "game_helpers.glsl"

// What a game's screen shader sees: `finish`, and the names that start with drift_. The engine's
// other names are changed before the two meet. docs/passes.md is its manual.

struct drift_pixel {
    // To read.
    vec2 uv, size;
    float time;
    vec4 values[4];

    // To change.
    vec3 color;
};

void finish(inout drift_pixel pixel);

// In a view that is seen through, alpha is what it covers, and the light is already that share.
float exposure_at(vec4 light)
{
    bool layer = values.see_through != 0.0;
    return exposure_of(values.exposure, layer ? 1.0 : saturate(light.a)) /
           (layer ? max(light.a, 1e-6) : 1.0);
}

vec3 drift_color_at(vec2 place)
{
    vec4 light = sound(READ(input_0, place));
    return light.rgb * exposure_at(light);
}

float drift_distance_at(vec2 place)
{
    return distance_of(depth_at(place), values.ahead);
}

void main()
{
    result = sound(FETCH(input_0, own_texel()));
    float gain = exposure_at(result);
    drift_pixel drift_own =
        drift_pixel(uv, vec2(SIZE_OF(input_0)), values.time, values.given, result.rgb * gain);
    finish(drift_own);
    if (values.see_through == 0.0 || result.a > 0.0) {
        result.rgb = min(sound(vec4(drift_own.color, 0.0)).rgb / gain, LARGEST_HALF);
    }
}
