#version 450
#extension GL_GOOGLE_include_directive : require
#include "screen.glsl"

layout(location = 0) out vec2 uv;

void main()
{
    uv = screen_uv();
    gl_Position = screen_position();
}
