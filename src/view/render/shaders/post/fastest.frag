#version 450
#extension GL_GOOGLE_include_directive : require
#define VALUES streak_values
#include "post.glsl"

// The fastest motion among a square of reads.
void main()
{
    vec2 size = vec2(SIZE_OF(input_0));
    result = vec4(0.0);
    for (int i = 0; i < values.taps * values.taps; ++i) {
        vec2 across = (vec2(i % values.taps, i / values.taps) + 0.5) / float(values.taps) - 0.5;
        vec2 place = uv + across * vec2(values.scale_x, values.scale_y);
        vec2 way = FETCH(input_0, ivec2(floor(place * size))).xy;
        float speed = length(way * size);
        result = speed > result.z ? vec4(way, speed, 0.0) : result;
    }
}
