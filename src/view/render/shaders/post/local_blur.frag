#version 450
#extension GL_GOOGLE_include_directive : require
#include "post.glsl"

// Across tiles, and within a band.
void main()
{
    const int REACH = 3;
    const int SIDE = 2 * REACH + 1;
    ivec2 texel = own_texel();
    ivec2 first = ivec2(texel.x - texel.x % LOCAL_TILES, 0);
    vec4 sum = vec4(0.0);
    for (int i = 0; i < SIDE * SIDE; ++i) {
        ivec2 way = ivec2(i % SIDE, i / SIDE) - REACH;
        sum += FETCH(input_0, clamp(texel + way, first, first + LOCAL_TILES - 1)) *
               exp(-0.25 * float(way.x * way.x + way.y * way.y));
    }
    result = sum / sum.a;
}
