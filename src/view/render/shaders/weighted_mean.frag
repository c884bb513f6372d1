#version 450
#extension GL_GOOGLE_include_directive : require
#define UNIFORMS resample_uniforms
#include "screen.glsl"

// Lays the mean of the weighted surfaces over the scene, by as much as they cover together.
void main()
{
    vec3 light = storable(read_first(uv, 0.0).rgb);
    vec2 weight_depth = fetch_second(ivec2(gl_FragCoord.xy)).xy;
    float alpha = 1.0 - exp(-weight_depth.y);
    result = vec4(storable(light / max(weight_depth.x, 1e-7) * alpha), alpha);
}
