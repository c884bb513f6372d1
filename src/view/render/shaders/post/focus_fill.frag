#version 450
#extension GL_GOOGLE_include_directive : require
#define VALUES focus_values
#include "post.glsl"

float blurredness(ivec2 texel, vec4 spread)
{
    return saturate(max(abs(FETCH(input_0, texel).a) / 2.0, 4.0 * spread.a));
}

// Fills the gaps between a disc's taps, where all is blurred. The inputs are the halved and the
// spread.
void main()
{
    int gap = max(int(values.radius * sqrt(PI / float(values.taps)) / 2.0 + 0.5), 1);
    vec4 own = FETCH(input_1, own_texel());
    float own_share = blurredness(own_texel(), own);
    result = own;
    for (int i = 0; i < 9; ++i) {
        ivec2 texel = own_texel() + neighbour(i) * gap;
        vec2 tent = 0.5 - 0.25 * abs(vec2(neighbour(i)));
        vec4 other = FETCH(input_1, texel);
        result += (other - own) * tent.x * tent.y * square(own_share * blurredness(texel, other));
    }
}
