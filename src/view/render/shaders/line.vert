#version 450
#extension GL_GOOGLE_include_directive : require
#include "common.glsl"

layout(set = 0, binding = 0) uniform screen_block
{
    line_uniforms values;
};

// Each end is a pixel and a depth, and then the width or the opacity where it is hidden.
layout(location = 0) in vec4 in_start;
layout(location = 1) in vec4 in_end;
layout(location = 2) in vec4 in_color;

layout(location = 0) out vec2 uv;
layout(location = 1) flat out vec4 color;
layout(location = 2) flat out vec3 shape;
layout(location = 3) out vec3 place;

void main()
{
    vec2 corner = vec2((0x32 >> gl_VertexIndex) & 1, (0x2C >> gl_VertexIndex) & 1);
    vec2 span = in_end.xy - in_start.xy;
    float span_length = length(span);
    vec2 along = span_length > 1e-4 ? span / span_length : vec2(1.0, 0.0);
    // A pixel wider all round, for the soft edge.
    vec2 margin = (2.0 * corner - 1.0) * (0.5 * in_start.w + 1.0);
    vec3 point = mix(in_start.xyz, in_end.xyz, corner.x);
    uv = (point.xy + along * margin.x + vec2(-along.y, along.x) * margin.y) / values.view.xy;
    color = in_color;
    shape = vec3(span_length, in_start.w, in_end.w);
    place = vec3(margin + vec2(corner.x * span_length, 0.0), point.z);
    gl_Position = vec4(clip_from_uv(uv), 0.0, 1.0);
}
