// What the live decals leave of a point's light.

vec3 decal_tint(volume decal, surface_point point)
{
    const float FACING_FADE = 0.3;
    const float END_FADE = 0.25; // of its height, at top and bottom
    vec3 place = decal.position / decal.half_size;
    float upward = (decal.from_world * point.smooth_normal).y;
    float share = decal.place.a * smoothstep(0.0, FACING_FADE, upward - decal.traits.y) *
                  saturate((1.0 - abs(place.y)) / END_FADE) *
                  float((int(decal.traits.z) & point.traits) != 0 && way_out(decal) == vec3(0.0));
    vec4 mark =
        vec4(decal.place.rgb, 1.0) * smoothstep(0.0, decal.traits.x, 1.0 - length(place.xz));
    if (decal.layer >= 0.0) {
        mark = read_pattern(0.5 + 0.5 * place.xz, decal.layer);
    }
    return mix(vec3(1.0), min(mark.rgb + 1.0 - mark.a, 1.0), share);
}

vec3 decals_tint(surface_point point)
{
    vec3 tint = vec3(1.0);
    volume decal;
    for (int i = 0; HAS(FEATURE_DECALS) && i < view.decal_count; ++i) {
        if (load_volume(view.first_decal + i, point.position, decal)) {
            tint *= decal_tint(decal, point);
        }
    }
    return tint;
}
