#version 450
#extension GL_GOOGLE_include_directive : require
#define VALUES focus_values
#include "post.glsl"

#include "focus.glsl"

// Lays the blurred picture over the sharp one. The inputs are the sharp, the halved and the spread.
void main()
{
    vec2 place = (vec2(own_texel()) + 0.5) / 2.0 - 0.5;
    vec4 sum = vec4(0.0);
    float total = 0.0;
    float cover = 0.0;
    for (int i = 0; i < 4; ++i) {
        ivec2 texel = ivec2(floor(place)) + ivec2(i & 1, i >> 1);
        vec2 nearness = 1.0 - abs(place - vec2(texel));
        vec4 spread = FETCH(input_2, texel);
        float blurred = saturate(max(abs(FETCH(input_1, texel).a), 4.0 * spread.a));
        float weight = nearness.x * nearness.y * (square(blurred) + 1e-4);
        sum += spread * weight;
        total += weight;
        cover += spread.a * nearness.x * nearness.y;
    }
    result = sound(FETCH(input_0, own_texel()));
    float blur = blur_at(uv);
    float share = max(smoothstep(0.2, 1.0, abs(blur)), smoothstep(0.001, 0.25, cover)) *
                  float(blur != HELD_BLUR);
    vec4 blurred = uncorrected(vec4(sum.rgb / total, result.a), values.correction);
    result.rgb = mix(result.rgb, blurred.rgb, share);
}
