#version 450
#extension GL_GOOGLE_include_directive : require
#define VALUES temporal_values
#include "post.glsl"

// For each of the scene's pixels: the motion of the nearest thing about it; the share of its
// history that may be kept; and by how many codes it differs from a period ago, when its jitter was
// the same. The inputs are this frame's motion, and the last's.

float change_since_a_period(ivec2 middle)
{
    ivec2 last = SIZE_OF(input_0) - 1;
    float most = 0.0;
    for (int i = 0; i < 9; ++i) {
        ivec2 texel = clamp(middle + neighbour(i), ivec2(0), last);
#define CODE(layer)                                                                                \
    texelFetch(sampler2DArray(input_table, smooth_sampler), ivec3(texel, layer), 0).x
        float gap = round(255.0 * abs(CODE(values.layer) - CODE(values.earlier_layer)));
        most = max(most, min(gap, 256.0 - gap));
    }
    return most;
}

void main()
{
    const float SAME_SURFACE = 0.04; // in doublings of the distance
    const float SWERVE = 4.0;        // in pixels, at which a change of motion leaves little history
    ivec2 texel = own_texel();
    vec4 nearest = FETCH(input_0, texel);
    float farthest = nearest.w;
    for (int i = 0; i < 9; ++i) {
        vec4 other = FETCH(input_0, texel + neighbour(i));
        nearest = other.w < nearest.w ? other : nearest;
        farthest = max(farthest, other.w);
    }
    ivec2 past_texel = ivec2(floor((uv - nearest.xy) * vec2(SIZE_OF(input_1))));
    vec4 past = FETCH(input_1, past_texel);
    for (int i = 0; i < 9; ++i) {
        vec4 other = FETCH(input_1, past_texel + neighbour(i));
        past = other.w < past.w ? other : past;
    }
    bool was_hidden = past.w < nearest.z - SAME_SURFACE - 0.5 * (farthest - nearest.w);
    if (nearest.xy == vec2(0.0) && past.xy == vec2(0.0)) {
        float change = values.earlier_layer < 0.0 ? CHANGED : change_since_a_period(texel);
        // A thin thing that comes and goes with the jitter does so alike in each period.
        result = vec4(0.0, 0.0, 1.0, was_hidden && change > GREAT_CHANGE ? UNCOVERED : change);
        return;
    }
    float swerve = length((nearest.xy - past.xy) * vec2(SIZE_OF(input_0))) / SWERVE;
    // What has stopped dead, just as something leaves it, was under that thing.
    bool was_left = nearest.xy == vec2(0.0) && swerve * SWERVE > 0.5 && past.w <= nearest.w;
    result = vec4(nearest.xy, was_hidden || was_left ? 0.0 : 1.0 / (1.0 + square(swerve)), CHANGED);
}
