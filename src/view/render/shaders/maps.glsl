// A material's record and maps, and how they lie on a surface.
#include "view.glsl"

layout(set = 0, binding = 3) uniform utexture2D shading_data;

layout(set = 1, binding = 0) uniform texture2DArray color_map;
layout(set = 1, binding = 1) uniform texture2DArray metallic_roughness_map;
layout(set = 1, binding = 2) uniform texture2DArray normal_map;
layout(set = 1, binding = 3) uniform texture2DArray occlusion_map;
layout(set = 1, binding = 4) uniform texture2DArray emissive_map;
layout(set = 1, binding = 5) uniform texture2DArray sixth_map;
layout(set = 1, binding = 6) uniform texture2DArray seventh_map;
layout(set = 1, binding = 7) uniform sampler color_sampler;
layout(set = 1, binding = 8) uniform sampler metallic_roughness_sampler;
layout(set = 1, binding = 9) uniform sampler normal_sampler;
layout(set = 1, binding = 10) uniform sampler occlusion_sampler;
layout(set = 1, binding = 11) uniform sampler emissive_sampler;
layout(set = 1, binding = 12) uniform sampler sixth_sampler;
layout(set = 1, binding = 13) uniform sampler seventh_sampler;

// Derivatives are passed in, so that a pass with no interpolators can shade too.
struct surface_inputs {
    vec3 position; // from the origin
    vec3 position_dx, position_dy;
    vec3 normal, normal_dx, normal_dy;
    vec4 tangent;
    vec4 uvs, uvs_dx, uvs_dy; // both sets
    vec4 color;
    float facing; // -1 on a back face
    float scale;  // of the object, on average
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

// With mix() in place of these choices, Chromium's software WebGL takes minutes to compile it.
map_place place_by_rows(surface_inputs inputs, vec3 u_row, vec3 v_row, bool second)
{
    mat2 linear = transpose(mat2(u_row.xy, v_row.xy));
    return map_place(linear * (second ? inputs.uvs.zw : inputs.uvs.xy) + vec2(u_row.z, v_row.z),
                     linear * (second ? inputs.uvs_dx.zw : inputs.uvs_dx.xy),
                     linear * (second ? inputs.uvs_dy.zw : inputs.uvs_dy.xy));
}

map_place place_map(surface_inputs inputs, material_head material, int map)
{
    const int HEAD_TEXELS = 4;
    return place_by_rows(inputs, data_floats(material.first, HEAD_TEXELS + 2 * map).xyz,
                         data_floats(material.first, HEAD_TEXELS + 2 * map + 1).xyz,
                         (material.flags.y & (1 << map)) != 0);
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

// So that level 128 is exactly flat.
vec3 bump_of(vec4 texel)
{
    return (texel.xyz * 255.0 - 128.0) / 127.0;
}

// The first two are zero on a mesh with no tangents.
mat3 tangent_axes(surface_inputs inputs, vec3 normal)
{
    vec3 given = inputs.tangent.xyz * inputs.facing;
    vec3 tangent = normalize_or(given - normal * dot(normal, given), vec3(0.0));
    float side = inputs.tangent.w < 0.0 ? -inputs.facing : inputs.facing;
    return mat3(tangent, cross(normal, tangent) * side, normal);
}

vec3 mapped_normal(surface_inputs inputs, material_head material, vec3 normal)
{
    map_place place = place_map(inputs, material, MAP_NORMAL);
    vec3 bump = bump_of(READ_MAP(normal, place)) * vec3(material.factors.zz, 1.0);
    return normalize_or(tangent_axes(inputs, normal) * bump, normal);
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
