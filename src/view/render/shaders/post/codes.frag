#version 450
#extension GL_GOOGLE_include_directive : require
#include "post.glsl"

// Eight bits that change when the light does. Each pixel takes one channel, and wraps its logarithm
// at a period of its own, so that no change is missed by all the pixels round it.
void main()
{
    const float DIMMEST = 1e-5;
    ivec2 texel = own_texel();
    float light = sound(FETCH(input_0, texel))[(texel.x & 1) + (texel.y & 1)];
    float period = 3.5 + hash(vec2(texel));
    result = vec4(floor(fract(log2(light + DIMMEST) / period) * 256.0) / 255.0);
}
