// The colour of light that has come through glass, from a map laid out as the shadow atlas is.
layout(set = 0, binding = 14) uniform texture2D pane_map;

// Glass is not in the atlas, so the panes behind it would tint it too.
bool has_panes()
{
    return HAS(FEATURE_PANES) && !USES(USES_GLASS) && view.pane_scale > 0.0;
}

vec4 read_panes(vec2 place)
{
    return textureLod(sampler2D(pane_map, linear_sampler),
                      place * vec2(view.atlas_texel_x, view.atlas_texel_y), 0.0);
}

// `tile` is the map's lowest and highest corners, and `rise` the depth that a texel's width is.
vec3 through_panes(vec3 center, vec4 tile, float penumbra, float rise)
{
    const int SEARCH_TAPS = 7;
    const int TAPS = 12;
    const float STEEPEST = 4.0;
    tile += vec4(0.5, 0.5, -0.5, -0.5) * view.pane_scale;
    vec4 least = vec4(1.0);
    vec2 offset = vec2(0.0);
    tap_walk walk = start_taps(SEARCH_TAPS - 1, false);
    for (int i = 0; i < SEARCH_TAPS; ++i) {
        least = min(least, read_panes(clamp(center.xy + offset, tile.xy, tile.zw)));
        offset = next_tap(walk).xy * max(penumbra, PANE_WIDEST_BLUR);
    }
    if (least == vec4(1.0)) {
        return least.rgb;
    }
    // Where something solid is in the way the map is white, and must not wash out the rest.
    float radius = max(penumbra, (1.0 - least.a) * PANE_WIDEST_BLUR);
    vec4 sum = vec4(0.0);
    walk = start_taps(TAPS, false);
    for (int i = 0; i < TAPS; ++i) {
        vec3 spot = next_tap(walk) * radius;
        vec3 tap =
            vec3(clamp(center.xy + spot.xy, tile.xy, tile.zw), center.z + spot.z * rise * STEEPEST);
        sum += vec4(read_panes(tap.xy).rgb, 1.0) * (shadow_compare(tap) + 1e-3);
    }
    return sum.rgb / sum.a;
}
