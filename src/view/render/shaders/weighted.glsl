// Weighted blending, after McGuire and Bavoil (2013). With no alpha, each term is simply added.

float blend_weight(vec3 position)
{
    return clamp(100.0 / max(square(distance_ahead(position)), 1e-3), 0.02, 16.0);
}

// Rounded as the target is, two terms have the same sum in either order.
vec4 term_of(vec3 value)
{
    value = storable(value);
    return vec4(unpackHalf2x16(packHalf2x16(value.xy)), unpackHalf2x16(packHalf2x16(value.zz)).x,
                0.0);
}

vec4 weighted_light(vec3 light, vec3 position)
{
    return term_of(light * blend_weight(position));
}

vec4 weighted_cover(float alpha, vec3 position)
{
    const float LEAST_LEFT = 1e-4;
    return term_of(vec3(alpha * blend_weight(position), -log(max(1.0 - alpha, LEAST_LEFT)), 0.0));
}
