#version 450
#extension GL_GOOGLE_include_directive : require
#define UNIFORMS exposure_uniforms
#include "screen.glsl"

// By the equations of Khronos PBR Neutral.
vec3 neutral(vec3 color)
{
    const float FRESNEL = 0.04;
    const float KNEE = 0.8 - FRESNEL;
    const float BLEACHING = 0.15;
    float least = min(color.r, min(color.g, color.b));
    color -= least < 2.0 * FRESNEL ? least - square(least) / (4.0 * FRESNEL) : FRESNEL;
    float peak = max(color.r, max(color.g, color.b));
    if (peak <= KNEE) {
        return color;
    }
    float rolled = 1.0 - square(1.0 - KNEE) / (peak + 1.0 - 2.0 * KNEE);
    return mix(vec3(rolled), color * rolled / peak, 1.0 / (BLEACHING * (peak - rolled) + 1.0));
}

// Stephen Hill's fit of the ACES reference and sRGB output transforms.
vec3 aces(vec3 color)
{
    const mat3 INTO =
        mat3(0.59719, 0.07600, 0.02840, 0.35458, 0.90834, 0.13383, 0.04823, 0.01566, 0.83777);
    const mat3 OUT_OF =
        mat3(1.60475, -0.10208, -0.00327, -0.53108, 1.10813, -0.07276, -0.07367, -0.00605, 1.07602);
    vec3 x = INTO * color;
    return OUT_OF *
           ((x * (x + 0.0245786) - 0.000090537) / (x * (0.983729 * x + 0.4329510) + 0.238081));
}

vec3 encode_srgb(vec3 linear)
{
    return mix(12.92 * linear, 1.055 * pow(max(linear, 1e-6), vec3(1.0 / 2.4)) - 0.055,
               step(0.0031308, linear));
}

void main()
{
    ivec2 size = textureSize(sampler2D(first_input, input_sampler), 0);
    ivec2 texel = ivec2(uv * vec2(values.output_mode.z != 0 ? ivec2(values.output_mode.z) : size));
    vec4 scene = texelFetch(sampler2D(first_input, input_sampler), texel, 0);
    vec3 color = values.output_mode.z != 0 ? scene.rrr : scene.rgb * values.present.x;
    if (values.output_mode.y != 0) {
        color = storable(color * exp2(fetch_second(ivec2(0)).x * values.present.y * scene.a));
        color = values.output_mode.x == TONE_NEUTRAL ? neutral(color)
                : values.output_mode.x == TONE_ACES  ? aces(color)
                                                     : color;
        color = encode_srgb(clamp(color, 0.0, 1.0)) + (hash(vec2(texel)) - 0.5) * values.present.z;
    }
    result = vec4(color, 1.0);
}
