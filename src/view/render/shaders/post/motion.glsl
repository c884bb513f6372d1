// A texel of motion: how far its point has come, in UVs; and its distance ahead then and now, in
// doublings of a metre.
vec4 motion_between(vec2 now, vec3 past, float farther, float ahead)
{
    const float OUT_OF_SIGHT = 2.0;
    vec2 way = uv_from_clip(now) - uv_from_clip(past.xy / max(past.z, 1e-12));
    return vec4(clamp(way, -OUT_OF_SIGHT, OUT_OF_SIGHT),
                log2(max(vec2(ahead * farther, ahead), 1e-9)));
}
