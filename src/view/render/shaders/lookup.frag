#version 450
#extension GL_GOOGLE_include_directive : require
#include "common.glsl"

#include "brdf.glsl"

layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 result;

// How much light one bounce off the microfacets returns, as F0 * x + y, by the cosine to the eye
// (across) and roughness (down).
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
    }
}
