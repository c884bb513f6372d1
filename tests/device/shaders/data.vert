#version 450
#extension GL_GOOGLE_include_directive : require
#include "screen.glsl"

layout(set = 0, binding = 0) uniform utexture2D data;
layout(set = 0, binding = 1) uniform sampler nearest;
layout(location = 0) out vec4 color;

void main()
{
    color = vec4(texelFetch(usampler2D(data, nearest), ivec2(1, 0), 0)) / 255.0;
    gl_Position = screen_position();
}
