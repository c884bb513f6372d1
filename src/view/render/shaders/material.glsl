// From a material and a point's inputs to the surface that is lit.
#include "view.glsl"

layout(set = 0, binding = 3) uniform utexture2D shading_data;

layout(set = 1, binding = 0) uniform texture2DArray color_map;
layout(set = 1, binding = 1) uniform texture2DArray metallic_roughness_map;
layout(set = 1, binding = 2) uniform texture2DArray normal_map;
layout(set = 1, binding = 3) uniform texture2DArray occlusion_map;
layout(set = 1, binding = 4) uniform texture2DArray emissive_map;
layout(set = 1, binding = 5) uniform sampler color_sampler;
layout(set = 1, binding = 6) uniform sampler metallic_roughness_sampler;
layout(set = 1, binding = 7) uniform sampler normal_sampler;
layout(set = 1, binding = 8) uniform sampler occlusion_sampler;
layout(set = 1, binding = 9) uniform sampler emissive_sampler;

// Derivatives are passed in, so that a pass with no interpolators can shade too.
struct surface_inputs {
    vec3 position; // from the origin
    vec3 position_dx, position_dy;
    vec3 normal, normal_dx, normal_dy;
    vec4 tangent;
    vec4 uvs, uvs_dx, uvs_dy; // both sets
    vec4 color;
    float facing; // -1 on a back face
};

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
};

// Where a map is read, and how fast that changes across the screen.
struct map_place {
    vec2 uv, dx, dy;
};

uvec4 data_bits(ivec2 first, int offset)
{
    return texelFetch(usampler2D(shading_data, data_sampler), first + ivec2(offset, 0), 0);
}

vec4 data_floats(ivec2 first, int offset)
{
    return uintBitsToFloat(data_bits(first, offset));
}

// The head of a material_record; a map's rows are read only if it has that map.
struct material_head {
    ivec2 first;
    vec4 color, emissive_cutoff, factors;
    ivec4 flags;
};

// `slots` is the last word of an object's cell.
material_head load_material(int slots)
{
    ivec2 first = data_texel((slots & ((1 << MATERIAL_SLOT_BITS) - 1)) * MATERIAL_TEXELS);
    return material_head(first, data_floats(first, 0), data_floats(first, 1), data_floats(first, 2),
                         ivec4(data_bits(first, 3)));
}

bool has_map(material_head material, int map)
{
    return TEXTURED && (material.flags.x & (1 << map)) != 0;
}

map_place place_map(surface_inputs inputs, material_head material, int map)
{
    const int HEAD_TEXELS = 4;
    vec3 u_row = data_floats(material.first, HEAD_TEXELS + 2 * map).xyz;
    vec3 v_row = data_floats(material.first, HEAD_TEXELS + 2 * map + 1).xyz;
    mat2 linear = transpose(mat2(u_row.xy, v_row.xy));
    bool second = (material.flags.y & (1 << map)) != 0;
    return map_place(linear * (second ? inputs.uvs.zw : inputs.uvs.xy) + vec2(u_row.z, v_row.z),
                     linear * (second ? inputs.uvs_dx.zw : inputs.uvs_dx.xy),
                     linear * (second ? inputs.uvs_dy.zw : inputs.uvs_dy.xy));
}

#define READ_MAP(name, place)                                                                      \
    textureGrad(sampler2DArray(name##_map, name##_sampler), vec3(place.uv, 0.0), place.dx, place.dy)

vec4 base_color(surface_inputs inputs, material_head material)
{
    vec4 color = material.color * max(inputs.color, 0.0);
    if (has_map(material, MAP_COLOR)) {
        map_place place = place_map(inputs, material, MAP_COLOR);
        color *= READ_MAP(color, place);
    }
    return color;
}

vec3 mapped_normal(surface_inputs inputs, material_head material, vec3 normal)
{
    map_place place = place_map(inputs, material, MAP_NORMAL);
    // So that level 128 is exactly flat.
    vec3 bump = (READ_MAP(normal, place).xyz * 255.0 - 128.0) / 127.0;
    vec3 given = inputs.tangent.xyz * inputs.facing;
    vec3 tangent = normalize_or(given - normal * dot(normal, given), vec3(0.0));
    vec3 bitangent =
        cross(normal, tangent) * (inputs.tangent.w < 0.0 ? -inputs.facing : inputs.facing);
    return normalize_or(
        (tangent * bump.x + bitangent * bump.y) * material.factors.z + normal * bump.z, normal);
}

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

// A pixel that spans a tight curve sees many normals, which is what roughness is. Without this a
// bevel's highlight breaks into sparks.
float roughness_in_pixel(float roughness, surface_inputs inputs)
{
    const float MOST_ADDED = 0.1;
    float spread =
        0.3 * (dot(inputs.normal_dx, inputs.normal_dx) + dot(inputs.normal_dy, inputs.normal_dy));
    return sqrt(sqrt(saturate(square(square(roughness)) + min(spread, MOST_ADDED))));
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
