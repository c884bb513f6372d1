// From a material and a point's inputs to the surface that is lit.
#include "maps.glsl"

#include "core_maps.glsl"
#include "extra_maps.glsl"
#include "noise.glsl"

#include "extensions.glsl"

struct surface_point {
    vec3 position;
    vec3 toward_eye;
    vec3 normal;        // with the normal map
    vec3 smooth_normal; // without it
    vec3 face_normal;   // of the triangle itself
    vec3 color;
    float alpha, cutoff;
    float metallic, roughness, specular, occlusion;
    float variance; // of its slopes within the pixel; it ends up in the roughness
    float sun;      // the share that reaches it
    vec3 emissive;  // in nits, until surface() exposes it
    vec3 baked;     // lux
    int traits;     // MATERIAL_ bits
    bool unlit, cut_out;

    // These count only with USES_EXTENSIONS.
    surface_extensions extensions;
    vec3 model; // the shading model's three values
    float curvature;
};

#include "effects.glsl"
#include "eye.glsl"
#include "mesh_overlay.glsl"
#include "relief.glsl"
#include "wetness.glsl"
#ifdef CUSTOM_SURFACE
#include "custom.glsl"
#endif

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

void load_model(inout surface_point point, surface_inputs inputs, material_head material,
                extra_maps maps)
{
    const float WIDEST_TILT = 0.3;
    point.model = annex_floats(material, ANNEX_MODEL).xyz;
    if (USES(USES_HAIR)) {
        point.model.x += WIDEST_TILT * bump_of(EXTRA_OR(maps, MAP_SHADING, FLAT_BUMP)).r;
    }
    if (USES(USES_EYE)) {
        point.model.x *= EXTRA(maps, MAP_SHADING).r;
    }
    if (USES(USES_SKIN)) {
        point.model = max(point.model * EXTRA(maps, MAP_SHADING).r, 1e-6);
        vec2 turned = vec2(length(inputs.normal_dx), length(inputs.normal_dy));
        vec2 moved = vec2(length(inputs.position_dx), length(inputs.position_dy));
        point.curvature = length(turned) / max(length(moved), 1e-12);
    }
}

void apply_core_maps(inout surface_point point, surface_inputs inputs, material_head material,
                     extra_maps maps)
{
    vec4 color = inputs.color;
    vec4 mask = vec4(0.0);
    float whole_occlusion = EXTRA(maps, MAP_WHOLE_OCCLUSION).r;
    if (USES(USES_LAYERS)) {
        int layering = int(annex_floats(material, ANNEX_COUNTS).y);
        float by_vertex = float((layering & LAYERS_BY_VERTEX) != 0);
        mask = color * by_vertex + EXTRA_OR(maps, MAP_LAYER_MASK, vec4(0.0)) +
               EXTRA_OR(maps, MAP_WORLD_MASK, vec4(0.0));
        color = mix(color, vec4(1.0), by_vertex) * inputs.tint;
        if ((layering & LAYERS_OCCLUDE_COLOR) != 0) {
            color.rgb *= whole_occlusion;
            whole_occlusion = 1.0;
        }
    }
    if (USES(USES_EXTRA_MAPS)) {
        vec3 bump = bump_of(EXTRA_OR(maps, MAP_WHOLE_NORMAL, FLAT_BUMP));
        bump.xy *= annex_floats(material, ANNEX_MODEL).w;
        point.normal = normalize_or(tangent_axes(inputs, point.normal) * bump, point.normal);
    }
    core_texels core = read_core_maps(inputs, material, point.normal, mask);
    color = material.color * max(color, 0.0) * core.color;
    point.color = color.rgb;
    point.alpha = color.a;
    point.normal = core.normal;
    point.metallic = core.metallic;
    point.roughness = core.roughness;
    point.specular = core.specular;
    point.occlusion = core.occlusion * whole_occlusion;
    point.emissive = core.emissive;
    point.variance = core.variance + variance_in_pixel(inputs);
}

vec3 baked_light(material_head material, extra_maps maps, vec3 normal)
{
    const vec4 FROM_ALL_ROUND = vec4(0.5);
    vec4 direction = EXTRA_OR(maps, MAP_LIGHT_DIRECTION, FROM_ALL_ROUND);
    return EXTRA(maps, MAP_LIGHT).rgb * annex_floats(material, ANNEX_BACKLIGHT).w *
           max(dot(2.0 * direction.xyz - 1.0, normal) + 2.0 * direction.w, 0.0);
}

// All that may change its colour, finish or alpha once the maps are read.
void weather(inout surface_point point, surface_inputs inputs, material_head material,
             extra_maps maps, int effect)
{
    if (USES(USES_RELIEF)) {
        add_relief(point, inputs, annex_floats(material, ANNEX_RELIEF));
    }
    if (USES(USES_EFFECTS)) {
        apply_effect(point, inputs, material, effect);
    }
    if ((inputs.drawn & DRAWN_SHARES) != 0) {
        point.sun = inputs.shares.x;
        point.emissive *= inputs.shares.y;
        point.roughness *= inputs.shares.z;
        point.specular *= inputs.shares.w;
    }
#ifdef CUSTOM_SURFACE
    apply_custom(point, inputs, material);
#endif
    if (USES(USES_EXTENSIONS)) {
        point.extensions = load_extensions(inputs, material, maps, point.smooth_normal, point.color,
                                           point.roughness, dot(point.normal, point.toward_eye));
        point.roughness = point.extensions.roughness;
    }
    if (view.wetness > 0.0 || point.traits >= 1 << MATERIAL_WETNESS_SHIFT) {
        add_wetness(point);
    }
    // What is unlit has no glow of its own, but takes an overlay's.
    point.emissive *= point.unlit ? 0.0 : view.glow_exposure;
    if (HAS(FEATURE_OVERLAYS) && inputs.overlay != 0) {
        apply_overlay(point, inputs, maps);
    }
}

surface_point surface(surface_inputs inputs)
{
    material_head material = load_material(inputs.slots);
    surface_point point;
    orient(point, inputs);
    point.traits =
        material.flags.w | (inputs.drawn & (DRAWN_NO_FOG | DRAWN_NO_LAMPS)) * MATERIAL_NO_FOG;
    point.unlit =
        (point.traits & MATERIAL_UNLIT) != 0 || (!TRIANGLES && inputs.normal == vec3(0.0));
    point.sun = 1.0;
    point.cutoff = material.emissive_cutoff.w;
    point.cut_out = false;
    point.baked = vec3(0.0);

    int effect = 0;
    if (USES(USES_EFFECTS)) {
        effect = effect_of(inputs, material);
        animate_uvs(inputs.uv, material, effect);
    }
    extra_maps maps = read_extra_maps(inputs, material);
    if (USES(USES_HAIR | USES_SKIN | USES_EYE)) {
        load_model(point, inputs, material, maps);
    }
    if (USES(USES_EYE)) {
        look_into_eye(inputs, point, point.model);
    }
    apply_core_maps(point, inputs, material, maps);
    weather(point, inputs, material, maps, effect);
    point.roughness = roughened(point.roughness, point.variance);
    if (USES(USES_EXTRA_MAPS)) {
        point.baked = baked_light(material, maps, point.normal);
    }
    return point;
}

bool is_cut_out(surface_point point)
{
    return point.cut_out || ((point.traits & MATERIAL_MASKED) != 0 && point.alpha < point.cutoff);
}

// Of a dithered mask: a half at its cutoff.
float coverage_of(surface_point point)
{
    return saturate(point.alpha / max(2.0 * point.cutoff, 1e-6));
}

// Of what is blended.
float opacity_of(surface_point point)
{
    return (point.traits & MATERIAL_BLENDED) != 0 ? saturate(point.alpha) : 1.0;
}
