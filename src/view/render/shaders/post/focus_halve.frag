#version 450
#extension GL_GOOGLE_include_directive : require
#define VALUES focus_values
#include "post.glsl"

#include "focus.glsl"

// The picture at half size, with its blur in alpha. Where sharp meets blurred it keeps the blurred.
void main()
{
    vec2 size = vec2(SIZE_OF(input_0));
    vec4 sum = vec4(0.0);
    float nearest = values.radius;
    float farthest = -values.radius;
    for (int i = 0; i < 4; ++i) {
        ivec2 texel = 2 * own_texel() + ivec2(i & 1, i >> 1);
        float blur = blur_at((vec2(texel) + 0.5) / size);
        vec4 light = corrected(FETCH(input_0, texel), values.correction);
        sum += vec4(light.rgb, 1.0) * (square(blur) + 1e-6);
        nearest = min(nearest, blur);
        farthest = max(farthest, blur);
    }
    result = vec4(sum.rgb / sum.a, nearest < -0.5 ? nearest : farthest);
}
