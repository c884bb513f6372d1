// The share of a lamp that a point sees. Each tap finds its own face, so no seam shows.
#include "cube.glsl"

// A point under a lamp, in the axes of the lamp's map.
struct lamp_point {
    vec3 position;
    vec3 face;      // its plane, whose dot product with it is 1
    float nearness; // one over its distance
    vec4 tile;
    float lens;
    bool one_face;
};

// The ray through `offset` from the point, as far as the point or its own face, if that is nearer.
vec3 lamp_tap(lamp_point point, vec3 offset)
{
    const float ROUNDING = 1.0002;
    const float MOST_SHORTENED = 20.0;
    vec3 ray = point.position + offset;
    float shortening = min(max(dot(ray, point.face), length(ray) * point.nearness), MOST_SHORTENED);
    cube_point on = place_on_cube(ray);
    if (point.one_face) {
        on = cube_point(vec3(-ray.x, ray.y, max(ray.z, 1e-6)), vec2(0.0));
    }
    return vec3(point.tile.xy + cube_texel(on, point.lens, point.tile.z),
                saturate(point.tile.w * ROUNDING * shortening / on.along.z));
}

// How many times as far the point is from its casters as they are from the lamp; and in y the share
// of the reads that found any. `texel` is in half sizes of the emitter.
vec2 find_casters(lamp_point point, mat3 emitter, bool is_square, float texel)
{
    // No penumbra is wider than the search, or it would end in a hard edge.
    const float WIDEST = 2.0;
    const float SLACK = 4.0; // in texels
    const float READS_A_TEXEL = 2.0;
    const float FEWEST = 6.0;
    const int INNER_TAPS = 4; // round the middle, where a thin caster must not be missed
    const float INNER = 0.07;
    const mat2 THIRD_TURN = mat2(-0.5, 0.866, -0.866, -0.5);
    int taps = int(min(max(READS_A_TEXEL / texel, FEWEST), float(view.shadow_taps)));
    tap_walk walk = start_taps(taps, is_square);
    float reach = max(WIDEST, texel);
    vec3 casters = vec3(0.0);
    vec3 spot = vec3(0.0);
    for (int i = 1; i <= INNER_TAPS + taps; ++i) {
        vec3 tap = lamp_tap(point, emitter * vec3(spot.xy, float(i > INNER_TAPS)) * reach);
        float scale = shadow_depth(tap) / tap.z - 1.0;
        // One too near the point to hide any of the lamp from there does not count.
        bool hides = scale > 0.0 && spot.z * WIDEST < 2.0 * scale + SLACK * texel;
        casters += vec3(min(scale, WIDEST) * float(hides), hides, scale > 0.0);
        if (i < INNER_TAPS) {
            spot = vec3(THIRD_TURN * vec2(spot.x + INNER * float(i == 1), spot.y), INNER);
        } else {
            spot = next_tap(walk);
        }
    }
    return vec2(casters.x / max(casters.y, 1.0), casters.z / float(INNER_TAPS + taps));
}

// The share, and in y the penumbra's radius in texels. `middle` is the emitter's.
vec2 filter_lamp(lamp_point point, vec3 middle, vec2 half_size, bool is_square, float texel)
{
    const int SHARP_TAPS = 6;
    const float NARROW = 1.5; // in texels
    vec3 ray = point.position * point.nearness;
    // The emitter's two half axes and its middle, as they look from the point.
    vec3 across = normalize_or(vec3(1.0, 0.0, 0.0) - ray * ray.x, vec3(0.0, 1.0, 0.0));
    mat3 blur = mat3(across, cross(ray, across), vec3(0.0));
    mat3 emitter = is_square ? mat3(1.0) : blur;
    emitter = mat3(emitter[0] * half_size.x, emitter[1] * half_size.y, middle);
    emitter -= outerProduct(ray, ray * emitter);

    vec2 casters = vec2(0.0);
    if (half_size.x > 0.0 && view.shadow_taps > 1) {
        casters = find_casters(point, emitter, is_square, texel / max(half_size.x, half_size.y));
        if (casters.y == 0.0 || casters.y > 0.999) {
            return vec2(1.0 - casters.y, NARROW);
        }
    }
    // What is narrower than a texel is widened to one, so that no step shows.
    mat3 spread = emitter * casters.x;
    spread[0] += blur[0] * max(texel - length(spread[0]), 0.0);
    spread[1] += blur[1] * max(texel - length(spread[1]), 0.0) *
                 (dot(blur[1], spread[1]) < 0.0 ? -1.0 : 1.0);
    bool narrow = casters.x * max(half_size.x, half_size.y) < NARROW * texel;
    int taps = narrow ? min(SHARP_TAPS, view.shadow_taps) : view.shadow_taps;
    tap_walk walk = start_taps(taps, is_square);
    float light = 0.0;
    for (int i = 0; i < taps; ++i) {
        light += shadow_compare(lamp_tap(point, spread * vec3(next_tap(walk).xy, 1.0)));
    }
    return vec2(light / float(taps), max(length(spread[0]) / texel, NARROW));
}

vec3 lamp_through_panes(lamp_point point, float penumbra)
{
    vec3 center = lamp_tap(point, vec3(0.0));
    float side = point.tile.z;
    vec2 corner = point.tile.xy + floor((center.xy - point.tile.xy) / side) * side;
    return through_panes(center, vec4(corner, corner + side), penumbra,
                         2.0 * center.z / (point.lens * side));
}

// `from_lamp` leads to the point. A rectangle has a half size, and any other lamp a radius.
vec3 lamp_light(surface_point surface, ivec2 record, vec3 from_lamp, mat3 axes, vec2 half_size,
                bool is_square)
{
    vec4 sway_lens = data_floats(record, 7);
    lamp_point point;
    point.tile = data_floats(record, 6);
    point.one_face = sway_lens.w > 0.0;
    point.lens = point.one_face ? sway_lens.w : 1.0 - 2.0 / point.tile.z;
    point.position = (from_lamp + sway_lens.xyz) * axes;
    vec3 normal = surface.face_normal * axes;
    vec3 size = abs(point.position);
    float texel = 2.0 * max(size.x, max(size.y, size.z)) / (point.lens * point.tile.z);
    point.position +=
        (surface.face_normal * TEXEL_DIAGONAL + surface.smooth_normal * TEXEL_ROUNDING) * axes *
        texel;

    point.nearness = inversesqrt(dot(point.position, point.position));
    vec3 ray = point.position * point.nearness;
    normal = dot(ray, normal) < 0.0 ? normal : -ray;
    point.face = normal / min(dot(point.position, normal), -1e-6);

    vec2 found = filter_lamp(point, sway_lens.xyz * axes, half_size, is_square, texel);
    vec3 light = found.xxx;
    if (has_panes() && found.x > 0.0) {
        light *= lamp_through_panes(point, found.y);
    }
    return light;
}
