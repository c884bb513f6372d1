#version 450
#extension GL_GOOGLE_include_directive : require
#include "common.glsl"

#include "brdf.glsl"
#include "sheen.glsl"
#include "skin.glsl"

layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 result;

// What spreading adds to the even part of Lambert's law, |cosine| / 2, on a ball.
float spread_light(float cosine, float curvature, vec2 point)
{
    float angle = min(skin_reach(point.x) * curvature, PI);
    vec3 aside = round_z(cos(angle), point.y);
    return (abs(aside.z * cosine + aside.x * sqrt(1.0 - square(cosine))) - cosine) / 2.0;
}

// How much light one bounce off the microfacets returns, as F0 * x + y, by the cosine to the eye
// (across) and roughness (down). In z, the same for a white sheen. In w, skin's spread light, by
// the roots of the cosine to the light and of the curvature.
void main()
{
    const int SAMPLES = 512;
    float alpha = square(uv.y);
    vec3 eye = vec3(sqrt(1.0 - square(uv.x)), 0.0, uv.x);
    result = vec4(0.0);
    for (int i = 0; i < SAMPLES; ++i) {
        vec3 facet = ggx_sample(lattice_point(i, float(SAMPLES)), alpha);
        float facet_eye = saturate(dot(facet, eye));
        float normal_light = saturate(reflect(-eye, facet).z);
        float returned =
            4.0 * ggx_visibility(eye.z, normal_light, alpha) * normal_light * facet_eye / facet.z;
        float grazing = fresnel_weight(facet_eye);
        result.xy += vec2(1.0 - grazing, grazing) * returned / float(SAMPLES);

        // Crowded toward the horizon, where a sheen is.
        vec2 point = lattice_point(i, float(SAMPLES));
        vec3 light = round_z(square(point.x), point.y);
        result.z += sheen_lobe(uv.y, normalize(light + eye).z, eye.z, light.z) * light.z * 4.0 *
                    PI * point.x / float(SAMPLES);

        vec2 roots = (uv * float(LOOKUP_SIDE) - 0.5) / float(LOOKUP_SIDE - 1);
        result.w +=
            spread_light(saturate(square(roots.x)), square(roots.y) * SKIN_MOST_CURVED, point) /
            float(SAMPLES);
    }
}
