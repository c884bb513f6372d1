#version 450
#extension GL_GOOGLE_include_directive : require
#define VALUES streak_values
#include "post.glsl"

// Gathers along the fastest motion nearby, so that a streak reaches past its thing's outline
// (McGuire and others, 2012). The inputs are the picture, its motion, and the fastest.

vec2 streak_of(vec2 motion)
{
    vec2 streak = motion * vec2(values.scale_x, values.scale_y);
    return streak * min(values.longest / max(length(streak), 1e-6), 1.0);
}

vec4 motion_at(vec2 place)
{
    return FETCH(input_1, ivec2(place * vec2(SIZE_OF(input_1))));
}

void main()
{
    const int TAPS = 12;
    const float SAME_SURFACE = 0.05; // in doublings of the distance
    result = FETCH(input_0, own_texel());
    vec4 own = motion_at(uv);
    vec2 streak = streak_of(own.xy);
    float own_reach = length(streak) / 2.0;
    vec2 fastest = streak_of(FETCH(input_2, ivec2(uv * vec2(SIZE_OF(input_2)))).xy);
    streak = length(fastest) > 3.0 * own_reach ? fastest : streak;
    if (length(streak) < 1.0) {
        return;
    }
    vec2 size = vec2(SIZE_OF(input_0));
    float stagger = fract(dot(vec2(own_texel()), vec2(0.7548777, 0.5698403)));
    vec4 center = corrected(result, values.correction);
    vec4 sum = vec4(0.0);
    for (int i = 0; i < TAPS; ++i) {
        vec2 way = streak * ((float(i) + stagger) / float(TAPS) - 0.5);
        vec4 other = motion_at(uv + way / size);
        float in_front = saturate(0.5 + (own.w - other.w) / SAME_SURFACE);
        float reach = mix(own_reach, length(streak_of(other.xy)) / 2.0, in_front);
        vec4 light = corrected(FETCH(input_0, ivec2(uv * size + way)), values.correction);
        sum += (light - center) * saturate(reach - length(way) + 1.0);
    }
    result = uncorrected(center + sum / float(TAPS), values.correction);
}
