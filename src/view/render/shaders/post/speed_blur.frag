#version 450
#extension GL_GOOGLE_include_directive : require
#define VALUES streak_values
#include "post.glsl"

// Streaks grow from nothing, a little way out from the middle.
void main()
{
    const int TAPS = 12;
    const float CLEAR = 0.25;
    vec2 size = vec2(SIZE_OF(input_0));
    vec2 outward = (uv - 0.5) * size / (0.5 * length(size));
    vec2 streak = outward * values.longest * smoothstep(CLEAR, 1.0, length(outward)) / size;
    result = FETCH(input_0, own_texel());
    if (length(outward) > CLEAR) {
        float stagger = fract(dot(vec2(own_texel()), vec2(0.7548777, 0.5698403)));
        result = vec4(0.0);
        for (int i = 0; i < TAPS; ++i) {
            vec2 place = uv + streak * ((float(i) + stagger) / float(TAPS) - 0.5);
            result += corrected(FETCH(input_0, ivec2(floor(place * size))), values.correction);
        }
        result = uncorrected(result / float(TAPS), values.correction);
    }
}
