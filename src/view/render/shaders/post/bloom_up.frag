#version 450
#extension GL_GOOGLE_include_directive : require
#define VALUES bloom_values
#include "post.glsl"

// Adds a ring to all that are wider, which are the second input.
void main()
{
    vec2 texel = 1.0 / vec2(SIZE_OF(input_1));
    vec3 wider = vec3(0.0);
    for (int i = 0; i < 9; ++i) {
        vec2 way = vec2(neighbour(i));
        vec2 tent = 0.5 - 0.25 * abs(way);
        wider += READ(input_1, uv + way * texel).rgb * tent.x * tent.y;
    }
    result = vec4(READ(input_0, uv).rgb * values.tint.rgb + wider * values.wider_tint.rgb, 1.0);
}
