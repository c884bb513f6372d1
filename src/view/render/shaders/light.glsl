// From a surface to the light that leaves it toward the eye.
#include "brdf.glsl"
#include "probe.glsl"
#include "sun_shadow.glsl"

layout(set = 0, binding = 6) uniform texture2D lookup;
layout(set = 0, binding = 7) uniform texture2DArray probes;
layout(set = 0, binding = 8) uniform sampler linear_sampler;
layout(set = 0, binding = 9) uniform texture2D occlusion_and_distance;

// What does not depend on where the light comes from.
struct reflector {
    vec3 normal, toward_eye;
    float normal_eye, alpha;
    vec3 head_on;         // specular colour, F0
    vec3 one_bounce;      // the share of even light that the microfacets return at once
    vec3 further_bounces; // and after bouncing among themselves
    vec3 diffuse;         // and that gets beneath them and out again
};

// Multiple scattering as a geometric series, after Fdez-Aguera (2019). `terms` are the lookup's.
vec3 further_bounces(vec3 head_on, vec2 terms)
{
    vec3 again = saturate(1.0 - terms.x - terms.y) * (head_on + (1.0 - head_on) / 21.0);
    return (head_on * terms.x + terms.y) * again / (1.0 - again);
}

reflector make_reflector(surface_point point)
{
    const float DIELECTRIC = 0.04;
    const float SMOOTHEST = 0.045; // or a point of light would be smaller than any pixel
    reflector r;
    r.normal = point.normal;
    r.toward_eye = point.toward_eye;
    r.normal_eye = clamp(dot(point.normal, point.toward_eye), 1e-3, 1.0);
    r.alpha = square(max(point.roughness, SMOOTHEST));
    vec3 color = min(point.color, 1.0);
    r.head_on = mix(vec3(DIELECTRIC), color, point.metallic);

    // What is partly metal is a mix of the two whole surfaces, or it would lose light.
    vec2 terms =
        textureLod(sampler2D(lookup, linear_sampler), vec2(r.normal_eye, point.roughness), 0.0).xy;
    vec3 off_dielectric = further_bounces(vec3(DIELECTRIC), terms);
    float beneath = saturate(1.0 - DIELECTRIC * terms.x - terms.y - off_dielectric.x);
    r.one_bounce = r.head_on * terms.x + terms.y;
    r.further_bounces = mix(off_dielectric, further_bounces(color, terms), point.metallic);
    r.diffuse = color * (1.0 - point.metallic) * beneath;
    return r;
}

// Nits for each lux that arrives from `toward_light`.
vec3 reflected(reflector r, vec3 toward_light)
{
    float normal_light = saturate(dot(r.normal, toward_light));
    vec3 facet = normalize_or(toward_light + r.toward_eye, r.normal);
    vec3 fresnel = mix(r.head_on, vec3(1.0), fresnel_weight(saturate(dot(facet, r.toward_eye))));
    float lobe = ggx_distribution(saturate(dot(r.normal, facet)), r.alpha) *
                 ggx_visibility(r.normal_eye, normal_light, r.alpha);
    return (fresnel * lobe + (r.further_bounces + r.diffuse) / PI) * normal_light;
}

vec3 read_probe(vec3 direction, float level)
{
    vec2 uv = probe_uv(direction, float(PROBE_SIDE) * exp2(-level));
    return textureLod(sampler2DArray(probes, linear_sampler), vec3(uv, 0.0), level).rgb;
}

// From the four nearest texels, as far as they are on this surface.
float screen_occlusion(vec3 position)
{
    const float SAME_SURFACE = 0.02; // in doublings of the distance
    if (view.lights.w == 0 || ALPHA_MODE == ALPHA_BLEND || !TRIANGLES) {
        return 1.0;
    }
    ivec2 size = textureSize(sampler2D(occlusion_and_distance, data_sampler), 0);
    vec4 clip = view.clip_from_world * vec4(position, 1.0);
    vec2 place = uv_from_clip(clip.xy / clip.w) * vec2(size) - 0.5;
    float own = unpack_distance(pack_distance(dot(position, view.forward_is_orthographic.xyz)));
    vec2 sum = vec2(1e-5);
    for (int i = 0; i < 4; ++i) {
        vec2 texel = floor(place) + vec2(i & 1, i >> 1);
        vec4 found = texelFetch(sampler2D(occlusion_and_distance, data_sampler),
                                clamp(ivec2(texel), ivec2(0), size - 1), 0);
        vec2 nearness = 1.01 - abs(place - texel);
        sum += vec2(found.x, 1.0) * nearness.x * nearness.y /
               (1.0 + square(square((unpack_distance(found.yz) - own) / SAME_SURFACE)));
    }
    return sum.x / sum.y;
}

vec3 environment_light(surface_point point, reflector r)
{
    const float LAST_LEVEL = float(PROBE_SPECULAR_LEVELS - 1);
    // A rough lobe leans from the mirror direction toward the normal.
    vec3 lobe =
        normalize_or(mix(reflect(-r.toward_eye, r.normal), r.normal, square(r.alpha)), r.normal);
    float level = pow(max(point.roughness, 1e-6), 1.0 / PROBE_ROUGHNESS_CURVE) * LAST_LEVEL;
    float sharper = min(floor(level), LAST_LEVEL - 1.0);
    vec3 specular =
        mix(read_probe(lobe, sharper), read_probe(lobe, sharper + 1.0), level - sharper);
    vec3 diffuse = read_probe(r.normal, float(PROBE_SPECULAR_LEVELS));
    return (specular * r.one_bounce + diffuse * (r.further_bounces + r.diffuse)) *
           min(point.occlusion, screen_occlusion(point.position)) * view.environment.rgb;
}

// As KHR_lights_punctual has it.
vec3 listed_light(surface_point point, reflector r, int index)
{
    const float NEAREST_SQUARED = 1e-4;
    ivec2 first = data_texel(view.lights.x + index * LIGHT_TEXELS);
    vec4 position_reach = data_floats(first, 0);
    vec3 offset = position_reach.xyz - point.position;
    if (dot(offset, offset) * position_reach.w >= 1.0) {
        return vec3(0.0);
    }
    light_record light = light_record(position_reach, data_floats(first, 1), data_floats(first, 2),
                                      data_floats(first, 3));
    vec3 toward_light = -light.direction.xyz;
    float arriving = 1.0;
    if (light.color_is_sun.w == 0.0) {
        float distance_squared = max(dot(offset, offset), NEAREST_SQUARED);
        toward_light = offset * inversesqrt(distance_squared);
        float within_range = saturate(1.0 - square(distance_squared * light.position_reach.w));
        float within_cone =
            square(saturate(dot(-toward_light, light.direction.xyz) * light.cone.x + light.cone.y));
        arriving = within_range * within_cone / distance_squared;
    }
    return reflected(r, toward_light) * light.color_is_sun.rgb * arriving;
}

vec3 light(surface_point point)
{
    if (point.unlit) {
        return point.color * view.exposure.y;
    }
    reflector r = make_reflector(point);
    vec3 total = point.emissive * view.exposure.x + environment_light(point, r);
    vec3 toward_sun = view.sun_axes[2].xyz;
    if (dot(r.normal, toward_sun) > 0.0) {
        total += reflected(r, toward_sun) * view.sun_color.rgb * sun_light(point);
    }
    for (int index = 0; index < view.lights.y; ++index) {
        total += listed_light(point, r, index);
    }
    return total;
}
