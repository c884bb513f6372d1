// What a draw lays over its material: a rim, a dissolve and wrinkles.

void add_wrinkles(inout surface_point point, surface_inputs inputs, extra_maps maps, vec3 first,
                  vec3 others)
{
    float shown = dot(EXTRA(maps, MAP_WRINKLE_REGIONS).rgb, first) +
                  dot(EXTRA(maps, MAP_OTHER_WRINKLE_REGIONS).rgb, others);
    vec3 bump = bump_of(EXTRA_OR(maps, MAP_WRINKLES, FLAT_BUMP));
    bump = mix(vec3(0.0, 0.0, 1.0), bump, saturate(shown));
    point.normal = normalize_or(tangent_axes(inputs, point.normal) * bump, point.normal);
}

void apply_overlay(inout surface_point point, surface_inputs inputs, extra_maps maps)
{
    const float DRIFT_RATE = 1.0 / 1024.0; // a unit of noise a second
    ivec2 record = data_texel(inputs.overlay);
    vec4 rim = data_floats(record, 0);
    vec4 shape = data_floats(record, 1);
    vec4 dissolve = data_floats(record, 2);
    vec4 wrinkles_edge = data_floats(record, 3);
    vec4 others_scale = data_floats(record, 4);
    if (USES(USES_EXTRA_MAPS)) {
        add_wrinkles(point, inputs, maps, wrinkles_edge.xyz, others_scale.xyz);
    }
    // The rim's drifts upward, unless it is shared with a dissolve.
    float drift = dissolve.w > 0.0 ? 0.0 : cycle(DRIFT_RATE) / DRIFT_RATE;
    float noise = even_noise(inputs.local * others_scale.w - vec3(0.0, drift, 0.0));

    float edge_on = 1.0 - saturate(dot(point.normal, point.toward_eye));
    float strength = rim.w * pow(max(edge_on, 1e-6), shape.x) * (1.0 - shape.y * noise) *
                     (0.5 + 0.5 * cos(2.0 * PI * cycle(shape.z))) * EXTRA(maps, MAP_RIM).r;
    point.color = mix(point.color, rim.rgb, saturate(strength) * shape.w);
    vec3 shown = rim.rgb * strength * (1.0 - shape.w);

    // The edge comes in from nothing, so that a dissolve does not start with a flash.
    float edge = min(wrinkles_edge.w, dissolve.w);
    point.cut_out = noise < dissolve.w;
    shown += dissolve.rgb * square(saturate((dissolve.w + edge - noise) / max(edge, 1e-6)));
    point.emissive += shown * view.unlit_exposure;
}
