#version 450
#extension GL_GOOGLE_include_directive : require
#include "drift/screen.glsl"

layout(location = 1) out vec4 second;

void main()
{
    result = vec4(uv.x, 0.0, 0.0, 1.0);
    second = vec4(0.0, uv.y, 0.0, 1.0);
}
