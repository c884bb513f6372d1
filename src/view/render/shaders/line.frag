#version 450
#extension GL_GOOGLE_include_directive : require
#define UNIFORMS line_uniforms
#include "screen.glsl"

layout(location = 1) flat in vec4 color;
layout(location = 2) flat in vec3 shape; // length, width, and opacity where it is hidden
layout(location = 3) in vec3 place;      // pixels along it and across it, and depth

const float LEEWAY = 4.0; // pixels, by which a line may lie behind a surface and be on it

float distance_ahead(float depth)
{
    return (values.ahead.x * depth + values.ahead.y) /
           max(values.ahead.z * depth + values.ahead.w, 1e-12);
}

void main()
{
    // The farthest depth nearby, so that a surface never hides a line that lies on it.
    ivec2 size = textureSize(sampler2D(first_input, input_sampler), 0);
    ivec2 center = ivec2(uv * vec2(size));
    float depth = 1.0;
    for (int i = 0; i < 4; ++i) {
        ivec2 texel = clamp(center + 2 * ivec2(i & 1, i >> 1) - 1, ivec2(0), size - 1);
        depth = min(depth, texelFetch(sampler2D(first_input, input_sampler), texel, 0).x);
    }
    float ahead = distance_ahead(place.z);
    float pixel = values.view.z * mix(ahead, 1.0, values.view.w);
    float shown = ahead - LEEWAY * pixel > distance_ahead(depth) ? shape.z : 1.0;

    float away = length(vec2(place.x - clamp(place.x, 0.0, shape.x), place.y));
    float cover = clamp(0.5 + 0.5 * shape.y - away, 0.0, min(shape.y, 1.0));
    result = vec4(color.rgb, 1.0) * color.a * cover * shown;
}
