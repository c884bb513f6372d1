#version 450
#extension GL_GOOGLE_include_directive : require
#include "environment.glsl"

#include "brdf.glsl"
#include "probe.glsl"

// One level of a probe: the environment blurred by a GGX lobe, or by the cosine.
void main()
{
    // Each sample reads a mip a little wider than its share of the lobe, so none is missed.
    const float OVERLAP = 2.0;
    float side = values.probe.x;
    float alpha = square(values.probe.y);
    float samples = values.probe.z;
    float texel = 4.0 * PI / (side * side);
    vec3 normal = probe_direction(uv, side);
    if (samples <= 1.0) {
        result = vec4(storable(environment(normal, texel)), 1.0);
        return;
    }
    vec3 across =
        normalize(cross(normal, abs(normal.y) < 0.999 ? vec3(0.0, 1.0, 0.0) : vec3(1.0, 0.0, 0.0)));
    mat3 axes = mat3(across, cross(normal, across), normal);

    vec4 sum = vec4(0.0);
    for (int i = 0; i < int(samples); ++i) {
        vec2 point = lattice_point(i, samples);
        vec3 facet = ggx_sample(point, alpha);
        bool diffuse = values.probe.y < 0.0;
        vec3 direction =
            diffuse ? round_z(sqrt(1.0 - point.x), point.y) : reflect(vec3(0.0, 0.0, -1.0), facet);
        float density =
            diffuse ? max(direction.z, 0.3) / PI : ggx_distribution(facet.z, alpha) / 4.0;
        float weight = diffuse ? 1.0 : max(direction.z, 0.0);
        sum += vec4(environment(axes * direction, OVERLAP / (samples * density)), 1.0) * weight;
    }
    result = vec4(storable(sum.rgb / sum.a), 1.0);
}
