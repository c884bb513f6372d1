// What the Khronos extensions add to a material, with their maps.

struct surface_layers {
    vec3 specular_color;
    float specular, ior;
    vec3 sheen_color;
    float sheen_roughness;
    vec3 coat_normal;
    float coat, coat_roughness;
    vec3 grain; // the way that a highlight is drawn out
    float anisotropy;
    float iridescence, film_ior, film_thickness;
    vec3 absorption;
    float transmission, thickness;
    float roughness; // the base's, before a curve adds to it
};

// Such a map may lie in any slot that the material's other maps leave it.
vec4 read_slot(int slot, map_place place)
{
    switch (slot) {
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

// What a map of that kind multiplies its factor by.
vec4 if_kind(int kind, int wanted, vec4 texel)
{
    return mix(vec4(1.0), texel, bvec4(kind == wanted));
}

surface_layers load_layers(surface_inputs inputs, material_head material, vec3 smooth_normal,
                           float roughness)
{
    vec4 specular = data_floats(material.first, LAYERS_TEXEL);
    vec4 sheen = data_floats(material.first, LAYERS_TEXEL + 1);
    vec4 coat = data_floats(material.first, LAYERS_TEXEL + 2);
    vec4 grain = data_floats(material.first, LAYERS_TEXEL + 3);
    vec4 film = data_floats(material.first, LAYERS_TEXEL + 4);
    vec4 volume = data_floats(material.first, LAYERS_TEXEL + 5);
    vec3 coat_bump = vec3(0.0, 0.0, 1.0);
    vec2 grain_way = vec2(1.0, 0.0);
    float film_share = 1.0;
    float glossiness = 1.0;
    for (int i = 0; i < material.flags.x >> CORE_MAPS; ++i) {
        vec4 u_row = data_floats(material.first, EXTRA_MAPS_TEXEL + 2 * i);
        vec4 v_row = data_floats(material.first, EXTRA_MAPS_TEXEL + 2 * i + 1);
        int kind = int(u_row.w);
        bool second = (material.flags.y >> (CORE_MAPS + i) & 1) != 0;
        vec4 texel = read_slot(int(v_row.w), place_by_rows(inputs, u_row.xyz, v_row.xyz, second));
        specular *= vec4(if_kind(kind, MAP_SPECULAR_COLOR, texel).rgb,
                         if_kind(kind, MAP_SPECULAR, texel).a);
        sheen *= vec4(if_kind(kind, MAP_SHEEN_COLOR, texel).rgb,
                      if_kind(kind, MAP_SHEEN_ROUGHNESS, texel).a);
        coat.xy *= vec2(if_kind(kind, MAP_CLEARCOAT, texel).r,
                        if_kind(kind, MAP_CLEARCOAT_ROUGHNESS, texel).g);
        grain.xw *=
            vec2(if_kind(kind, MAP_ANISOTROPY, texel).b, if_kind(kind, MAP_TRANSMISSION, texel).r);
        film.x *= if_kind(kind, MAP_IRIDESCENCE, texel).r;
        film_share *= if_kind(kind, MAP_IRIDESCENCE_THICKNESS, texel).g;
        volume.w *= if_kind(kind, MAP_THICKNESS, texel).g;
        glossiness *= if_kind(kind, MAP_GLOSSINESS, texel).a;
        coat_bump = mix(coat_bump, bump_of(texel), bvec3(kind == MAP_CLEARCOAT_NORMAL));
        grain_way = mix(grain_way, bump_of(texel).xy, bvec2(kind == MAP_ANISOTROPY));
    }
    mat3 axes = tangent_axes(inputs, smooth_normal);
    return surface_layers(specular.rgb, specular.a, coat.w, sheen.rgb, sheen.a,
                          normalize_or(axes * (coat_bump * vec3(coat.zz, 1.0)), smooth_normal),
                          coat.x, roughness_in_pixel(coat.y, inputs),
                          axes * vec3(mat2(grain.y, grain.z, -grain.z, grain.y) * grain_way, 0.0),
                          grain.x, film.x, film.y, mix(film.z, film.w, film_share), volume.rgb,
                          grain.w, volume.w * inputs.scale, 1.0 - (1.0 - roughness) * glossiness);
}
