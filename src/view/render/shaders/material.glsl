// From a material and a point's inputs to the surface that is lit.
#include "maps.glsl"

#include "layers.glsl"

struct surface_point {
    vec3 position;
    vec3 toward_eye;
    vec3 normal;        // with the normal map
    vec3 smooth_normal; // without it
    vec3 face_normal;   // of the triangle itself
    vec3 color;
    float alpha;
    float metallic, roughness, occlusion;
    vec3 emissive;
    int traits; // MATERIAL_ bits
    bool unlit, cut_out;
    surface_layers layers; // only if LAYERED
};

void orient(inout surface_point point, surface_inputs inputs)
{
    vec3 backward = -view.forward_is_orthographic.xyz;
    bool orthographic = view.forward_is_orthographic.w != 0.0;
    point.position = inputs.position;
    point.toward_eye =
        orthographic ? backward : normalize_or(view.eye.xyz - inputs.position, backward);

    vec3 face = cross(normalize_or(inputs.position_dx, vec3(0.0)),
                      normalize_or(inputs.position_dy, vec3(0.0)));
    face = TRIANGLES ? normalize_or(face, point.toward_eye) : point.toward_eye;
    point.face_normal = dot(face, point.toward_eye) < 0.0 ? -face : face;
    point.smooth_normal = normalize_or(inputs.normal * inputs.facing, point.face_normal);
    point.normal = point.smooth_normal;
}

void add_layers(inout surface_point point, surface_inputs inputs, material_head material)
{
    point.layers = load_layers(inputs, material, point.smooth_normal, point.roughness);
    point.roughness = point.layers.roughness;
    if (ALPHA_MODE == ALPHA_BLEND) {
        point.cut_out =
            (point.traits & MATERIAL_MASKED) != 0 && point.alpha < material.emissive_cutoff.w;
        point.alpha = (point.traits & MATERIAL_SOLID) != 0 ? 1.0 : point.alpha;
    }
}

surface_point surface(surface_inputs inputs, material_head material)
{
    surface_point point;
    orient(point, inputs);
    vec4 color = base_color(inputs, material);
    point.color = color.rgb;
    point.alpha = ALPHA_MODE == ALPHA_BLEND ? saturate(color.a) : 1.0;
    point.cut_out = ALPHA_MODE == ALPHA_MASK && color.a < material.emissive_cutoff.w;
    point.metallic = material.factors.x;
    point.roughness = material.factors.y;
    point.occlusion = 1.0;
    point.emissive = material.emissive_cutoff.rgb;
    point.traits = material.flags.w;
    point.unlit = material.flags.z != 0 || (!TRIANGLES && inputs.normal == vec3(0.0));

    if (has_map(material, MAP_METALLIC_ROUGHNESS)) {
        map_place place = place_map(inputs, material, MAP_METALLIC_ROUGHNESS);
        vec4 texel = READ_MAP(metallic_roughness, place);
        point.roughness *= texel.g;
        point.metallic *= texel.b;
    }
    if (LAYERED) {
        add_layers(point, inputs, material);
    }
    point.roughness = roughness_in_pixel(point.roughness, inputs);
    if (has_map(material, MAP_NORMAL)) {
        point.normal = mapped_normal(inputs, material, point.smooth_normal);
    }
    if (has_map(material, MAP_OCCLUSION)) {
        map_place place = place_map(inputs, material, MAP_OCCLUSION);
        point.occlusion = saturate(mix(1.0, READ_MAP(occlusion, place).r, material.factors.w));
    }
    if (has_map(material, MAP_EMISSIVE)) {
        map_place place = place_map(inputs, material, MAP_EMISSIVE);
        point.emissive *= READ_MAP(emissive, place).rgb;
    }
    return point;
}
