#version 450
#extension GL_GOOGLE_include_directive : require
#define VALUES exposure_values
#include "post.glsl"

// From sRGB's levels, which may pass 1, to linear light.
void main()
{
    result = vec4(decode_srgb(FETCH(input_0, own_texel()).rgb) * values.scale, 1.0);
}
