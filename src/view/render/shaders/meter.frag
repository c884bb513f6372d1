#version 450
#extension GL_GOOGLE_include_directive : require
#define UNIFORMS meter_uniforms
#include "screen.glsl"

// One tile of the picture: its weighted log luminance, and its weight.
void main()
{
    const int TAPS = 6;
    const float BLACK = 1e-5; // an empty background says nothing about the light
    const float DIMMEST = -7.0;
    vec2 tile = vec2(dFdx(uv.x), abs(dFdy(uv.y)));
    vec2 sum = vec2(0.0);
    for (int y = 0; y < TAPS; ++y) {
        for (int x = 0; x < TAPS; ++x) {
            vec2 place = uv + ((vec2(x, y) + 0.5) / float(TAPS) - 0.5) * tile;
            vec4 scene = read_first(place, 0.0);
            float level = luminance(storable(scene.rgb)) * values.scale;
            sum += level > BLACK
                       ? vec2(max(log2(level), DIMMEST), 1.0) * saturate(storable(scene.aaa).x)
                       : vec2(0.0);
        }
    }
    float central = 1.0 - 1.4 * dot(uv - 0.5, uv - 0.5);
    result = vec4(sum * central / float(TAPS * TAPS), 0.0, 1.0);
}
