// Gathers the light that fell on the skin round a point, from a picture of only that.
vec3 light_under_skin(surface_point point)
{
    const int TAPS = 32;
    const float SAME_SKIN = 0.012; // of the distance, besides how far aside the tap is
    vec3 paths = point.model * SKIN_PATH;
    float longest = largest(paths);
    vec2 size = vec2(textureSize(sampler2DArray(reflections, linear_sampler), 0).xy);
    vec2 metre = own_zoom() * metre_on_screen(point.position) * vec2(size.y / size.x, 1.0);
    vec2 uv = own_uv_of(point.position);
    float own = distance(point.position, view.eye.xyz);

    // Each tap stands for a ring that holds an equal share of the colour that spreads farthest.
    vec3 sum = vec3(0.0);
    vec3 weights = vec3(0.0);
    vec3 beyond = vec3(1.0);
    tap_walk walk = start_taps(TAPS, false);
    for (int i = 0; i < TAPS; ++i) {
        float reach = longest * skin_reach(1.0 - walk.along);
        vec3 farther =
            skin_beyond(longest * skin_reach(1.0 - walk.along - 0.5 * walk.step) / paths);
        vec2 place = uv + normalize(next_tap(walk).xy) * reach * metre;
        vec4 found = read_reflections(place, float(view.skin_layer), 0.0);
        float away = view.alpha_scale * found.a / max(1.0 - found.a, 1e-6);
        vec3 weight =
            (beyond - farther) * saturate(2.0 - abs(away - own) / (SAME_SKIN * own + reach));
        sum += weight * found.rgb;
        weights += weight;
        beyond = farther;
    }
    // A sliver too thin for any tap has only its own pixel.
    const float LEAST = 1e-3;
    return (sum + LEAST * read_reflections(uv, float(view.skin_layer), 0.0).rgb) /
           (weights + LEAST);
}
