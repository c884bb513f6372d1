#version 450
#extension GL_GOOGLE_include_directive : require
#define UNIFORMS resample_uniforms
#include "screen.glsl"

#include "cube.glsl"

// Six faces as a panorama, with -Z in the middle.
void main()
{
    vec2 angles = vec2(2.0 * uv.x - 1.0, uv.y) * PI;
    vec3 direction =
        vec3(sin(angles.x) * sin(angles.y), cos(angles.y), -cos(angles.x) * sin(angles.y));
    vec2 size = vec2(textureSize(sampler2D(first_input, input_sampler), 0));
    result = read_first(cube_texel(place_on_cube(direction), 1.0, size.y / 2.0) / size, 0.0);
}
