#version 450
#extension GL_GOOGLE_include_directive : require
#define VALUES temporal_values
#include "post.glsl"

// Within its neighbours' range, so that no edge rings.
void main()
{
    ivec2 texel = own_texel();
    result = FETCH(input_0, texel);
    vec3 least = result.rgb;
    vec3 most = result.rgb;
    vec3 excess = vec3(0.0);
    for (int i = 1; i < 9; i += 2) {
        vec3 other = FETCH(input_0, texel + neighbour(i)).rgb;
        least = min(least, other);
        most = max(most, other);
        excess += 0.25 * (result.rgb - other);
    }
    result.rgb = clamp(result.rgb + excess * values.sharpen, least, most);
}
