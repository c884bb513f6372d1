// The five core maps, summed over a material's layers and planes.
#include "layers.glsl"
#include "projection.glsl"

struct core_texels {
    vec4 color;
    vec3 normal, emissive;
    float roughness, metallic, specular, occlusion;
    float variance; // of the slopes that the normal map's mip has averaged away
};

// A mip averages thin things' alpha away, and leaves a tree bald in the distance.
float coverage_gain(map_place place)
{
    vec2 size = vec2(textureSize(sampler2DArray(color_map, color_sampler), 0).xy);
    return 1.0 + 0.125 * log2(max(length(place.dx * size) * length(place.dy * size), 1.0));
}

// Of its brightness. The steps are at least a texel, or each would show as a facet.
vec3 color_gradient(surface_inputs inputs, vec3 normal, map_place place)
{
    vec2 size = vec2(textureSize(sampler2DArray(color_map, color_sampler), 0).xy);
    vec2 steps = max(0.5 / (vec2(length(place.dx * size), length(place.dy * size)) + 1e-6), 0.5);
    vec2 change = vec2(0.0);
    for (int i = 0; i < 4; ++i) {
        vec2 way = vec2(1 - (i & 1), i & 1) * float(1 - (i & 2));
        map_place aside = place;
        aside.uv.xy += mat2(place.dx, place.dy) * (way * steps);
        change += way * luminance(READ_MAP(color, aside).rgb) / (2.0 * steps);
    }
    return surface_gradient(inputs, normal, change.x, change.y);
}

void add_color(inout core_texels sum, surface_inputs inputs, material_head material,
               map_plane plane, vec3 tint, vec3 normal)
{
    vec4 color = vec4(tint, 1.0);
    if (has_map(material, MAP_COLOR)) {
        map_place place = place_map(plane.frame, material, MAP_COLOR);
        color *= as_stored(READ_MAP(color, place), material, MAP_COLOR);
        if ((material.flags.x & KEEPS_COVERAGE) != 0) {
            color.a *= coverage_gain(place);
        }
        if (USES(USES_RELIEF)) {
            float height = annex_floats(material, ANNEX_PROJECTION).w;
            if (height != 0.0) {
                sum.normal -= plane.weight * height * color_gradient(inputs, normal, place);
            }
        }
    }
    sum.color += plane.weight * color;
}

// The more the slopes that a mip has averaged differ, the shorter their mean.
float variance_in_bump(vec3 bump, float strength)
{
    const float WHOLE = 0.985; // a single texel's rounding leaves it no shorter
    const float MOST_VARIANCE = 0.25;
    float lost = max(WHOLE / max(length(bump), 0.1) - 1.0, 0.0);
    return min(lost * square(strength), MOST_VARIANCE);
}

// The bump's slope is added to the surface's own within the plane, which is the whiteout blend.
void add_normal(inout core_texels sum, material_head material, map_plane plane, float strength,
                vec3 normal)
{
    vec3 bumped = normal;
    if (has_map(material, MAP_NORMAL)) {
        map_place place = place_map(plane.frame, material, MAP_NORMAL);
        vec3 bump = bump_of(READ_MAP(normal, place));
        sum.variance += plane.weight * variance_in_bump(bump, strength);
        vec3 own = vec3(0.0, 0.0, 1.0);
        if (USES(USES_PROJECTION)) {
            own = normal * plane.axes;
        }
        bumped = plane.axes * vec3(bump.xy * strength + own.xy, bump.z * own.z);
    }
    sum.normal += plane.weight * bumped;
}

void add_texels(inout core_texels sum, surface_inputs inputs, material_head material,
                map_plane plane, surface_layer layer, vec3 normal)
{
    add_color(sum, inputs, material, plane, layer.tint_slice.rgb, normal);
    add_normal(sum, material, plane, material.factors.z * layer.normal_strength, normal);
    vec2 finish = vec2(1.0);
    float occlusion = 1.0;
    vec3 emissive = material.emissive_cutoff.rgb + layer.emissive;
    if (has_map(material, MAP_METALLIC_ROUGHNESS)) {
        map_place place = place_map(plane.frame, material, MAP_METALLIC_ROUGHNESS);
        finish =
            as_stored(READ_MAP(metallic_roughness, place), material, MAP_METALLIC_ROUGHNESS).gb;
    }
    if (has_map(material, MAP_OCCLUSION)) {
        map_place place = place_map(plane.frame, material, MAP_OCCLUSION);
        occlusion = saturate(mix(1.0, READ_MAP(occlusion, place).r, material.factors.w));
    }
    if (has_map(material, MAP_EMISSIVE)) {
        map_place place = place_map(plane.frame, material, MAP_EMISSIVE);
        emissive *= as_stored(READ_MAP(emissive, place), material, MAP_EMISSIVE).rgb;
    }
    finish = mix(layer.ranges.xz, layer.ranges.yw, finish);
    sum.roughness += plane.weight * finish.x;
    sum.metallic += plane.weight * finish.y;
    sum.specular += plane.weight * layer.specular;
    sum.occlusion += plane.weight * occlusion;
    sum.emissive += plane.weight * emissive;
}

// `mask` weighs the layers after the first.
core_texels read_core_maps(surface_inputs inputs, material_head material, vec3 normal, vec4 mask)
{
    const float NEGLIGIBLE = 0.002;
    vec3 projection = vec3(1.0);
    int layers = 1;
    if (USES(USES_PROJECTION)) {
        projection = annex_floats(material, ANNEX_PROJECTION).xyz;
    }
    if (USES(USES_LAYERS)) {
        vec4 counts = annex_floats(material, ANNEX_COUNTS);
        layers = int(counts.x);
        mask =
            layer_weights(material, mask, normal.y, layers, (int(counts.y) & LAYERS_SUMMED) != 0);
    }
    int planes = int(projection.z);
    core_texels sum = core_texels(vec4(0.0), vec3(0.0), vec3(0.0), 0.0, 0.0, 0.0, 0.0, 0.0);
    for (int i = 0; i < layers * planes; ++i) {
        map_plane plane = map_plane(inputs.uv, tangent_axes(inputs, normal), 1.0);
        surface_layer layer = surface_layer(vec4(1.0, 1.0, 1.0, 0.0),
                                            vec4(0.0, material.factors.y, 0.0, material.factors.x),
                                            vec2(1.0), 1.0, 1.0, vec3(0.0));
        if (USES(USES_PROJECTION)) {
            plane = world_plane(i % planes, inputs, normal, projection);
        }
        if (USES(USES_LAYERS)) {
            int index = i / planes;
            layer = load_layer(material, index);
            vec4 repeat = layer.repeat.xyxy;
            plane.frame =
                uv_frame(plane.frame.uvs * repeat, plane.frame.dx * repeat, plane.frame.dy * repeat,
                         plane.frame.slice + layer.tint_slice.w, plane.frame.scroll * layer.repeat);
            plane.weight *= index == 0 ? 1.0 - dot(mask, vec4(1.0))
                                       : dot(mask, vec4(equal(ivec4(1, 2, 3, 4), ivec4(index))));
        }
        if (plane.weight > NEGLIGIBLE) {
            add_texels(sum, inputs, material, plane, layer, normal);
        }
    }
    if (USES(USES_MAPS | USES_PROJECTION | USES_LAYERS)) {
        sum.normal = normalize_or(sum.normal, normal);
    }
    return sum;
}
