// The maps beyond the core five. Each lies in any slot that the material's others leave it.

struct extra_maps {
    uvec4 places;
    vec4 texels[EXTRA_MAPS + 1]; // the first is white, for each kind that it lacks
};

vec4 read_by_rows(uv_frame frame, vec4 u_row, vec4 v_row)
{
    map_place place = place_by_rows(frame, u_row, v_row, int(u_row.w) % UV_SOURCES != 0);
    switch (int(u_row.w) / UV_SOURCES) {
    case MAP_COLOR:
        return READ_MAP(color, place);
    case MAP_METALLIC_ROUGHNESS:
        return READ_MAP(metallic_roughness, place);
    case MAP_NORMAL:
        return READ_MAP(normal, place);
    case MAP_OCCLUSION:
        return READ_MAP(occlusion, place);
    case MAP_EMISSIVE:
        return READ_MAP(emissive, place);
    case CORE_MAPS:
        return READ_MAP(sixth, place);
    default:
        return READ_MAP(seventh, place);
    }
}

extra_maps read_extra_maps(surface_inputs inputs, material_head material)
{
    extra_maps maps;
    maps.places = uvec4(0u);
    maps.texels[0] = vec4(1.0);
    if (USES(USES_EXTRA_MAPS)) {
        maps.places = data_bits(data_texel(material.flags.z + ANNEX_PLACES), 0);
        for (int i = 0; i < material.flags.y; ++i) {
            vec4 u_row = data_floats(material.first, EXTRA_MAPS_TEXEL + 2 * i);
            uv_frame frame = inputs.uv;
            if (int(u_row.w) % UV_SOURCES == WORLD_UV_SET) {
                frame = uv_frame(world_position(inputs.position).xzxz, inputs.position_dx.xzxz,
                                 inputs.position_dy.xzxz, 0.0, vec2(0.0));
            }
            vec4 v_row = data_floats(material.first, EXTRA_MAPS_TEXEL + 2 * i + 1);
            maps.texels[i + 1] =
                as_stored(read_by_rows(frame, u_row, v_row), material, int(u_row.w) / UV_SOURCES);
        }
    }
    return maps;
}

// Macros, since a function would copy the whole array at each use.
#define PLACE_OF(places, kind)                                                                     \
    int(places[((kind)-CORE_MAPS) / 8] >> ((kind)-CORE_MAPS) % 8 * 4 & 15u)
#define HAS_EXTRA(maps, kind) (PLACE_OF(maps.places, kind) != 0)
#define EXTRA(maps, kind) maps.texels[PLACE_OF(maps.places, kind)]
#define EXTRA_OR(maps, kind, absent) mix(absent, EXTRA(maps, kind), float(HAS_EXTRA(maps, kind)))

// A texel that bump_of() takes as flat.
const vec4 FLAT_BUMP = vec4(128.0, 128.0, 255.0, 255.0) / 255.0;
