#version 450
#extension GL_GOOGLE_include_directive : require
#include "common.glsl"

layout(set = 0, binding = 0) uniform screen_block
{
    vec4 tile; // its corner and size, in texels
};
layout(set = 0, binding = 1) uniform texture2D source;
layout(set = 0, binding = 3) uniform sampler source_sampler;

layout(location = 0) in vec2 uv;

void main()
{
    gl_FragDepth =
        texelFetch(sampler2D(source, source_sampler), ivec2(tile.xy + uv * tile.zw), 0).x;
}
