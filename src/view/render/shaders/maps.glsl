// A material's record and maps, and how they lie on a surface.
#include "view.glsl"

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

// Both sets of UVs, and how fast they change across the screen.
struct uv_frame {
    vec4 uvs, dx, dy;
    float slice;
    vec2 scroll; // of the first set, a second
};

// Derivatives are passed in, so that a pass with no interpolators can shade too.
struct surface_inputs {
    vec3 position, position_dx, position_dy; // from the origin
    vec3 local, local_dx, local_dy;          // in the object's axes, and the world's metres
    vec3 normal, normal_dx, normal_dy;
    vec4 tangent;
    uv_frame uv;
    vec4 color, tint;  // the colour has the tint in it, unless the material has layers
    vec4 shares;       // the vertex's, of the sun, emission, roughness and specular
    vec3 other_shares; // and of thickness, grain and relief
    vec3 axis;         // the object's +Z
    float facing;      // -1 on a back face
    float scale;       // of the object, on average
    int slots, overlay;
    int drawn; // DRAWN_ bits
};

// Where a map is read.
struct map_place {
    vec3 uv; // and the slice
    vec2 dx, dy;
};

// The head of a material_record; a map's rows are read only if it has that map.
struct material_head {
    ivec2 first;
    vec4 color, emissive_cutoff, factors;
    ivec4 flags;
};

material_head load_material(int slots)
{
    ivec2 first = material_texel(slots);
    return material_head(first, data_floats(first, 0), data_floats(first, 1), data_floats(first, 2),
                         ivec4(data_bits(first, 3)));
}

vec4 annex_floats(material_head material, int texel)
{
    return data_floats(data_texel(material.flags.z + texel), 0);
}

bool has_map(material_head material, int map)
{
    return USES(USES_MAPS) && (material.flags.x & (1 << map)) != 0;
}

vec3 world_position(vec3 position)
{
    return wrapped_position(view.origin_cell.xyz, view.origin_offset.xyz) + position;
}

// It starts again after two of the map's own widths, so that not even a mirrored one jumps.
vec2 scrolled(vec2 rate)
{
    return 2.0 * cycles(rate / 2.0);
}

// With mix() in place of these choices, Chromium's software WebGL takes minutes to compile it.
map_place place_by_rows(uv_frame frame, vec4 u_row, vec4 v_row, bool second)
{
    mat2 linear = transpose(mat2(u_row.xy, v_row.xy));
    vec2 offset = vec2(u_row.z, v_row.z);
    if (USES(USES_EFFECTS)) {
        offset += scrolled(linear * frame.scroll * float(!second));
    }
    return map_place(
        vec3(linear * (second ? frame.uvs.zw : frame.uvs.xy) + offset, frame.slice + v_row.w),
        linear * (second ? frame.dx.zw : frame.dx.xy),
        linear * (second ? frame.dy.zw : frame.dy.xy));
}

map_place place_map(uv_frame frame, material_head material, int map)
{
    const int HEAD_TEXELS = 4;
    vec4 u_row = data_floats(material.first, HEAD_TEXELS + 2 * map);
    return place_by_rows(frame, u_row, data_floats(material.first, HEAD_TEXELS + 2 * map + 1),
                         u_row.w != 0.0);
}

#define READ_MAP(name, place)                                                                      \
    textureGrad(sampler2DArray(name##_map, name##_sampler), place.uv, place.dx, place.dy)

// A format of one channel gives only red, and the base tier cannot swizzle.
vec4 as_stored(vec4 texel, material_head material, int slot)
{
    return (material.flags.x & (GREY_SLOTS << slot)) != 0 ? texel.rrra : texel;
}

// So that level 128 is exactly flat. No normal points straight in, so a map with no blue has two
// channels.
vec3 bump_of(vec4 texel)
{
    vec3 bump = (texel.xyz * 255.0 - 128.0) / 127.0;
    return vec3(bump.xy, texel.z > 0.0 ? bump.z : sqrt(saturate(1.0 - dot(bump.xy, bump.xy))));
}

// The first two are zero on a mesh with no tangents.
mat3 tangent_axes(surface_inputs inputs, vec3 normal)
{
    vec3 given = inputs.tangent.xyz * inputs.facing;
    vec3 tangent = normalize_or(given - normal * dot(normal, given), vec3(0.0));
    float side = inputs.tangent.w < 0.0 ? -inputs.facing : inputs.facing;
    return mat3(tangent, cross(normal, tangent) * side, normal);
}

// Within the surface, of a value that changes so across and down the screen.
vec3 surface_gradient(surface_inputs inputs, vec3 normal, float across, float down)
{
    vec3 first = cross(inputs.position_dy, normal);
    float area = dot(inputs.position_dx, first);
    return (across * first + down * cross(normal, inputs.position_dx)) *
           (area / max(area * area, 1e-36));
}

// A spread of slopes is what roughness is, so variances add.
float roughened(float roughness, float variance)
{
    return sqrt(sqrt(saturate(square(square(roughness)) + variance)));
}

// A pixel that spans a tight curve sees many normals. Without this a bevel's highlight breaks into
// sparks.
float variance_in_pixel(surface_inputs inputs)
{
    const float MOST = 0.1;
    return min(
        0.3 * (dot(inputs.normal_dx, inputs.normal_dx) + dot(inputs.normal_dy, inputs.normal_dy)),
        MOST);
}
