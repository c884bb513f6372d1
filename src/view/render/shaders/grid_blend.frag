#version 450
#extension GL_GOOGLE_include_directive : require
#define UNIFORMS resample_uniforms
#include "screen.glsl"

// A grid as it is shown: part of the way from one bake to the next.
void main()
{
    ivec2 texel = ivec2(uv * float(PROBE_SIDE));
    vec4 older = fetch_second(texel);
    older.rgb *= texel.y >= GRID_LIGHT_TOP ? values.other_gain : 1.0;
    result = mix(min(older, LARGEST_HALF), read_first(uv, 0.0), values.blend);
}
