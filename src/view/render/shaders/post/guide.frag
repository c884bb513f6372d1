#version 450
#extension GL_GOOGLE_include_directive : require
#define VALUES temporal_values
#include "post.glsl"

// For each of the scene's pixels: the motion of the nearest thing about it; the share of its
// history that may be kept; and by how many codes it differs from a period ago, when its jitter was
// the same. In motion that last is unknown, and if negative, is the frames for which to protect a
// wire. The inputs are this frame's motion, and the last's.

const float SAME_SURFACE = 0.04; // in doublings of the distance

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

// A thing under a pixel wide is missed in most frames, and must not be forgotten in those. Its
// history then goes with what is behind it, so it lasts only until the two have parted.
float frames_to_protect(ivec2 texel, vec4 own)
{
    const float PARTED = 3.0; // in pixels
    const float MOST = 12.0;
    float frames = 0.0;
    for (int axis = 0; axis < 2; ++axis) {
        vec4 one = FETCH(input_0, texel + ivec2(axis, 1 - axis));
        vec4 other = FETCH(input_0, texel - ivec2(axis, 1 - axis));
        float parting = length((own.xy - one.xy) * vec2(SIZE_OF(input_0)));
        bool is_wire = min(one.w, other.w) > own.w + SAME_SURFACE;
        frames = is_wire ? floor(min(PARTED / max(parting, 1e-3), MOST)) : frames;
    }
    return frames;
}

void main()
{
    const float SWERVE = 4.0; // in pixels, at which a change of motion leaves little history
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
    float frames = frames_to_protect(texel, FETCH(input_0, texel));
    result = vec4(nearest.xy, was_hidden || was_left ? 0.0 : 1.0 / (1.0 + square(swerve)),
                  frames > 0.0 ? -frames : CHANGED);
}
