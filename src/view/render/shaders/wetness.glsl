// Water darkens what soaks it up, and lies smooth over everything.
void add_wetness(inout surface_point point)
{
    const float DARKEST = 0.55;
    const float WET_ROUGHNESS = 0.1;
    const float FILLED = 0.6; // of its bumps
    float rain = (point.traits & MATERIAL_DRY) == 0 ? view.wetness : 0.0;
    float wet = max(float(point.traits >> MATERIAL_WETNESS_SHIFT) / 255.0,
                    rain * smoothstep(0.1, 0.7, point.smooth_normal.y));
    point.color *= mix(1.0, DARKEST, wet * (1.0 - point.metallic));
    point.roughness = mix(point.roughness, min(point.roughness, WET_ROUGHNESS), wet);
    point.variance *= square(1.0 - FILLED * wet);
    point.normal = normalize_or(mix(point.normal, point.smooth_normal, FILLED * wet), point.normal);
}
