#version 450
#extension GL_GOOGLE_include_directive : require
#include "view/render/shaders/common.glsl"

layout(set = 0, binding = 2) uniform sampler exact_sampler;
layout(set = 0, binding = 7) uniform texture2D depth_after;
layout(set = 0, binding = 8) uniform texture2D depth_before;

layout(location = 0) in vec2 uv;

// The scene's depth, only where a game's passes have changed it.
void main()
{
    ivec2 texel = ivec2(uv * vec2(textureSize(sampler2D(depth_after, exact_sampler), 0)));
    float after = texelFetch(sampler2D(depth_after, exact_sampler), texel, 0).x;
    float before = texelFetch(sampler2D(depth_before, exact_sampler), texel, 0).x;
    gl_FragDepth = after == before ? FAR_DEPTH : after;
}
