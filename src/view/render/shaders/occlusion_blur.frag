#version 450
#extension GL_GOOGLE_include_directive : require
#define UNIFORMS occlusion_uniforms
#include "screen.glsl"

vec4 texel_at(ivec2 texel)
{
    ivec2 last = textureSize(sampler2D(first_input, input_sampler), 0) - 1;
    return texelFetch(sampler2D(first_input, input_sampler), clamp(texel, ivec2(0), last), 0);
}

// How fast the distance changes along the surface that the middle is on.
float slope(ivec2 texel, ivec2 step, float middle)
{
    float after = unpack_distance(texel_at(texel + step).yz) - middle;
    float before = middle - unpack_distance(texel_at(texel - step).yz);
    return abs(after) < abs(before) ? after : before;
}

// Averages one period of the noise, over the texels that lie on the same plane.
void main()
{
    const float SAME_SURFACE = 0.03; // in doublings of the distance
    ivec2 texel = ivec2(uv * vec2(textureSize(sampler2D(first_input, input_sampler), 0)));
    result = texel_at(texel);
    float middle = unpack_distance(result.yz);
    vec2 slopes = vec2(slope(texel, ivec2(1, 0), middle), slope(texel, ivec2(0, 1), middle));
    vec2 sum = vec2(0.0);
    for (int y = -2; y <= 2; ++y) {
        for (int x = -2; x <= 2; ++x) {
            vec4 other = texel_at(texel + ivec2(x, y));
            float off_plane = abs(unpack_distance(other.yz) - middle - dot(slopes, vec2(x, y)));
            float weight = (abs(x) == 2 ? 0.5 : 1.0) * (abs(y) == 2 ? 0.5 : 1.0) *
                           saturate(2.0 - 2.0 * off_plane / SAME_SURFACE);
            sum += vec2(other.x, 1.0) * weight;
        }
    }
    result.x = sum.x / sum.y;
}
