#version 450
#extension GL_GOOGLE_include_directive : require
#include "common.glsl"

layout(set = 0, binding = 0) uniform screen_block
{
    overlay_uniforms values;
};

// Each is a corner and a size.
layout(location = 0) in vec4 in_pixels;
layout(location = 1) in vec4 in_places;
layout(location = 2) in vec4 in_color;
layout(location = 3) in vec4 in_shape;

layout(location = 0) out vec2 uv;
layout(location = 1) flat out vec4 color;
layout(location = 2) flat out vec4 shape;

void main()
{
    vec2 corner = vec2((0x32 >> gl_VertexIndex) & 1, (0x2C >> gl_VertexIndex) & 1);
    uv = in_places.xy + in_places.zw * corner;
    color = in_color;
    shape = in_shape;
    gl_Position =
        vec4(clip_from_uv((in_pixels.xy + in_pixels.zw * corner) / values.frame.xy), 0.0, 1.0);
}
