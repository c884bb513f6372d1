#version 450
#extension GL_GOOGLE_include_directive : require
#include "post.glsl"

// One state of a shader pass's cells, for materials to read. It keeps its signs.
void main()
{
    ivec2 size = textureSize(sampler2D(input_depth, exact_sampler), 0);
    vec4 state = texelFetch(sampler2D(input_depth, exact_sampler), ivec2(uv * vec2(size)), 0);
    result = clamp(state, -LARGEST_HALF, LARGEST_HALF);
}
