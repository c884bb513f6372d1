// The share of a lamp that a point sees. Each tap finds its own face, so no seam shows.
#include "cube.glsl"

// A point under a lamp, in the axes of the lamp's map.
struct lamp_point {
    vec3 position, face_normal;
    vec4 tile;
    float lens;
    bool one_face;
};

// The ray through `offset` from the point, as far as the point or its own face, if that is nearer.
vec3 lamp_tap(lamp_point point, vec3 offset)
{
    const float ROUNDING = 1.0002;
    vec3 ray = point.position + offset;
    float to_face =
        dot(point.position, point.face_normal) / min(dot(ray, point.face_normal), -1e-9);
    float reach = min(to_face, length(point.position) / length(ray));
    cube_point on = place_on_cube(ray);
    if (point.one_face) {
        on = cube_point(vec3(-ray.x, ray.y, max(ray.z, 1e-6)), vec2(0.0));
    }
    float ahead = on.along.z * max(reach, 0.05);
    return vec3(point.tile.xy + cube_texel(on, point.lens, point.tile.z),
                saturate(point.tile.w * ROUNDING / ahead));
}

// How many times as far the point is from its casters as they are from the lamp.
float penumbra_scale(lamp_point point, mat3 emitter, bool is_square, float texel)
{
    const float WIDEST = 3.0;
    const float SEARCH = 1.5;
    vec2 casters = vec2(0.0);
    for (int i = -1; i < view.shadow_taps; ++i) {
        // Crowded toward the middle, where a thin caster must not be missed.
        vec2 spot = i < 0 ? vec2(0.0) : emitter_tap(i, view.shadow_taps, is_square);
        float from_middle = is_square ? max(abs(spot.x), abs(spot.y)) : length(spot);
        vec3 tap = lamp_tap(point, emitter * vec3(spot * from_middle, i >= 0) * SEARCH);
        float scale = shadow_depth(tap) / tap.z - 1.0;
        // One too near the point to hide any of the lamp from there does not count.
        bool hides = scale > 0.0 && square(from_middle) * SEARCH < 2.0 * scale + texel;
        casters += hides ? vec2(min(scale, WIDEST), 1.0) : vec2(0.0);
    }
    return casters.x / max(casters.y, 1.0);
}

// `from_lamp` leads to the point. A rectangle has a half size, and any other lamp a radius.
float lamp_light(surface_point surface, ivec2 record, vec3 from_lamp, mat3 axes, vec2 half_size,
                 bool is_square)
{
    const int SHARP_TAPS = 6;
    vec4 sway_lens = data_floats(record, 7);
    lamp_point point;
    point.tile = data_floats(record, 6);
    point.one_face = sway_lens.w > 0.0;
    point.lens = point.one_face ? sway_lens.w : 1.0 - 2.0 / point.tile.z;
    point.position = (from_lamp + sway_lens.xyz) * axes;
    point.face_normal = surface.face_normal * axes;
    if (dot(point.position, point.face_normal) > 0.0) {
        point.face_normal = -normalize(point.position);
    }
    vec3 size = abs(point.position);
    float texel = 2.0 * max(size.x, max(size.y, size.z)) / (point.lens * point.tile.z);
    point.position +=
        (surface.face_normal * TEXEL_DIAGONAL + surface.smooth_normal * TEXEL_ROUNDING) * axes *
        texel;

    // The emitter's two half axes and its middle, as they look from the point.
    vec3 ray = normalize(point.position);
    vec3 across = normalize_or(vec3(1.0, 0.0, 0.0) - ray * ray.x, vec3(0.0, 1.0, 0.0));
    mat3 blur = mat3(across, cross(ray, across), vec3(0.0));
    mat3 emitter = is_square ? mat3(1.0) : blur;
    emitter = mat3(emitter[0] * half_size.x, emitter[1] * half_size.y, sway_lens.xyz * axes);
    emitter -= outerProduct(ray, ray * emitter);

    int taps = SHARP_TAPS;
    float scale = 0.0;
    if (half_size.x > 0.0) {
        taps = view.shadow_taps;
        scale = penumbra_scale(point, emitter, is_square, 4.0 * texel / half_size.x);
    }
    // What is narrower than a texel is widened to one, so that no step shows.
    mat3 spread = emitter * scale;
    spread[0] += blur[0] * max(texel - length(spread[0]), 0.0);
    spread[1] += blur[1] * max(texel - length(spread[1]), 0.0) *
                 (dot(blur[1], spread[1]) < 0.0 ? -1.0 : 1.0);
    float light = 0.0;
    for (int i = 0; i < taps; ++i) {
        light +=
            shadow_compare(lamp_tap(point, spread * vec3(emitter_tap(i, taps, is_square), 1.0)));
    }
    return light / float(taps);
}
