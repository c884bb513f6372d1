#version 450
#extension GL_GOOGLE_include_directive : require
#include "common.glsl"

layout(location = 0) out vec2 uv;

// One triangle that covers the viewport, behind everything.
void main()
{
    uv = vec2(gl_VertexIndex == 1 ? 2.0 : 0.0, gl_VertexIndex == 2 ? 2.0 : 0.0);
    gl_Position = vec4(clip_from_uv(uv), FAR_DEPTH, 1.0);
}
