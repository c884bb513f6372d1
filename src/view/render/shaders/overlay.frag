#version 450
#extension GL_GOOGLE_include_directive : require
#define UNIFORMS overlay_uniforms
#include "screen.glsl"

layout(location = 1) flat in vec4 color;
// A glyph has x over 0: how sharply its distance field becomes cover. A panel has its half size
// in yz and the radius of its corners in w, and `uv` in pixels from its middle.
layout(location = 2) flat in vec4 shape;

void main()
{
    float inside;
    if (shape.x > 0.0) {
        inside = (read_first(uv, 0.0).r - 128.0 / 255.0) * shape.x;
    } else {
        vec2 beyond = abs(uv) - shape.yz + shape.w;
        inside = shape.w - length(max(beyond, 0.0)) - min(max(beyond.x, beyond.y), 0.0);
    }
    result = vec4(color.rgb, 1.0) * color.a * saturate(0.5 + inside);
}
