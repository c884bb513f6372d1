#version 450
#extension GL_GOOGLE_include_directive : require
#define VALUES exposure_values
#include "post.glsl"

#include "local.glsl"

void main()
{
    const int TAPS = 8;
    ivec2 texel = own_texel();
    vec2 tile = vec2(texel.x % LOCAL_TILES, texel.y);
    float band = float(texel.x / LOCAL_TILES);
    result = vec4(0.0);
    for (int i = 0; i < TAPS * TAPS; ++i) {
        vec2 within = (vec2(i % TAPS, i / TAPS) + 0.5) / float(TAPS);
        vec4 light = sound(READ(input_0, (tile + within) / float(LOCAL_TILES)));
        float stops = stops_of(light.rgb * exposure_of(values, saturate(light.a)));
        float weight = saturate(1.0 - abs(band_of(stops) - band));
        result += vec4(stops * weight, weight, stops, 1.0) / float(TAPS * TAPS);
    }
}
