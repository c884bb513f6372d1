// The share of the sun that reaches a point, from four cascades in a two by two atlas.

layout(set = 0, binding = 4) uniform texture2D shadow_atlas;
layout(set = 0, binding = 5) uniform samplerShadow shadow_sampler;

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

// All three vectors are in the sun's axes.
float cascade_light(int index, vec3 position, vec3 smooth_normal, vec3 face_normal)
{
    // A filtered read compares texels up to a diagonal away, so the point is lifted clear of its
    // own face by that much. Taps further up the slope are raised along it; that needs no constant
    // bias, which is what would part a shadow from its caster.
    const float DIAGONAL = 1.5;
    const float ROUNDING = 0.3;
    const float STEEPEST_SLOPE = 32.0; // ground under a sun two degrees up
    vec4 cascade = view.cascades[index];
    float texel = cascade.z;
    float side = view.shadow_range.z;
    position +=
        (face_normal * DIAGONAL * length(face_normal.xy) + smooth_normal * ROUNDING) * texel;
    vec2 rise =
        -face_normal.xy * vec2(1.0, -1.0) / max(face_normal.z, 1.0 / STEEPEST_SLOPE) * texel;

    vec2 center = uv_from_clip((position.xy - cascade.xy) * 2.0 * cascade.w) * side;
    vec2 fraction = fract(center + 0.5);
    center += vec2(index % 2, index / 2) * side;
    vec3 x_offsets, x_weights, y_offsets, y_weights;
    tent_taps(fraction.x, x_offsets, x_weights);
    tent_taps(fraction.y, y_offsets, y_weights);

    float light = 0.0;
    for (int y = 0; y < 3; ++y) {
        for (int x = 0; x < 3; ++x) {
            vec2 offset = vec2(x_offsets[x], y_offsets[y]);
            float height = position.z + max(dot(rise, offset), 0.0);
            float depth = saturate(height * view.shadow_range.x + view.shadow_range.y);
            vec3 place = vec3((center + offset) / (2.0 * side), depth);
            light += x_weights[x] * y_weights[y] *
                     textureLod(sampler2DShadow(shadow_atlas, shadow_sampler), place, 0.0);
        }
    }
    return light;
}

float sun_light(surface_point point)
{
    float distance_ahead = dot(point.position, view.forward_is_orthographic.xyz);
    int first = int(dot(step(view.cascade_ends, vec4(distance_ahead)), vec4(1.0)));
    if (view.lights.z == 0 || first == CASCADE_COUNT) {
        return 1.0;
    }
    vec3 position = in_sun_axes(point.position);
    vec3 smooth_normal = in_sun_axes(point.smooth_normal);
    vec3 face_normal = in_sun_axes(point.face_normal);
    float end = view.cascade_ends[first];
    float fade = smoothstep(end * CASCADE_BLEND, end, distance_ahead);

    float light = 0.0;
    for (int index = first; index <= first + int(fade > 0.0); ++index) {
        float share = index == first ? 1.0 - fade : fade;
        light += share * (index < CASCADE_COUNT
                              ? cascade_light(index, position, smooth_normal, face_normal)
                              : 1.0);
    }
    return light;
}
