// What a game's shader pass sees in each of its stages: its three functions, and the names that
// start with drift_. The engine's other names are changed before the two meet. docs/passes.md is
// its manual.
#include "values.h"
#include "view/render/shaders/common.glsl"

layout(set = 0, binding = 0) uniform values_block
{
    shader_pass_values values;
};
layout(set = 0, binding = 1) uniform sampler smooth_sampler;
layout(set = 0, binding = 2) uniform sampler exact_sampler;
layout(set = 0, binding = 3) uniform texture2D first_states;
layout(set = 0, binding = 4) uniform texture2D second_states;
layout(set = 0, binding = 5) uniform texture2D scene_color;
layout(set = 0, binding = 6) uniform texture2D scene_depth;
layout(set = 0, binding = 7) uniform texture2D correction;
layout(set = 0, binding = 8) uniform texture2DArray input_table;
layout(set = 0, binding = 9) uniform texture2DArray other_table;
#include "game_helpers.glsl"

struct drift_cell {
    // To read.
    ivec2 place, grid;
    int index;
    bool fresh;
    float time, seconds;
    vec4 values[4];

    // To change.
    vec4 state[2];
};

struct drift_vertex {
    // To read.
    int instance, index;
    vec2 corner;
    vec4 state[2];
    vec3 eye;
    float time;
    vec4 values[4];

    // To change.
    vec3 position;
    vec2 offset;
    vec4 color, data;
};

struct drift_fragment {
    // To read.
    vec3 position, eye;
    vec2 corner, uv;
    vec4 data;
    float distance, time;
    bool front;
    vec4 values[4];

    // To change.
    vec4 color;
};

vec4 drift_state_at(int which, ivec2 cell)
{
    cell = clamp(cell, ivec2(0), textureSize(sampler2D(first_states, exact_sampler), 0) - 1);
    vec4 state = which == 0 ? texelFetch(sampler2D(first_states, exact_sampler), cell, 0)
                            : texelFetch(sampler2D(second_states, exact_sampler), cell, 0);
    return mix(state, vec4(0.0), bvec4(values.blank != 0));
}

// What the scene holds for white, where that share of it is metered.
float white_of(float metered)
{
    float stops = texelFetch(sampler2D(correction, exact_sampler), ivec2(0), 0).x;
    return max(values.eye_white.w * exp2(-stops * values.metered * metered), 1e-20);
}

vec3 drift_color_at(vec2 uv)
{
    vec4 light = textureLod(sampler2D(scene_color, smooth_sampler), uv, 0.0);
    return storable(light.rgb) / white_of(saturate(light.a));
}

float distance_of(float depth)
{
    return (values.ahead.x * depth + values.ahead.y) /
           max(values.ahead.z * depth + values.ahead.w, 1e-12);
}

float drift_distance_at(vec2 uv)
{
    ivec2 size = textureSize(sampler2D(scene_depth, exact_sampler), 0);
    ivec2 texel = clamp(ivec2(uv * vec2(size)), ivec2(0), size - 1);
    return distance_of(texelFetch(sampler2D(scene_depth, exact_sampler), texel, 0).x);
}
