// What the Khronos extensions add to a material, with their maps.

struct surface_extensions {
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
    float reflectivity, reflection_gain;
    float highlight; // its peak; negative if it is physical
    float translucency;
    vec3 translucency_color;
};

surface_extensions load_extensions(surface_inputs inputs, material_head material, extra_maps maps,
                                   vec3 smooth_normal, vec3 color, float roughness,
                                   float normal_eye)
{
    const float MOST_GRAZING = 0.05;
    vec4 specular = data_floats(material.first, EXTENSIONS_TEXEL);
    vec4 sheen = data_floats(material.first, EXTENSIONS_TEXEL + 1);
    vec4 coat = data_floats(material.first, EXTENSIONS_TEXEL + 2);
    vec4 grain = data_floats(material.first, EXTENSIONS_TEXEL + 3);
    vec4 film = data_floats(material.first, EXTENSIONS_TEXEL + 4);
    vec4 volume = data_floats(material.first, EXTENSIONS_TEXEL + 5);
    vec4 mixed = annex_floats(material, ANNEX_MIXED);
    vec4 look = annex_floats(material, ANNEX_LOOK);
    mat3 axes = tangent_axes(inputs, smooth_normal);
    vec3 coat_bump = bump_of(EXTRA_OR(maps, MAP_CLEARCOAT_NORMAL, FLAT_BUMP));
    vec4 stretch = EXTRA_OR(maps, MAP_ANISOTROPY, FLAT_BUMP.zxzz);

    surface_extensions made;
    made.specular_color = specular.rgb * EXTRA(maps, MAP_SPECULAR_COLOR).rgb;
    made.specular = specular.a * EXTRA(maps, MAP_SPECULAR).a;
    made.ior = coat.w;
    made.sheen_color = sheen.rgb * EXTRA(maps, MAP_SHEEN_COLOR).rgb;
    made.sheen_roughness = sheen.a * EXTRA(maps, MAP_SHEEN_ROUGHNESS).a;
    made.coat_normal = normalize_or(axes * (coat_bump * vec3(coat.zz, 1.0)), smooth_normal);
    made.coat = coat.x * EXTRA(maps, MAP_CLEARCOAT).r;
    made.coat_roughness =
        roughened(coat.y * EXTRA(maps, MAP_CLEARCOAT_ROUGHNESS).g,
                  variance_in_pixel(inputs) + variance_in_bump(coat_bump, coat.z));
    made.grain = axes * vec3(mat2(grain.y, grain.z, -grain.z, grain.y) * bump_of(stretch).xy, 0.0);
    made.anisotropy = grain.x * stretch.b;
    made.iridescence = film.x * EXTRA(maps, MAP_IRIDESCENCE).r;
    made.film_ior = film.y;
    made.film_thickness = mix(film.z, film.w, EXTRA(maps, MAP_IRIDESCENCE_THICKNESS).g);
    made.absorption = volume.rgb / mix(1.0, max(abs(normal_eye), MOST_GRAZING), mixed.y);
    made.transmission = grain.w * EXTRA(maps, MAP_TRANSMISSION).r;
    made.thickness = volume.w * EXTRA(maps, MAP_THICKNESS).g * inputs.scale * inputs.other_shares.x;
    made.roughness = 1.0 - (1.0 - roughness) * EXTRA(maps, MAP_GLOSSINESS).a;
    made.reflectivity = mix(look.x, view.reflectivity, look.x < 0.0);
    made.reflection_gain = mix(look.y, view.reflection_gain, look.y < 0.0);
    made.highlight = look.z;
    made.translucency = mixed.z * EXTRA(maps, MAP_TRANSLUCENCY).a;
    made.translucency_color = mix(color, annex_floats(material, ANNEX_BACKLIGHT).rgb, mixed.w) *
                              EXTRA(maps, MAP_TRANSLUCENCY_COLOR).rgb;
    return made;
}
