#version 450
#extension GL_GOOGLE_include_directive : require
#define UNIFORMS resample_uniforms
#include "screen.glsl"

// Copies a picture, or with a spread, halves it smoothly.
void main()
{
    vec2 spread = values.spread / vec2(textureSize(sampler2D(first_input, input_sampler), 0));
    vec4 mean = (read_first(uv + spread, 0.0) + read_first(uv - spread, 0.0) +
                 read_first(uv + vec2(spread.x, -spread.y), 0.0) +
                 read_first(uv - vec2(spread.x, -spread.y), 0.0)) /
                4.0;
    result = vec4(storable(mean.rgb * values.gain), mean.a);
}
