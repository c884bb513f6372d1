// The share of the sun that reaches a point, from four cascades in a corner of the atlas.

vec3 in_sun_axes(vec3 v)
{
    return vec3(dot(v, view.sun_axes[0].xyz), dot(v, view.sun_axes[1].xyz),
                dot(v, view.sun_axes[2].xyz));
}

// Three filtered reads along an axis add up to a tent five texels wide.
void tent_taps(float fraction, out vec3 offsets, out vec3 weights)
{
    weights = vec3(4.0 - 3.0 * fraction, 7.0, 1.0 + 3.0 * fraction);
    offsets = vec3(3.0 - 2.0 * fraction, 3.0 + fraction, fraction) / weights +
              vec3(-2.0, 0.0, 2.0) - fraction;
    weights /= 12.0;
}

// A point over a cascade. Places are in the atlas's texels.
struct cascade_point {
    vec2 center, lowest, highest;
    float height;
    vec2 rise; // of its face, for each texel
    float texel;
};

// All three vectors are in the sun's axes.
cascade_point place_in_cascade(int index, vec3 position, vec3 smooth_normal, vec3 face_normal)
{
    // A filtered read compares texels up to a diagonal away, so the point is lifted clear of its
    // own face by that much. Taps further up the slope are raised along it; that needs no constant
    // bias, which is what would part a shadow from its caster.
    const float STEEPEST_SLOPE = 32.0; // ground under a sun two degrees up
    vec4 cascade = view.cascades[index];
    float texel = cascade.z;
    position +=
        (face_normal * TEXEL_DIAGONAL * length(face_normal.xy) + smooth_normal * TEXEL_ROUNDING) *
        texel;
    vec2 rise =
        -face_normal.xy * vec2(1.0, -1.0) / max(face_normal.z, 1.0 / STEEPEST_SLOPE) * texel;
    vec2 corner = vec2(index % 2, index / 2) * view.cascade_side;
    vec2 center = uv_from_clip((position.xy - cascade.xy) * 2.0 * cascade.w) * view.cascade_side;
    return cascade_point(corner + center, corner + 0.5, corner + view.cascade_side - 0.5,
                         position.z, rise, texel);
}

vec3 cascade_tap(cascade_point point, vec2 offset)
{
    float height = point.height + max(dot(point.rise, offset), 0.0);
    return vec3(clamp(point.center + offset, point.lowest, point.highest),
                saturate(height * view.depth_scale + view.depth_offset));
}

float sharp_sun(cascade_point point)
{
    vec2 fraction = fract(point.center + 0.5);
    vec3 x_offsets, x_weights, y_offsets, y_weights;
    tent_taps(fraction.x, x_offsets, x_weights);
    tent_taps(fraction.y, y_offsets, y_weights);
    float light = 0.0;
    for (int y = 0; y < 3; ++y) {
        for (int x = 0; x < 3; ++x) {
            vec3 tap = cascade_tap(point, vec2(x_offsets[x], y_offsets[y]));
            light += x_weights[x] * y_weights[y] * shadow_compare(tap);
        }
    }
    return light;
}

// The penumbra widens with the distance to what casts it.
float soft_sun(cascade_point point, out float radius)
{
    const float FARTHEST_CASTER = 20.0; // in metres, for the width of the search
    const float NARROWEST = 1.5;
    const float WIDEST = 32.0;
    const int FEWEST_TAPS = 4;
    float texels_a_metre = view.sun_color.w / point.texel;
    float search = clamp(FARTHEST_CASTER * texels_a_metre, NARROWEST, WIDEST);
    tap_walk walk = start_taps(view.shadow_taps, false);
    vec2 casters = vec2(0.0);
    vec3 offset = vec3(0.0);
    for (int i = 0; i <= view.shadow_taps; ++i) {
        vec3 tap = cascade_tap(point, offset.xy);
        float above = (shadow_depth(tap) - tap.z) / view.depth_scale;
        // One that is too low to hide any of the sun from there does not count.
        bool hides = above > 0.0 && offset.z < 2.0 * (above * texels_a_metre + NARROWEST);
        casters += hides ? vec2(above, 1.0) : vec2(0.0);
        offset = next_tap(walk) * search;
    }
    radius = clamp(casters.x / max(casters.y, 1.0) * texels_a_metre, NARROWEST, search);
    int taps = casters.y > 0.0 ? view.shadow_taps : FEWEST_TAPS;
    walk = start_taps(taps, false);
    float light = 0.0;
    for (int i = 0; i < taps; ++i) {
        light += shadow_compare(cascade_tap(point, next_tap(walk).xy * radius));
    }
    return light / float(taps);
}

// The finest that holds the point, or CASCADE_COUNT.
int cascade_holding(vec3 position)
{
    int index = 0;
    for (; index < CASCADE_COUNT; ++index) {
        vec4 cascade = view.cascades[index];
        vec2 across = abs(position.xy - cascade.xy) + float(SHADOW_FILTER_REACH) * cascade.z;
        if (max(across.x, across.y) * cascade.w < 0.5 && position.z > view.cascade_floors[index]) {
            break;
        }
    }
    return index;
}

vec3 sun_light(surface_point point)
{
    if (view.sun_shadows == SUN_UNSHADOWED) {
        return vec3(1.0);
    }
    vec3 position = in_sun_axes(point.position);
    vec3 smooth_normal = in_sun_axes(point.smooth_normal);
    vec3 face_normal = in_sun_axes(point.face_normal);
    int first;
    float fade = 0.0;
    if (view.sun_shadows == SUN_BY_DISTANCE) {
        float ahead = distance_ahead(point.position);
        first = int(dot(step(view.cascade_ends, vec4(ahead)), vec4(1.0)));
        float end = view.cascade_ends[min(first, CASCADE_COUNT - 1)];
        fade = smoothstep(end * CASCADE_BLEND, end, ahead);
    } else {
        first = cascade_holding(position);
    }

    vec3 dark = vec3(0.0);
    for (int index = first; index <= min(first + int(fade > 0.0), CASCADE_COUNT - 1); ++index) {
        cascade_point over = place_in_cascade(index, position, smooth_normal, face_normal);
        float penumbra = 2.0; // of the tent
        vec3 light = vec3(HAS(FEATURE_SOFT_SUN) && view.sun_color.w > 0.0 && view.shadow_taps > 1
                              ? soft_sun(over, penumbra)
                              : sharp_sun(over));
        if (has_panes() && light.x > 0.0) {
            light *= through_panes(cascade_tap(over, vec2(0.0)), vec4(over.lowest, over.highest),
                                   penumbra, over.texel * view.depth_scale);
        }
        dark += (index == first ? 1.0 - fade : fade) * (1.0 - light);
    }
    return clamp(1.0 - dark, 0.0, 1.0);
}
