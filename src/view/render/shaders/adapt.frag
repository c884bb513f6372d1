#version 450
#extension GL_GOOGLE_include_directive : require
#define UNIFORMS meter_uniforms
#include "screen.glsl"

// The stops to add to the exposure that the lights suggest, eased from the last frame's.
void main()
{
    const float MIDDLE_GREY = 0.23;
    ivec2 size = textureSize(sampler2D(first_input, input_sampler), 0);
    vec2 sum = vec2(0.0);
    for (int y = 0; y < size.y; ++y) {
        for (int x = 0; x < size.x; ++x) {
            sum += texelFetch(sampler2D(first_input, input_sampler), ivec2(x, y), 0).xy;
        }
    }
    float wanted = sum.y > 0.0 ? (log2(MIDDLE_GREY) - sum.x / sum.y) * values.strength : 0.0;
    wanted = clamp(wanted, -values.most_stops, values.most_stops);
    float stops =
        values.adaptation < 1.0 ? mix(fetch_second(ivec2(0)).x, wanted, values.adaptation) : wanted;
    result = vec4(stops, 0.0, 0.0, 1.0);
}
