// What a game's surface shader sees: `shade`, and the names that start with drift_. The engine's
// other names are changed before the two meet. docs/surface-shaders.md is its manual.

struct drift_surface {
    // To read.
    vec3 position;       // in the world, which repeats every 4,096 m
    vec3 local_position; // in the object's axes, and the world's metres
    vec3 toward_eye;
    vec4 tangent;
    vec2 uv, second_uv;
    vec4 vertex_color;
    float time;
    vec4 values[4];

    // To change. They start as the material has them.
    vec3 color;
    float alpha, metallic, roughness, occlusion;
    vec3 normal, emissive;
};

void shade(inout drift_surface surface);

material_head custom_material;
surface_inputs custom_inputs;

// White if the material has no such map. `which` is 0 or 1.
vec4 drift_map(int which, vec2 uv, vec2 across, vec2 down)
{
    uv_frame frame = uv_frame(uv.xyxy, across.xyxy, down.xyxy, custom_inputs.uv.slice, vec2(0.0));
    uvec4 places = data_bits(data_texel(custom_material.flags.z + ANNEX_PLACES), 0);
    int place = PLACE_OF(places, MAP_CUSTOM_0 + (which & 1));
    int rows = EXTRA_MAPS_TEXEL + 2 * (place - 1);
    vec4 texel = read_by_rows(frame, data_floats(custom_material.first, rows),
                              data_floats(custom_material.first, rows + 1));
    return mix(vec4(1.0), texel, bvec4(place > 0));
}

vec4 drift_map(int which, vec2 uv)
{
    return drift_map(which, uv, dFdx(uv), dFdy(uv));
}

// Smooth, from 0 to 1, with a blotch in each unit.
float drift_noise(vec3 place)
{
    return noise_and_gradient(place).w;
}

// The normal of a surface that is raised by so many metres.
vec3 drift_bump(vec3 normal, float height)
{
    return normalize_or(
        normal - surface_gradient(custom_inputs, normal, dFdx(height), dFdy(height)), normal);
}

void apply_custom(inout surface_point point, surface_inputs inputs, material_head material)
{
    const float LONGEST_NORMAL = 1e15; // whose square a float holds
    custom_material = material;
    custom_inputs = inputs;
    // So named that its members keep their names.
    drift_surface drift_shaded = drift_surface(
        world_position(point.position), inputs.local, point.toward_eye, inputs.tangent,
        inputs.uv.uvs.xy, inputs.uv.uvs.zw, inputs.color, view.time_whole + view.time_rest,
        vec4[](annex_floats(material, ANNEX_VALUES), annex_floats(material, ANNEX_VALUES + 1),
               annex_floats(material, ANNEX_VALUES + 2), annex_floats(material, ANNEX_VALUES + 3)),
        point.color, point.alpha, point.metallic, point.roughness, point.occlusion, point.normal,
        point.emissive);
    shade(drift_shaded);
    // Whatever it gives, no NaN gets out.
    vec3 finish = vec3(drift_shaded.metallic, drift_shaded.roughness, drift_shaded.occlusion);
    finish = min(storable(finish), 1.0);
    point.color = storable(drift_shaded.color);
    point.alpha = storable(vec3(drift_shaded.alpha)).x;
    point.metallic = finish.x;
    point.roughness = finish.y;
    point.occlusion = finish.z;
    point.normal = normalize_or(
        clamp(finite(drift_shaded.normal.xyzz).xyz, -LONGEST_NORMAL, LONGEST_NORMAL), point.normal);
    point.emissive = max(finite(drift_shaded.emissive.rgbb).rgb, 0.0);
}
