// Leans a vertex with a wind, as it blew some seconds ago. `sway` is in metres.
vec3 sway_of(object_record object, float sway, vec4 wind_gusts, float ago)
{
    const float STATED_WIND = 10.0;
    const vec2 GUST_RATES = vec2(0.23, 0.61);
    const vec2 GUSTS_A_METRE = vec2(0.03, 0.11);
    const vec2 GUST_SHARES = vec2(0.55, 0.3);
    const float FLUTTER_RATE = 1.7;
    const float FLUTTER_SHARE = 0.15;
    vec3 place = wrapped_position(object.cell_material.xyz,
                                  vec3(object.rows[0].w, object.rows[1].w, object.rows[2].w)) +
                 object_basis(object) * in_position;
    vec3 wind = wind_gusts.xyz;
    // Gusts roll downwind across a field, and each leaf shakes by itself.
    float downwind = dot(place, normalize_or(wind, vec3(0.0)));
    float gust =
        dot(sin(2.0 * PI * (cycles(GUST_RATES) - ago * GUST_RATES - downwind * GUSTS_A_METRE)),
            GUST_SHARES);
    float flutter = FLUTTER_SHARE * sin(2.0 * PI * (cycle(FLUTTER_RATE) - ago * FLUTTER_RATE) +
                                        dot(place, vec3(3.1, 2.3, 4.3)));
    vec3 across = vec3(-wind.z, 0.0, wind.x);
    return (wind + (wind * gust + across * flutter) * wind_gusts.w) * (sway / STATED_WIND);
}
